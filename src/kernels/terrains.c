/* The colliders that are terrains: a height field, a mesh, or the bodies of the world's scene. */
#include "kernels/collide.h"
#include "kernels/trace.h"

static void find_near(const collision *all, const terrain *of, const stance *at, lane_set *near) {
    const machine *m = all->m;
    const stream radius = machine_stream(m, all->in[COLLIDE_RADIUS]);
    float *start[3], *end[3];
    EACH_AXIS(axis) {
        start[axis] = machine_array(m, all->in[COLLIDE_START + axis]);
        end[axis] = machine_array(m, all->in[COLLIDE_END + axis]);
    }
    EACH_VECTOR(i, m->count) {
        probe unused;
        wide_path path = {wide3_load(start, i), wide3_load(end, i), wide_read(radius, i)};
        near->blocks[i / BLOCK] |= (uint16_t)(aim_probe(of, at, &path, wide_int_set(-1), &unused) << i % BLOCK);
    }
}

static void find_near_box(const collision *all, const body *b, lane_set *near) {
    EACH_VECTOR(i, all->m->count) {
        wide_path path = read_path(all, i);
        const wide from[] = {path.start.x, path.start.y, path.start.z}, to[] = {path.end.x, path.end.y, path.end.z};
        wide_int meets = wide_int_set(-1);
        EACH_AXIS(k) {
            meets =
                wide_and(meets, wide_at_most(wide_sub(wide_min(from[k], to[k]), path.radius), wide_set(b->high[k])));
            meets = wide_and(meets, wide_at_most(wide_set(b->low[k]), wide_add(wide_max(from[k], to[k]), path.radius)));
        }
        near->blocks[i / BLOCK] |= (uint16_t)(wide_bits(meets) << i % BLOCK);
    }
}

static void find_near_scene(const collision *all, lane_set *near) {
    const machine *m = all->m;
    float box[6] = {-FLT_MAX, -FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX};
    if (m->scene->bodies.count > 1) {
        ray rays[VECTORS];
        const lane_set lanes = first_lanes(m->count);
        EACH_VECTOR(i, machine_lanes(m)) {
            rays[i / WIDTH].path = read_path(all, i);
            rays[i / WIDTH].wanted = wide_mask(lanes_in(&lanes, i));
        }
        mote_enclose_paths(rays, machine_lanes(m) / WIDTH, box);
    }
    EACH_BODY(b, m->scene) {
        if (!b->shape.terrain.words || !body_meets_box(b, box)) continue;
        if (body_sweeps(m->scene, b)) {
            find_near_box(all, b, near);
            continue;
        }
        stance at;
        mote_body_stance(b, &at);
        find_near(all, &b->shape.terrain, &at, near);
    }
}

void mote_find_near_terrain(const collision *all, int index, lane_set *near) {
    const terrain *own = all->settings->colliders[index].terrain;
    if (own) {
        wide_pose pose = read_pose(all->m, collider_arguments(all, index) + COLLIDER_POSE, 0);
        stance at;
        mote_stance_of(own, &pose, &at);
        find_near(all, own, &at, near);
    } else {
        find_near_scene(all, near);
    }
}

/* A collider's pose at the step's end, and a packet's path as it sees that. Returns its motion, or NULL. */
static const collider_motion *follow(const collision *all, int index, const packet *p, collider_motion *room,
                                     wide_path *path) {
    *path = p->path;
    if (!all->settings->colliders[index].moves) {
        room->end = gather_pose(all, collider_arguments(all, index) + COLLIDER_POSE, p);
        return NULL;
    }
    *room = mote_follow_collider(all, index, p, wide_set(0));
    /* A terrain is thin, so a path that has just touched it must start from that very point. */
    if (p->path.has_touched)
        room->shift = wide3_select(wide_int_equal(p->last, wide_int_set(index)), p->shift_left, room->shift);
    path->start = wide3_add(path->start, room->shift);
    return room;
}

/* The hit's normal is in the collider's frame. The scene's depths are also in the world's units. */
static void offer(const collision *all, int index, packet *p, wide_hit *hit) {
    if (!wide_bits(hit->found)) return;
    collider_motion room;
    wide_path path;
    const collider_motion *motion = follow(all, index, p, &room, &path);
    hit->normal = turn_out_of(&room.end, hit->normal);
    if (!all->settings->colliders[index].terrain) hit->depth = wide_mul(hit->depth, room.end.extent[0]);
    mote_offer_hit(all, p, index, hit, motion);
}

void mote_try_terrain(const collision *all, int index) {
    const terrain *own = all->settings->colliders[index].terrain;
    probe probes[VECTORS];
    packet *aimed[VECTORS];
    size_t used = 0;
    EACH_PACKET(p, all) {
        if (!wide_bits(p->moving)) continue;
        collider_motion room;
        wide_path path;
        stance at;
        follow(all, index, p, &room, &path);
        mote_stance_of(own, &room.end, &at);
        if (mote_aim_probe(own, &at, &path, p->moving, &probes[used])) aimed[used++] = p;
    }
    trace_terrain(own, probes, used, false);
    for (size_t i = 0; i < used; i++) offer(all, index, aimed[i], &probes[i].hit);
}

void mote_try_scene(const collision *all, int index) {
    ray rays[VECTORS];
    size_t count = 0;
    EACH_PACKET(p, all) {
        collider_motion room;
        ray *r = &rays[count++];
        follow(all, index, p, &room, &r->path);
        r->wanted = p->moving;
        r->share = wide_set(0);
        if (!p->path.has_touched) r->share = wide_saturate(wide_div(p->time, gather(all, all->in[COLLIDE_STEP], p)));
        if (is_in_scene(all, index)) continue;
        const wide_pose *world = &room.end;
        wide ratio = wide_div(wide_set(1), world->extent[0]);
        r->path.start = wide3_scale(turn_into(world, wide3_sub(r->path.start, world->center)), ratio);
        r->path.end = wide3_scale(turn_into(world, wide3_sub(r->path.end, world->center)), ratio);
        r->path.radius = wide_mul(r->path.radius, ratio);
    }
    mote_trace_scene(all->m->scene, rays, count, false);
    for (size_t i = 0; i < count; i++) offer(all, index, &all->packets[i], &rays[i].hit);
}
