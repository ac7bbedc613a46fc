/* Packing the particles that may collide into full vectors, and putting them back on their page. */
#include "kernels/collide.h"

WIDE_INLINE wide fetch_lanes(const float *numbers, const int *indices) {
#if defined(WIDE_AVX512)
    return wide_from_bits(wide_gather(numbers, wide_int_load(indices)));
#else
    return wide_from_bits(wide_fetch(numbers, (const wide_int *)indices));
#endif
}

wide mote_gather(const machine *m, operand from, const packet *p) {
    const float *numbers = machine_array(m, from);
    if (from.bank == BANK_CONSTANT) return wide_set(*numbers);
    if (!operand_varies(from)) return fetch_lanes(numbers, p->blocks);
    return p->is_run ? wide_load(numbers + p->lanes[0]) : fetch_lanes(numbers, p->lanes);
}

collider_motion mote_follow_collider(const collision *all, int index, const packet *p, wide radius) {
    const operand *of = collider_arguments(all, index);
    collider_motion made = {gather_pose(all, of + COLLIDER_START_POSE, p), gather_pose(all, of + COLLIDER_POSE, p),
                            radius, gather(all, all->in[COLLIDE_STEP], p)};
    wide share = wide_saturate(wide_div(p->time, made.step));
    made.shift = wide3_scale(carriage(&made.start, &made.end, p->path.start, radius), share);
    return made;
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
    p->path.start = gather3(all, all->in + COLLIDE_START, p);
    p->path.end = gather3(all, all->in + COLLIDE_END, p);
    p->path.radius = gather(all, all->in[COLLIDE_RADIUS], p);
    p->path.up = wide3_sub(p->velocity, p->end_velocity);
    p->path.has_touched = false;
    p->time = gather(all, all->in[COLLIDE_DT], p);
    p->life = all->settings->kills ? gather(all, all->in[COLLIDE_LIFE], p) : wide_set(0);
    p->braking = wide_set(0);
    p->last = wide_int_set(NO_COLLIDER);
}

void mote_pack(collision *all, const lane_set *near) {
    int lanes[PAGE];
    for (int first = 0, count = list_lanes(all->m, near, lanes); first < count; first += WIDTH) {
        start_packet(all, all->packets_end++, lanes + first, MIN(count - first, WIDTH));
    }
}

static void copy_stream(const machine *m, float *to, stream from) {
    size_t lanes = machine_lanes(m);
    if (!from.varies) {
        EACH_VECTOR(i, lanes) wide_store(to + i, wide_read(from, i));
    } else if (to != from.data) {
        memcpy(to, from.data, lanes * sizeof *to);
    }
}

WIDE_INLINE void scatter(float *to, const packet *p, wide numbers) {
    float found[WIDTH];
    wide_store(found, numbers);
    /* The spare lanes go first, so that the real one which they repeat overwrites them. */
    for (int lane = WIDTH - 1; lane >= 0; lane--) to[p->lanes[lane]] = found[lane];
}

static void scatter_motion(float *const to[COLLIDED_LIFE], const packet *p) {
    if (p->is_run) {
        wide3_store(to + COLLIDED_POSITION, (size_t)p->lanes[0], p->path.end);
        wide3_store(to + COLLIDED_VELOCITY, (size_t)p->lanes[0], p->end_velocity);
        return;
    }
    float found[COLLIDED_LIFE][WIDTH];
    wide3_store((float *[]){found[0], found[1], found[2]}, 0, p->path.end);
    wide3_store((float *[]){found[3], found[4], found[5]}, 0, p->end_velocity);
    for (int lane = WIDTH - 1; lane >= 0; lane--) {
        for (int k = 0, at = p->lanes[lane]; k < COLLIDED_LIFE; k++) to[k][at] = found[k][lane];
    }
}

/* The results may be the very columns that the arguments came from, so they are written last. */
void mote_unpack(const collision *all) {
    static const float none[PAGE_BLOCKS];
    const machine *m = all->m;
    const collision_settings *settings = all->settings;
    float *to[COLLIDE_RESULTS];
    for (int k = 0; k < COLLIDE_RESULTS; k++) to[k] = machine_array(m, all->out[k]);
    for (int k = 0; k < COLLIDED_LIFE; k++) copy_stream(m, to[k], machine_stream(m, all->in[COLLIDE_END + k]));
    if (settings->kills) copy_stream(m, to[COLLIDED_LIFE], machine_stream(m, all->in[COLLIDE_LIFE]));
    if (settings->brakes) copy_stream(m, to[COLLIDED_BRAKING], (stream){none, false});
    EACH_PACKET(p, all) {
        scatter_motion(to, p);
        if (settings->kills) scatter(to[COLLIDED_LIFE], p, p->life);
        if (settings->brakes) scatter(to[COLLIDED_BRAKING], p, p->braking);
    }
}
