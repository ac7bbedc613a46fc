/* Collisions. A quick pass finds the few particles that come near anything, and packs them into full vectors. Then each
 * round finds their first contact with any collider, and answers it. Trying all the colliders together is what stops
 * a bounce off one from carrying a particle through another. */
#include "kernels/collide.h"
#include "scene/scene.h"

typedef wide_int near_test(const wide_pose *pose, const wide_path *path);
typedef wide_hit hit_test(const wide_pose *pose, const wide_path *path);

/* Whether an operand is this number for the whole page. */
WIDE_INLINE bool is_always(const machine *m, operand of, float number) {
    if (operand_varies(of)) return false;
    const float *of_block = machine_array(m, of);
    for (int block = 1; m->is_mixed && of.bank != BANK_CONSTANT && block * BLOCK < m->count; block++) {
        if (of_block[block] != number) return false;
    }
    return *of_block == number;
}

/* The usual case: a collider has one pose for the whole page and the whole step. */
static bool is_still(const collision *all, int index) {
    const operand *end = collider_arguments(all, index) + COLLIDER_POSE, *start = end + POSE_ARGUMENTS;
    bool moves = all->settings->colliders[index].moves;
    for (int k = 0; k < POSE_ARGUMENTS; k++) {
        if (end[k].bank == BANK_CONSTANT && !moves) continue;
        float number = *machine_array(all->m, end[k]);
        if (!is_always(all->m, end[k], number) || (moves && !is_always(all->m, start[k], number))) return false;
    }
    return true;
}

/* These two add to `near` the lanes that come near a collider. */
WIDE_INLINE void find_near_still(const collision *all, int index, near_test *is_near, lane_set *near) {
    const machine *m = all->m;
    const wide_pose pose = read_pose(m, collider_arguments(all, index) + COLLIDER_POSE, 0);
    const stream radius = machine_stream(m, all->in[COLLIDE_RADIUS]);
    for (size_t block = 0, lanes = (size_t)m->count; block * BLOCK < lanes; block++) {
        fetch_ahead(&all->m->ahead);
        unsigned bits = 0;
        EACH_VECTOR(lane, BLOCK) {
            size_t i = block * BLOCK + lane;
            wide_path path = {wide3_load(all->start, i), wide3_load(all->end, i), wide_read(radius, i)};
            bits |= wide_bits(is_near(&pose, &path)) << lane;
        }
        near->blocks[block] |= (uint16_t)bits;
    }
}

static void find_near_in_general(const collision *all, int index, near_test *is_near, lane_set *near) {
    const machine *m = all->m;
    const operand *of = collider_arguments(all, index), *in = all->in;
    EACH_VECTOR(i, m->count) {
        wide_pose pose = read_pose(m, of + COLLIDER_POSE, i);
        wide_path path = read_path(all, i);
        if (all->settings->colliders[index].moves) {
            wide_pose before = read_pose(m, of + COLLIDER_START_POSE, i);
            wide share =
                wide_saturate(wide_div(read_operand(m, in[COLLIDE_DT], i), read_operand(m, in[COLLIDE_STEP], i)));
            path.start = wide3_step(path.start, carriage(&before, &pose, path.start, path.radius), share);
        }
        near->blocks[i / BLOCK] |= (uint16_t)(wide_bits(is_near(&pose, &path)) << i % BLOCK);
    }
}

WIDE_INLINE void find_near(const collision *all, int index, near_test *is_near, lane_set *near) {
    if (lane_set_has(&all->still, index)) {
        find_near_still(all, index, is_near, near);
    } else {
        find_near_in_general(all, index, is_near, near);
    }
}

static void find_near_terrain(const collision *all, int index, lane_set *near) {
    const collider *of = &all->settings->colliders[index];
    if (lane_set_has(&all->still, index) && (of->terrain || is_in_scene(all, index))) {
        mote_find_near_terrain(all, index, near);
    } else {
        memset(near, 0xff, sizeof *near);
    }
}

static lane_set find_all_near(collision *all) {
    lane_set near = {{0}};
    for (int index = 0; index < all->settings->count; index++) {
        if (is_still(all, index)) lane_set_add(&all->still, index, 1);
        switch (all->settings->colliders[index].shape) {
#define SHAPE(NAME, name)                                                                                              \
    case SHAPE_##NAME: find_near(all, index, near_##name, &near); break;
            SOLID_SHAPES(SHAPE)
#undef SHAPE
        case SHAPE_HEIGHTFIELD:
        case SHAPE_MESH: find_near_terrain(all, index, &near); break;
        case SHAPE_HOST:
            if (all->m->collide) {
                memset(&near, 0xff, sizeof near);
            } else if (has_bodies(all->m->scene)) {
                find_near_terrain(all, index, &near);
            }
            break;
        }
    }
    return near;
}

