/* Collisions. A quick pass finds the few particles that come near anything, and packs them into full vectors. Then each
 * round finds their first contact with any collider, and answers it. Trying all the colliders together is what stops
 * a bounce off one from carrying a particle through another. */
#include "kernels/collide.h"

typedef wide_int near_test(const wide_pose *pose, const wide_path *path);
typedef wide_hit hit_test(const wide_pose *pose, const wide_path *path);

WIDE_INLINE wide read_operand(const machine *m, operand from, size_t i) {
    return wide_read(machine_stream(m, from), i);
}

WIDE_INLINE wide3 read_vector(const machine *m, const operand from[3], size_t i) {
    return (wide3){read_operand(m, from[0], i), read_operand(m, from[1], i), read_operand(m, from[2], i)};
}

WIDE_INLINE wide_pose read_pose(const machine *m, const operand *of, size_t i) {
    const operand *axes = of + POSE_AXES, *extent = of + POSE_EXTENT;
    return (wide_pose){read_vector(m, of + POSE_CENTER, i),
                       {read_vector(m, axes, i), read_vector(m, axes + 3, i), read_vector(m, axes + 6, i)},
                       {read_operand(m, extent[0], i), read_operand(m, extent[1], i), read_operand(m, extent[2], i)}};
}

/* Whether a collider has one pose for the whole page and the whole step. */
static bool stands_still(const collision *all, int index) {
    const operand *end = collider_arguments(all, index) + COLLIDER_POSE, *start = end + POSE_ARGUMENTS;
    bool is_still = !all->m->is_mixed;
    for (int k = 0; k < POSE_ARGUMENTS; k++) is_still = is_still && !operand_varies(end[k]);
    for (int k = 0; k < POSE_ARGUMENTS && is_still && all->settings->colliders[index].moves; k++) {
        is_still = !operand_varies(start[k]) && *machine_array(all->m, start[k]) == *machine_array(all->m, end[k]);
    }
    return is_still;
}

/* Adds to `near` the lanes that come near a collider. */
WIDE_INLINE void find_near(const collision *all, int index, near_test *is_near, bool is_still, lane_set *near) {
    const machine *m = all->m;
    const operand *of = collider_arguments(all, index);
    stream start[3], end[3], radius = machine_stream(m, all->in[COLLIDE_RADIUS]);
    EACH_AXIS(axis) {
        start[axis] = machine_stream(m, all->in[COLLIDE_START + axis]);
        end[axis] = machine_stream(m, all->in[COLLIDE_END + axis]);
    }
    wide_pose pose = read_pose(m, of + COLLIDER_POSE, 0);
    for (size_t block = 0, lanes = (size_t)m->count; block * BLOCK < lanes; block++) {
        unsigned bits = 0;
        EACH_VECTOR(lane, BLOCK) {
            size_t i = block * BLOCK + lane;
            wide_path path = {wide3_read(start, i), wide3_read(end, i), wide_read(radius, i)};
            if (!is_still) pose = read_pose(m, of + COLLIDER_POSE, i);
            if (!is_still && all->settings->colliders[index].moves) {
                wide_pose before = read_pose(m, of + COLLIDER_START_POSE, i);
                wide dt = read_operand(m, all->in[COLLIDE_DT], i), step = read_operand(m, all->in[COLLIDE_STEP], i);
                wide3 shift = carriage(&before, &pose, path.start, path.radius);
                path.start = wide3_step(path.start, shift, wide_saturate(wide_div(dt, step)));
            }
            bits |= wide_bits(is_near(&pose, &path)) << lane;
        }
        near->blocks[block] |= (uint16_t)bits;
    }
}

WIDE_INLINE void find_near_solid(const collision *all, int index, near_test *is_near, lane_set *near) {
    if (stands_still(all, index)) {
        find_near(all, index, is_near, true, near);
    } else {
        find_near(all, index, is_near, false, near);
    }
}

static lane_set find_all_near(const collision *all) {
    lane_set near = {{0}};
    for (int index = 0; index < all->settings->count; index++) {
        switch (all->settings->colliders[index].shape) {
#define SHAPE(NAME, name)                                                                                              \
    case SHAPE_##NAME: find_near_solid(all, index, near_##name, &near); break;
            SOLID_SHAPES(SHAPE)
#undef SHAPE
        case SHAPE_HOST:
            if (all->m->collide) memset(&near, 0xff, sizeof near);
            break;
        }
    }
    return near;
}

