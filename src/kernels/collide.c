/* Collisions. A quick pass finds the few particles that touch anything, and packs them into full vectors. Then each
 * round finds their first contact with any collider, and answers it. Trying all the colliders together is what stops
 * a bounce off one from carrying a particle through another. */
#include "kernels/collide.h"

/* The numbers of the particles in a flight's lanes. */
WIDE_INLINE wide gather(stream numbers, const flight *f) {
    if (numbers.varies && f->is_run) return wide_load(numbers.data + f->lanes[0]);
    float found[WIDTH];
    for (int lane = 0; lane < WIDTH; lane++) found[lane] = stream_at(numbers, (size_t)f->lanes[lane]);
    return wide_load(found);
}

static wide3 gather3(const stream numbers[3], const flight *f) {
    return (wide3){gather(numbers[0], f), gather(numbers[1], f), gather(numbers[2], f)};
}

/* The spare lanes go first, so that the real one which they repeat overwrites them. */
WIDE_INLINE void scatter(float *to, const flight *f, wide numbers) {
    float found[WIDTH];
    wide_store(f->is_run ? to + f->lanes[0] : found, numbers);
    for (int lane = WIDTH - 1; lane >= 0 && !f->is_run; lane--) to[f->lanes[lane]] = found[lane];
}

WIDE_INLINE wide_shape shape_at(const stream *of, collider_shape kind, size_t i) {
    wide_shape shape = {wide3_read(of + COLLIDER_CENTER, i), {wide3_read(of + COLLIDER_AXES, i)}};
    for (size_t k = 0; k < 3 && kind != SHAPE_PLANE; k++) {
        shape.axes[k] = wide3_read(of + COLLIDER_AXES + 3 * k, i);
        shape.extent[k] = wide_read(of[COLLIDER_EXTENT + k], i);
    }
    return shape;
}

static void collider_streams(const collision *all, int index, stream of[COLLIDER_ARGUMENTS]) {
    const operand *arguments = all->c->arguments + COLLIDE_ARGUMENTS + (size_t)index * COLLIDER_ARGUMENTS;
    for (int k = 0; k < COLLIDER_ARGUMENTS; k++) of[k] = machine_stream(all->m, arguments[k]);
}

/* Adds to `touching` the lanes that may touch a collider: for the host's scene, all of them. */
WIDE_INLINE void find_touching(const collision *all, const stream *of, collider_shape kind, bool varies,
                               lane_set *touching) {
    const stream *in = all->in, end[3] = {in[COLLIDE_END], in[COLLIDE_END + 1], in[COLLIDE_END + 2]},
                 radius = in[COLLIDE_RADIUS];
    wide_shape shape = shape_at(of, kind, 0);
    size_t count = (size_t)all->m->count;
    EACH_VECTOR(i, count) {
        if (varies) shape = shape_at(of, kind, i);
        wide_path path = {.end = wide3_read(end, i), .radius = wide_read(radius, i)};
        if (kind != SHAPE_PLANE) path.start = wide3_read(in + COLLIDE_START, i);
        wide_int touches = kind == SHAPE_PLANE ? ends_behind(&shape, &path) : hit_shape(kind, &shape, &path).found;
        touching->blocks[i / BLOCK] |= (uint16_t)(wide_bits(touches) << i % BLOCK);
    }
}

static void find_all_touching(const collision *all, lane_set *touching) {
    for (int index = 0; index < all->colliders; index++) {
        stream of[COLLIDER_ARGUMENTS];
        collider_streams(all, index, of);
        bool varies = all->m->is_mixed;
        for (int k = 0; k < COLLIDER_BOUNCE; k++) varies = varies || of[k].varies;
        collider_shape kind = ((const collider *)all->c->settings)[index].shape;
        if (kind == SHAPE_HOST) {
            if (all->m->collide) memset(touching, 0xff, sizeof *touching);
        } else if (kind == SHAPE_PLANE && !varies) {
            find_touching(all, of, SHAPE_PLANE, false, touching);
        } else {
            find_touching(all, of, kind, varies, touching);
        }
    }
}

