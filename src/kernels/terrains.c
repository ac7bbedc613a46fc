/* The colliders that are terrains: a height field, a mesh, or the bodies of the world's scene. */
#include "kernels/collide.h"
#include "kernels/path_index.h"
#include "kernels/trace.h"

/* The quick pass looks only at the roof. This carries a place along one axis of the stance's frame to the terrain's own
 * heights, or to the cells of its roof. */
typedef struct {
    wide factor, offset;
} axis_map;

WIDE_INLINE axis_map map_axis(const terrain *of, int axis, wide center, wide inverse) {
    if (axis == 1) return (axis_map){inverse, wide_mul(wide_negate(center), inverse)};
    wide density = wide_set(of->roof_density[axis]), factor = wide_mul(inverse, density);
    return (axis_map){factor, wide_negate(wide_mul_add(center, factor, wide_mul(wide_set(of->low[axis]), density)))};
}

WIDE_INLINE wide map_least(axis_map by, wide from, wide to, wide radius) {
    return wide_mul_add(wide_sub(wide_min(from, to), radius), by.factor, by.offset);
}

WIDE_INLINE void look_at_roof(const collision *all, const terrain *of, const stance *at, bool is_turned,
                              lane_set *near) {
    const machine *m = all->m;
    const stream radii = machine_stream(m, all->in[COLLIDE_RADIUS]);
    float *start[3], *end[3];
    EACH_AXIS(axis) {
        start[axis] = machine_array(m, all->in[COLLIDE_START + axis]);
        end[axis] = machine_array(m, all->in[COLLIDE_END + axis]);
    }
    const wide3 center = is_turned ? turn_into(&at->pose, at->pose.center) : at->pose.center;
    const axis_map x = map_axis(of, 0, center.x, at->inverse.x), y = map_axis(of, 1, center.y, at->inverse.y),
                   z = map_axis(of, 2, center.z, at->inverse.z);
    const wide skins = wide_mul_add(at->reach, wide_set(4e-6F), wide_set(2e-5F)), top = wide_set(of->high[1]);
    const wide side = wide_set((float)of->roof_side), zero = wide_set(0);
    for (size_t block = 0, lanes = (size_t)m->count; block * BLOCK < lanes; block++) {
        unsigned bits = 0;
        EACH_VECTOR(lane, BLOCK) {
            size_t i = block * BLOCK + lane;
            wide3 from = wide3_load(start, i), to = wide3_load(end, i);
            if (is_turned) from = turn_into(&at->pose, from), to = turn_into(&at->pose, to);
            wide radius = wide_add(wide_read(radii, i), skins), lowest = map_least(y, from.y, to.y, radius);
            wide_int wanted = wide_at_most(lowest, top);
            if (!wide_bits(wanted)) continue;
            wide left = map_least(x, from.x, to.x, radius), back = map_least(z, from.z, to.z, radius);
            wide width = wide_add(radius, radius);
            wide span = wide_max(wide_mul(wide_add(wide_abs(wide_sub(to.x, from.x)), width), x.factor),
                                 wide_mul(wide_add(wide_abs(wide_sub(to.z, from.z)), width), z.factor));
            wanted = wide_and(wanted, wide_and(wide_at_most(wide_max(left, back), side),
                                               wide_at_most(zero, wide_add(wide_min(left, back), span))));
            bits |= wide_bits(wide_and(wanted, wide_at_most(lowest, roof_over(of, left, back, span, wanted)))) << lane;
        }
        near->blocks[block] |= (uint16_t)bits;
    }
}

static void find_near(const collision *all, const terrain *of, const stance *at, lane_set *near) {
    if (at->is_turned) {
        look_at_roof(all, of, at, true, near);
    } else {
        look_at_roof(all, of, at, false, near);
    }
}

static void index_page(const collision *all, path_index *index) {
    const lane_set lanes = first_lanes(all->m->count);
    index->lanes = 0;
    EACH_VECTOR(i, all->m->count) {
        wide_path path = read_path(all, i);
        mote_index_path(index, &path, lanes_in(&lanes, i), false);
    }
    mote_finish_index(index);
}