/* A solid is convex, so one that has just been left cannot be met again. */
WIDE_INLINE void try_solid(const collision *all, packet *p, int index, const wide_pose *pose,
                           const collider_motion *motion, near_test *is_near, hit_test *find_hit) {
    wide_path path = p->path;
    if (motion) path.start = wide3_add(path.start, motion->shift);
    wide_int may_hit = wide_and_not(p->moving, wide_int_equal(p->last, wide_int_set(index)));
    may_hit = wide_and(may_hit, is_near(pose, &path));
    if (!wide_bits(may_hit)) return;
    wide_hit hit = find_hit(pose, &path);
    hit.found = wide_and(hit.found, may_hit);
    mote_offer_hit(all, p, index, &hit, motion);
}

WIDE_INLINE void try_all_packets(const collision *all, int index, near_test *is_near, hit_test *find_hit) {
    const operand *of = collider_arguments(all, index) + COLLIDER_POSE;
    wide_pose pose = read_pose(all->m, of, 0);
    EACH_PACKET(p, all) {
        if (!wide_bits(p->moving)) continue;
        if (all->settings->colliders[index].moves) {
            collider_motion motion = mote_follow_collider(all, index, p, p->path.radius);
            try_solid(all, p, index, &motion.end, &motion, is_near, find_hit);
        } else {
            if (!lane_set_has(&all->still, index)) pose = gather_pose(all, of, p);
            try_solid(all, p, index, &pose, NULL, is_near, find_hit);
        }
    }
}

WIDE_INLINE void lift_end(packet *p) {
    wide_int rises = wide_less(wide_set(0), rough_length(p->lift));
    if (p->has_contact) rises = wide_and_not(rises, p->next.hit.found);
    p->path.end = wide3_select(rises, wide3_add(p->path.end, p->lift), p->path.end);
}

/* Returns whether any particle touched something. */
static bool play_round(const collision *all, bool is_last) {
    EACH_PACKET(p, all) {
        p->has_contact = false;
        p->lift.x = p->lift.y = p->lift.z = wide_set(0);
    }
    for (int index = 0; index < all->settings->count; index++) {
        switch (all->settings->colliders[index].shape) {
#define SHAPE(NAME, name)                                                                                              \
    case SHAPE_##NAME: try_all_packets(all, index, near_##name, hit_##name); break;
            SOLID_SHAPES(SHAPE)
#undef SHAPE
        case SHAPE_HEIGHTFIELD:
        case SHAPE_MESH: mote_try_terrain(all, index); break;
        case SHAPE_HOST:
            if (has_bodies(all->m->scene)) mote_try_scene(all, index);
            if (all->m->collide) mote_try_host(all, index);
            break;
        }
    }
    bool any = false;
    EACH_PACKET(p, all) {
        if (p->path.has_touched) lift_end(p);
        if (p->has_contact) {
            mote_answer_contact(all, p, is_last);
            any = true;
        } else {
            p->moving = wide_int_set(0);
        }
    }
    return any;
}

void mote_collide(machine *m, const call *c) {
    packet packets[VECTORS];
    collision all = {m, c->arguments, c->results, c->collision, packets, packets};
    EACH_AXIS(axis) {
        all.start[axis] = machine_array(m, all.in[COLLIDE_START + axis]);
        all.start_velocity[axis] = machine_array(m, all.in[COLLIDE_START_VELOCITY + axis]);
        all.end[axis] = machine_array(m, all.in[COLLIDE_END + axis]);
        all.end_velocity[axis] = machine_array(m, all.in[COLLIDE_END_VELOCITY + axis]);
    }
    lane_set near = find_all_near(&all);
    mote_pack(&all, &near);

    bool can_touch_again = all.settings->count > 1 || all.settings->colliders->shape >= SOLID_SHAPE_COUNT;
    int rounds = all.packets_end == packets ? 0 : can_touch_again ? MAX_CONTACTS : 1;
    for (int round = 0; round < rounds; round++) {
        if (!play_round(&all, round == MAX_CONTACTS - 1)) break;
    }
    mote_unpack(&all);
}