static void start_flights(collision *all, const lane_set *touching) {
    static const int32_t counting[BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    int count = 0;
    EACH_VECTOR(i, all->m->count) {
        unsigned bits = lanes_in(touching, i) & (unsigned)all->m->alive[i / BLOCK] >> (i % BLOCK);
        if (!bits) continue;
        wide_int lanes = wide_int_add(wide_int_load(counting), wide_int_set((int32_t)i));
        wide_int_store(all->lanes + count, wide_as_bits(wide_compress(wide_from_bits(lanes), bits)));
        count += count_lanes(bits);
    }

    for (int first = 0; first < count; first += WIDTH) {
        flight *f = &all->flights[all->flight_count++];
        f->lanes = all->lanes + first;
        f->count = MIN(count - first, WIDTH);
        for (int lane = f->count; lane < WIDTH; lane++) f->lanes[lane] = f->lanes[0];
        f->is_run = f->lanes[WIDTH - 1] - f->lanes[0] == WIDTH - 1;
        f->path = (wide_path){gather3(all->in + COLLIDE_START, f), gather3(all->in + COLLIDE_END, f),
                              gather(all->in[COLLIDE_RADIUS], f)};
        f->velocity = gather3(all->in + COLLIDE_START_VELOCITY, f);
        f->end_velocity = gather3(all->in + COLLIDE_END_VELOCITY, f);
        f->time = f->dt = gather(all->in[COLLIDE_DT], f);
        f->age = gather(all->in[COLLIDE_AGE], f);
        f->life = gather(all->in[COLLIDE_LIFE], f);
        f->moving = wide_mask((1U << f->count) - 1);
        f->last = wide_int_set(NO_COLLIDER);
    }
}

/* Keeps a hit in the lanes where it is the first. A convex shape that has just been left cannot be met again. */
void mote_offer_hit(const collision *all, flight *f, const stream *of, int index, const wide_hit *hit) {
    const collider *settings = (const collider *)all->c->settings + index;
    wide_int is_beaten = wide_and(f->hit.found, wide_at_most(f->hit.fraction, hit->fraction));
    wide_int first = wide_and_not(wide_and(hit->found, f->moving), is_beaten);
    if (settings->shape != SHAPE_HOST) first = wide_and_not(first, wide_int_equal(f->last, wide_int_set(index)));
    f->hit = (wide_hit){wide_or(f->hit.found, first), wide_select(first, hit->fraction, f->hit.fraction),
                        wide3_select(first, hit->normal, f->hit.normal), wide_select(first, hit->depth, f->hit.depth)};
    f->collider = wide_int_select(first, wide_int_set(index), f->collider);
    f->kills = wide_int_select(first, wide_int_set(settings->kills ? -1 : 0), f->kills);
    f->bounce = wide_select(first, gather(of[COLLIDER_BOUNCE], f), f->bounce);
    f->friction = wide_select(first, gather(of[COLLIDER_FRICTION], f), f->friction);
}

static void find_contacts(collision *all) {
    const wide zero = wide_set(0);
    for (flight *f = all->flights; f < all->flights + all->flight_count; f++) {
        f->hit = (wide_hit){wide_int_set(0), zero, {zero, zero, zero}, zero};
        f->collider = f->kills = wide_int_set(0);
        f->bounce = f->friction = zero;
    }
    for (int index = 0; index < all->colliders; index++) {
        stream of[COLLIDER_ARGUMENTS];
        collider_streams(all, index, of);
        collider_shape kind = ((const collider *)all->c->settings)[index].shape;
        if (kind == SHAPE_HOST && all->m->collide) mote_try_host(all, of, index);
        for (flight *f = all->flights; kind != SHAPE_HOST && f < all->flights + all->flight_count; f++) {
            if (!wide_bits(f->moving)) continue;
            wide_shape shape = {gather3(of + COLLIDER_CENTER, f)};
            for (size_t k = 0; k < (kind == SHAPE_BOX ? 3 : 1); k++) {
                shape.axes[k] = gather3(of + COLLIDER_AXES + 3 * k, f);
                shape.extent[k] = gather(of[COLLIDER_EXTENT + k], f);
            }
            wide_hit hit = hit_shape(kind, &shape, &f->path);
            if (wide_bits(hit.found)) mote_offer_hit(all, f, of, index, &hit);
        }
    }
}

static void report_contacts(machine *m, const flight *f, unsigned lanes, wide age, wide3 position, wide3 velocity) {
    float ages[WIDTH];
    wide_store(ages, age);
    for (int lane = 0; lane < WIDTH; lane++) {
        if (!(lanes >> lane & 1)) continue;
        contact *made = &m->contacts[m->contact_count++];
        made->lane = f->lanes[lane];
        made->age = ages[lane];
        wide3_lane(position, lane, made->position);
        wide3_lane(velocity, lane, made->velocity);
        wide3_lane(f->hit.normal, lane, made->normal);
    }
}

WIDE_INLINE wide3 along_surface(wide3 v, wide3 normal) {
    return wide3_step(v, normal, wide_negate(wide3_dot(v, normal)));
}

/* Takes `loss` off a vector's length, down to nothing. */
WIDE_INLINE wide3 shorten(wide3 v, wide loss) {
    return wide3_scale(v, wide_saturate(wide_sub(wide_set(1), wide_div(loss, wide3_length(v)))));
}

static void answer_contact(machine *m, flight *f, bool is_last) {
    wide zero = wide_set(0), half = wide_set(0.5F);
    wide3 normal = f->hit.normal, still = {zero, zero, zero};
    wide3 travel = wide3_sub(f->path.end, f->path.start), gained = wide3_sub(f->end_velocity, f->velocity);
    wide3 pull = wide3_select(wide_less(zero, f->time), wide3_scale(gained, wide_div(wide_set(1), f->time)), still);

    wide3 point = wide3_step(wide3_step(f->path.start, travel, f->hit.fraction), normal, f->hit.depth);
    wide3 arriving = wide3_step(f->velocity, gained, f->hit.fraction);
    wide rest = wide_sub(wide_set(1), f->hit.fraction), left = wide_mul(f->time, rest);
    wide approach = wide_negate(wide3_dot(arriving, normal));
    wide press = wide_max(wide_negate(wide3_dot(pull, normal)), zero);

    /* What is no faster than a step's fall is resting on the surface, and what would rebound no faster settles. */
    wide fall = wide_mul(wide_mul(press, f->dt), wide_set(1.5F)), rebound = wide_mul(approach, f->bounce);
    wide_int strikes = wide_less(wide_mul_add(wide3_length(arriving), wide_set(1e-5F), fall), approach);
    wide_int bounces = wide_and(strikes, wide_less(fall, rebound));
    wide3 sliding = along_surface(arriving, normal);
    wide3 lost = wide3_scale(sliding, wide_keep(strikes, f->friction));
    wide3 leaving = wide3_step(wide3_sub(sliding, lost), normal, wide_keep(bounces, rebound));

    wide3 flown = wide3_scale(wide3_step(leaving, pull, wide_mul(left, half)), left);
    wide braking = wide_mul(wide_mul(f->friction, press), left);
    wide3 slid = along_surface(wide3_select(strikes, flown, wide3_scale(travel, rest)), normal);
    wide3 onward = wide3_select(bounces, flown, shorten(slid, wide_mul(wide_mul(braking, left), half)));
    wide3 end_velocity = wide3_step(leaving, pull, left);
    end_velocity = wide3_select(bounces, end_velocity, shorten(along_surface(end_velocity, normal), braking));

    wide_int touched = f->hit.found, dies = wide_and(touched, f->kills), stops = is_last ? touched : dies;
    wide age = wide_max(wide_sub(f->age, left), zero);
    if (m->contacts) report_contacts(m, f, wide_bits(wide_or(wide_and(touched, strikes), dies)), age, point, arriving);
    end_velocity = wide3_select(stops, wide3_select(dies, arriving, leaving), end_velocity);
    f->life = wide_select(dies, wide_min(age, f->life), f->life);
    f->path.end = wide3_select(stops, point, wide3_select(touched, wide3_add(point, onward), f->path.end));
    f->end_velocity = wide3_select(touched, end_velocity, f->end_velocity);
    f->path.start = point;
    f->velocity = leaving;
    f->time = left;
    f->last = f->collider;
    f->moving = wide_and_not(touched, stops);
}

/* The results may be the very columns that the arguments came from, so they are written last. */
static void write_results(const collision *all) {
    stream from[COLLIDE_RESULTS];
    float *to[COLLIDE_RESULTS];
    for (int k = 0; k < COLLIDE_RESULTS; k++) {
        from[k] = all->in[k == COLLIDED_LIFE ? COLLIDE_LIFE : COLLIDE_END + k];
        to[k] = machine_array(all->m, all->c->results[k]);
    }
    for (size_t k = 0, lanes = machine_lanes(all->m); k < COLLIDE_RESULTS; k++) {
        if (from[k].varies && to[k] != from[k].data) memcpy(to[k], from[k].data, lanes * sizeof(float));
        EACH_VECTOR(i, from[k].varies ? 0 : lanes) wide_store(to[k] + i, wide_read(from[k], i));
    }
    for (const flight *f = all->flights; f < all->flights + all->flight_count; f++) {
        wide3 p = f->path.end, v = f->end_velocity;
        const wide results[COLLIDE_RESULTS] = {p.x, p.y, p.z, v.x, v.y, v.z, f->life};
        for (int k = 0; k < COLLIDE_RESULTS; k++) scatter(to[k], f, results[k]);
    }
}

void mote_collide(machine *m, const call *c) {
    flight flights[VECTORS];
    int lanes[PAGE];
    collision all = {m, c, (c->argument_count - COLLIDE_ARGUMENTS) / COLLIDER_ARGUMENTS, .flights = flights,
                     .lanes = lanes};
    for (int k = 0; k < COLLIDE_ARGUMENTS; k++) all.in[k] = machine_stream(m, c->arguments[k]);
    lane_set touching = {{0}};
    find_all_touching(&all, &touching);
    start_flights(&all, &touching);

    bool can_touch_again = all.colliders > 1 || ((const collider *)c->settings)->shape == SHAPE_HOST;
    bool any = all.flight_count > 0;
    for (int round = 0; any && round < (can_touch_again ? MAX_CONTACTS : 1); round++) {
        find_contacts(&all);
        any = false;
        for (flight *f = flights; f < flights + all.flight_count; f++) {
            f->moving = f->hit.found;
            if (!wide_bits(f->moving)) continue;
            answer_contact(m, f, round == MAX_CONTACTS - 1);
            any = true;
        }
    }
    write_results(&all);
}
