/* Asking the host's scene about a page's paths, all at once. */
#include "kernels/collide.h"

typedef struct {
    float start[3][PAGE], end[3][PAGE], radius[PAGE], fraction[PAGE], normal[3][PAGE];
    unsigned asked[VECTORS];
} host_query;

/* The world's pose, with the host's axes in place of the simulation's. */
static wide_pose host_pose(const collision *all, int index) {
    wide_pose pose = gather_pose(all, collider_arguments(all, index) + COLLIDER_POSE, all->packets);
    if (!all->m->z_up) return pose;
    wide3 up = pose.axes[1];
    pose.axes[1] = wide3_scale(pose.axes[2], wide_set(-1));
    pose.axes[2] = up;
    return pose;
}

static void store_points(const wide_pose *world, wide3 point, unsigned lanes, float to[3][PAGE], int at) {
    wide3 offset = wide3_sub(point, world->center);
    EACH_AXIS(axis) {
        wide_store(to[axis] + at,
                   wide_compress(wide_div(wide3_dot(offset, world->axes[axis]), world->extent[0]), lanes));
    }
}

/* To particles in local space, the scene moves when their instance does. Returns NULL if it cannot. */
static const collider_motion *follow_scene(const collision *all, int index, const packet *p, collider_motion *room) {
    if (!all->settings->colliders[index].moves) return NULL;
    *room = mote_follow_collider(all, index, p, wide_set(0));
    return room;
}

static wide3 path_start(const packet *p, const collider_motion *motion) {
    return motion ? wide3_add(p->path.start, motion->shift) : p->path.start;
}

static void ask(const collision *all, int index, const wide_pose *world, host_query *query) {
    mote_sweep sweep = {.radius = query->radius, .fraction = query->fraction, .instance_user = all->m->instance_user};
    EACH_PACKET(p, all) {
        collider_motion room;
        wide3 start = path_start(p, follow_scene(all, index, p, &room));
        wide length = wide3_length(wide3_sub(p->path.end, start));
        wide_int moves = wide_and(wide_less(wide_set(0), length), wide_less(length, wide_set(FLT_MAX)));
        unsigned lanes = query->asked[p - all->packets] = wide_bits(wide_and(moves, p->moving));
        store_points(world, start, lanes, query->start, sweep.count);
        store_points(world, p->path.end, lanes, query->end, sweep.count);
        wide_store(query->radius + sweep.count, wide_compress(wide_div(p->path.radius, world->extent[0]), lanes));
        sweep.count += count_lanes(lanes);
    }
    EACH_AXIS(axis) {
        sweep.start[axis] = query->start[axis];
        sweep.end[axis] = query->end[axis];
        sweep.normal[axis] = memset(query->normal[axis], 0, sizeof query->normal[axis]);
    }
    for (int i = 0; i < PAGE; i++) query->fraction[i] = 2;
    if (sweep.count) all->m->collide(all->m->collide_user, &sweep);
}

void mote_try_host(const collision *all, int index) {
    wide_pose world = host_pose(all, index);
    host_query query;
    ask(all, index, &world, &query);
    int next = 0;
    EACH_PACKET(p, all) {
        float answers[4][WIDTH] = {{0}};
        for (int lane = 0; lane < WIDTH; lane++) {
            if (!(query.asked[p - all->packets] >> lane & 1)) continue;
            EACH_AXIS(axis) answers[axis][lane] = query.normal[axis][next];
            answers[3][lane] = query.fraction[next++];
        }
        wide3 normal = wide3_scale(world.axes[0], wide_load(answers[0]));
        for (int axis = 1; axis < 3; axis++) normal = wide3_step(normal, world.axes[axis], wide_load(answers[axis]));
        normal = wide3_scale(normal, wide_div(wide_set(1), wide3_length(normal)));

        collider_motion room;
        const collider_motion *motion = follow_scene(all, index, p, &room);
        wide3 start = path_start(p, motion);
        wide fraction = wide_load(answers[3]), approach = wide3_dot(normal, wide3_sub(start, p->path.end));
        /* The host's surfaces may be thin, so a particle is kept a hair above them. */
        wide reach = wide_add(wide3_length(start), wide3_length(world.center));
        wide skin = wide_mul_add(reach, wide_set(1e-6F), wide_set(1e-5F));
        wide_int found = wide_and(wide_at_most(fraction, wide_set(1)), wide_less(wide_set(0), approach));
        if (wide_bits(found))
            mote_offer_hit(all, p, index, &(wide_hit){found, wide_max(fraction, wide_set(0)), normal, skin}, motion);
    }
}