/* Returns how many there are. */
static int list_lanes(const machine *m, const lane_set *near, int *lanes) {
    static const int32_t counting[BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    int count = 0;
    for (int block = 0; block * BLOCK < m->count; block++) {
        unsigned wanted = near->blocks[block] & m->alive[block];
        if (!wanted) continue;
        EACH_VECTOR(i, BLOCK) {
            unsigned bits = wanted >> i & ALL_LANES;
            wide_int numbers = wide_int_add(wide_int_load(counting + i), wide_int_set(block * BLOCK));
            wide_int_store(lanes + count, wide_as_bits(wide_compress(wide_from_bits(numbers), bits)));
            count += count_lanes(bits);
        }
    }
    return count;
}

static void start_packet(const collision *all, packet *p, const int *lanes, int count) {
    p->moving = wide_mask((1U << count) - 1);
    wide_int_store(p->lanes, wide_int_select(p->moving, wide_int_load(lanes), wide_int_set(lanes[0])));
    for (int lane = 0; all->m->is_mixed && lane < WIDTH; lane++) p->blocks[lane] = p->lanes[lane] / BLOCK;
    p->is_run = p->lanes[WIDTH - 1] - lanes[0] == WIDTH - 1;
    p->velocity = gather3(all, all->in + COLLIDE_START_VELOCITY, p);
    p->end_velocity = gather3(all, all->in + COLLIDE_END_VELOCITY, p);
    p->path = (wide_path){gather3(all, all->in + COLLIDE_START, p), gather3(all, all->in + COLLIDE_END, p),
                          gather(all, all->in[COLLIDE_RADIUS], p), wide3_sub(p->velocity, p->end_velocity)};
    p->time = gather(all, all->in[COLLIDE_DT], p);
    p->life = all->settings->kills ? gather(all, all->in[COLLIDE_LIFE], p) : wide_set(0);
    p->braking = wide_set(0);
    p->last = wide_int_set(NO_COLLIDER);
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
    offer_hit(all, p, index, &hit, motion);
}

WIDE_INLINE void try_all_packets(const collision *all, int index, near_test *is_near, hit_test *find_hit) {
    EACH_PACKET(p, all) {
        if (!wide_bits(p->moving)) continue;
        if (all->settings->colliders[index].moves) {
            collider_motion motion = follow_collider(all, index, p, p->path.radius);
            try_solid(all, p, index, &motion.end, &motion, is_near, find_hit);
        } else {
            wide_pose pose = gather_pose(all, collider_arguments(all, index) + COLLIDER_POSE, p);
            try_solid(all, p, index, &pose, NULL, is_near, find_hit);
        }
    }
}

/* Returns whether any particle touched something. */
static bool play_round(const collision *all, bool is_last) {
    EACH_PACKET(p, all) p->has_contact = false;
    for (int index = 0; index < all->settings->count; index++) {
        switch (all->settings->colliders[index].shape) {
#define SHAPE(NAME, name)                                                                                              \
    case SHAPE_##NAME: try_all_packets(all, index, near_##name, hit_##name); break;
            SOLID_SHAPES(SHAPE)
#undef SHAPE
        case SHAPE_HOST:
            if (all->m->collide) mote_try_host(all, index);
            break;
        }
    }
    bool any = false;
    EACH_PACKET(p, all) {
        if (p->has_contact) {
            mote_answer_contact(all, p, is_last);
            any = true;
        } else {
            p->moving = wide_int_set(0);
        }
    }
    return any;
}

/* The spare lanes go first, so that the real one which they repeat overwrites them. */
WIDE_INLINE void scatter(const collision *all, int result, const packet *p, wide numbers) {
    float found[WIDTH], *to = machine_array(all->m, all->out[result]);
    wide_store(p->is_run ? to + p->lanes[0] : found, numbers);
    if (p->is_run) return;
    for (int lane = WIDTH - 1; lane >= 0; lane--) to[p->lanes[lane]] = found[lane];
}

static void copy_result(const collision *all, int result, stream from) {
    float *to = machine_array(all->m, all->out[result]);
    size_t lanes = to == from.data ? 0 : machine_lanes(all->m);
    for (size_t block = 0; block < lanes; block += BLOCK) {
        EACH_VECTOR(i, BLOCK) wide_store(to + block + i, wide_read(from, block + i));
    }
}

/* The results may be the very columns that the arguments came from, so they are written last. */
static void write_results(const collision *all) {
    static const float none[PAGE_BLOCKS];
    const collision_settings *settings = all->settings;
    for (int k = 0; k < COLLIDED_LIFE; k++) copy_result(all, k, machine_stream(all->m, all->in[COLLIDE_END + k]));
    if (settings->kills) copy_result(all, COLLIDED_LIFE, machine_stream(all->m, all->in[COLLIDE_LIFE]));
    if (settings->brakes) copy_result(all, COLLIDED_BRAKING, (stream){none, false});
    EACH_PACKET(p, all) {
        wide3 at = p->path.end, v = p->end_velocity;
        const wide motion[COLLIDED_LIFE] = {at.x, at.y, at.z, v.x, v.y, v.z};
        for (int k = 0; k < COLLIDED_LIFE; k++) scatter(all, k, p, motion[k]);
        if (settings->kills) scatter(all, COLLIDED_LIFE, p, p->life);
        if (settings->brakes) scatter(all, COLLIDED_BRAKING, p, p->braking);
    }
}

void mote_collide(machine *m, const call *c) {
    packet packets[VECTORS];
    int lanes[PAGE];
    collision all = {m, c->arguments, c->results, c->settings, packets, packets};
    lane_set near = find_all_near(&all);
    for (int first = 0, count = list_lanes(m, &near, lanes); first < count; first += WIDTH) {
        start_packet(&all, all.packets_end++, lanes + first, MIN(count - first, WIDTH));
    }

    bool can_touch_again = all.settings->count > 1 || all.settings->colliders->shape == SHAPE_HOST;
    int rounds = all.packets_end == packets ? 0 : can_touch_again ? MAX_CONTACTS : 1;
    for (int round = 0; round < rounds; round++) {
        if (!play_round(&all, round == MAX_CONTACTS - 1)) break;
    }
    write_results(&all);
}