/* The box is all that is tried of a body that sweeps, and of one that few paths come near. */
static void find_near_scene(const collision *all, lane_set *near) {
    const world_scene *scene = all->m->scene;
    path_index index;
    bool has_index = false;
    EACH_BODY(b, scene) {
        if (!b->shape.terrain.words) continue;
        bool sweeps = body_sweeps(scene, b);
        if (sweeps || scene->bodies.count > FEW_BODIES) {
            if (!has_index) index_page(all, &index);
            has_index = true;
            lane_set in_box;
            int count = mote_lanes_near(&index, b, &in_box);
            if (sweeps || count < 8) {
                for (int k = 0; count && k < PAGE_BLOCKS; k++) near->blocks[k] |= in_box.blocks[k];
                continue;
            }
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

/* After a contact, a particle that slides on curved ground ends a hair under it. Lifting it out costs much less than a
 * second contact, which then comes at the start of the next step. */
static wide3 *lift_of(const collision *all, int index, packet *p) {
    return p->path.has_touched && !all->settings->colliders[index].moves ? &p->lift : NULL;
}

/* The usual case: it stands in one place for the whole page and the whole step. */
static void try_still_terrain(const collision *all, int index, const terrain *own) {
    probe probes[VECTORS];
    packet *aimed[VECTORS];
    size_t used = 0;
    wide_pose pose = read_pose(all->m, collider_arguments(all, index) + COLLIDER_POSE, 0);
    stance at;
    mote_stance_of(own, &pose, &at);
    EACH_PACKET(p, all) {
        if (!wide_bits(p->moving) || !mote_aim_probe(own, &at, &p->path, p->moving, &probes[used])) continue;
        probes[used].lift = lift_of(all, index, p);
        aimed[used++] = p;
    }
    trace_terrain(own, probes, used, false);
    for (size_t i = 0; i < used; i++) {
        wide_hit *hit = &probes[i].hit;
        if (!wide_bits(hit->found)) continue;
        if (at.is_turned) hit->normal = turn_out_of(&pose, hit->normal);
        mote_offer_hit(all, aimed[i], index, hit, NULL);
    }
}

void mote_try_terrain(const collision *all, int index) {
    const terrain *own = all->settings->colliders[index].terrain;
    if (lane_set_has(&all->still, index)) {
        try_still_terrain(all, index, own);
        return;
    }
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
        if (!mote_aim_probe(own, &at, &path, p->moving, &probes[used])) continue;
        probes[used].lift = lift_of(all, index, p);
        aimed[used++] = p;
    }
    trace_terrain(own, probes, used, false);
    for (size_t i = 0; i < used; i++) offer(all, index, aimed[i], &probes[i].hit);
}

/* A packet's path as the scene sees it, if its particles are in local space. */
static void carry_into_scene(const collision *all, int index, const packet *p, wide_path *path) {
    collider_motion room;
    follow(all, index, p, &room, path);
    const wide_pose *world = &room.end;
    wide ratio = wide_div(wide_set(1), world->extent[0]);
    path->start = wide3_scale(turn_into(world, wide3_sub(path->start, world->center)), ratio);
    path->end = wide3_scale(turn_into(world, wide3_sub(path->end, world->center)), ratio);
    path->radius = wide_mul(path->radius, ratio);
}

void mote_try_scene(const collision *all, int index) {
    ray rays[VECTORS];
    wide_path carried[VECTORS];
    size_t count = 0;
    EACH_PACKET(p, all) {
        ray *r = &rays[count];
        r->path = is_in_scene(all, index) ? &p->path : &carried[count];
        if (!is_in_scene(all, index)) carry_into_scene(all, index, p, &carried[count]);
        r->lift = lift_of(all, index, p);
        r->wanted = p->moving;
        r->share = wide_set(0);
        if (!p->path.has_touched) r->share = wide_saturate(wide_div(p->time, gather(all, all->in[COLLIDE_STEP], p)));
        count++;
    }
    mote_trace_scene(all->m->scene, rays, count, false);
    for (size_t i = 0; i < count; i++) {
        if (!rays[i].has_hit) continue;
        if (is_in_scene(all, index)) {
            mote_offer_hit(all, &all->packets[i], index, &rays[i].hit, NULL);
        } else {
            offer(all, index, &all->packets[i], &rays[i].hit);
        }
    }
}
