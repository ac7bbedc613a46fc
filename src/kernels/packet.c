/* Packing the particles that may collide into full vectors, and putting them back on their page. */
#include "kernels/collide.h"

WIDE_INLINE wide fetch_lanes(const float *numbers, const int *indices) {
    return wide_from_bits(wide_fetch(numbers, (const wide_int *)indices));
}

WIDE_SHARED void fetch_vector(float *const from[3], const int lanes[WIDTH], wide3 *to) {
    *to = (wide3){fetch_lanes(from[0], lanes), fetch_lanes(from[1], lanes), fetch_lanes(from[2], lanes)};
}

wide mote_gather(const machine *m, operand from, const int lanes[WIDTH]) {
    if (operand_varies(from)) return fetch_lanes(machine_array(m, from), lanes);
    int blocks[WIDTH];
    for (int lane = 0; lane < WIDTH; lane++) blocks[lane] = (int)((unsigned)lanes[lane] / BLOCK);
    return fetch_lanes(machine_array(m, from), blocks);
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
static int list_lanes(const machine *m, const lane_set *near, int lanes[PAGE]) {
    int count = 0;
    for (int block = 0; block * BLOCK < m->count; block += 4) {
        for (uint64_t bits = four_blocks(near->blocks + block) & four_blocks(m->alive + block); bits; bits &= bits - 1)
            lanes[count++] = block * BLOCK + lowest_bit(bits);
    }
    return count;
}

static void fetch_motion(const collision *all, packet *p) {
    if (p->is_run) {
        size_t first = (size_t)p->lanes[0];
        p->path.start = wide3_load(all->start, first), p->velocity = wide3_load(all->start_velocity, first);
        p->path.end = wide3_load(all->end, first), p->end_velocity = wide3_load(all->end_velocity, first);
        return;
    }
    int lanes[WIDTH]; /* a copy, which can stay in registers */
    for (int lane = 0; lane < WIDTH; lane++) lanes[lane] = p->lanes[lane];
    fetch_vector(all->start, lanes, &p->path.start), fetch_vector(all->start_velocity, lanes, &p->velocity);
    fetch_vector(all->end, lanes, &p->path.end), fetch_vector(all->end_velocity, lanes, &p->end_velocity);
}

static void start_packet(const collision *all, packet *p, const int *lanes, int count) {
    p->moving = wide_mask((1U << count) - 1);
    wide_int_store(p->lanes, wide_int_select(p->moving, wide_int_load(lanes), wide_int_set(lanes[0])));
    p->is_run = p->lanes[WIDTH - 1] - lanes[0] == WIDTH - 1;
    fetch_motion(all, p);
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

WIDE_INLINE void copy_motion(const collision *all, float *const to[COLLIDED_LIFE]) {
    float *const end[] = {all->end[0], all->end[1], all->end[2]};
    float *const velocity[] = {all->end_velocity[0], all->end_velocity[1], all->end_velocity[2]};
    for (size_t i = 0, lanes = machine_lanes(all->m); i < lanes; i += WIDTH) {
        wide3 place = wide3_load(end, i), speed = wide3_load(velocity, i);
        wide3_store(to + COLLIDED_POSITION, i, place);
        wide3_store(to + COLLIDED_VELOCITY, i, speed);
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
    const wide *const from[COLLIDED_LIFE] = {&p->path.end.x,     &p->path.end.y,     &p->path.end.z,
                                             &p->end_velocity.x, &p->end_velocity.y, &p->end_velocity.z};
    for (int lane = WIDTH - 1; lane >= 0; lane--) {
        for (int k = 0, at = p->lanes[lane]; k < COLLIDED_LIFE; k++)
            memcpy(to[k] + at, (const float *)from[k] + lane, sizeof(float));
    }
}

/* It ends at 0, long before it could be denormal. */
WIDE_INLINE wide slowed(wide rate, wide share) {
    wide left = wide_mul(rate, wide_sub(wide_set(1), share));
    return wide_keep(wide_less(wide_set(1e-6F), wide_abs(left)), left);
}

/* A turn's rates lose their share. Its angle gets back what they had added to it, so that it stays where it is now. */
static void brake_turn(const collision *all, int turn) {
    const machine *m = all->m;
    const operand *given = collider_arguments(all, all->settings->count) + (size_t)turn * TURN_PARTS;
    bool grows = given[TURN_GROWTH].bank != BANK_CONSTANT;
    float *parts[TURN_PARTS];
    for (int k = 0; k < TURN_PARTS; k++) {
        parts[k] = machine_array(m, all->out[COLLIDED_TURNS + turn * TURN_PARTS + k]);
        if (k != TURN_GROWTH || grows) copy_stream(m, parts[k], machine_stream(m, given[k]));
    }
    EACH_PACKET(p, all) {
        wide zero = wide_set(0);
        wide_int is_braked = wide_less(zero, p->braking);
        if (!wide_bits(is_braked)) continue;
        wide angle = fetch_lanes(parts[TURN_ANGLE], p->lanes), rate = fetch_lanes(parts[TURN_RATE], p->lanes);
        wide growth = grows ? fetch_lanes(parts[TURN_GROWTH], p->lanes) : zero, age = gather_age(all, p);
        wide gained = wide_mul(wide_mul_add(wide_mul(growth, wide_set(0.5F)), age, rate), age);
        wide moved = wide_clamp(wide_mul_add(gained, p->braking, angle), wide_set(-FLT_MAX), wide_set(FLT_MAX));
        scatter(parts[TURN_ANGLE], p, wide_select(is_braked, moved, angle));
        scatter(parts[TURN_RATE], p, wide_select(is_braked, slowed(rate, p->braking), rate));
        if (grows) scatter(parts[TURN_GROWTH], p, wide_select(is_braked, slowed(growth, p->braking), growth));
    }
}

/* The results may be the very columns that the arguments came from, so they are written last. */
void mote_unpack(const collision *all) {
    const machine *m = all->m;
    const collision_settings *settings = all->settings;
    float *to[COLLIDED_TURNS];
    for (int k = 0; k < COLLIDED_TURNS; k++) to[k] = machine_array(m, all->out[k]);
    if (PREFERS_SMALL_CODE) {
        for (int k = 0; k < COLLIDED_LIFE; k++) copy_stream(m, to[k], machine_stream(m, all->in[COLLIDE_END + k]));
    } else {
        copy_motion(all, to);
    }
    if (settings->kills) copy_stream(m, to[COLLIDED_LIFE], machine_stream(m, all->in[COLLIDE_LIFE]));
    EACH_PACKET(p, all) {
        scatter_motion(to, p);
        if (settings->kills) scatter(to[COLLIDED_LIFE], p, p->life);
    }
    for (int turn = 0; turn < settings->turn_count; turn++) brake_turn(all, turn);
}
