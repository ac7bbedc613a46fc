/* Collisions. Each round finds every particle's first contact with any collider, and answers it. Trying all the
 * colliders together is what stops a bounce off one from carrying a particle through another. */
#include "kernels/shapes.h"

enum { VECTORS = PAGE / WIDTH, NO_COLLIDER = -1 };

/* What is left of the step for one vector of particles that have touched something, and their next contact. */
typedef struct {
    size_t lane;
    wide3 start, velocity; /* at the start of what is left; the page's results hold those at its end */
    wide time;
    wide_int moving, last; /* the lanes that may touch again, and the collider that each has just left */
    wide_hit hit;
    wide_int collider, kills;
    wide bounce, friction;
} flight;

typedef struct {
    machine *m;
    const call *c;
    stream in[COLLIDE_ARGUMENTS];
    float *position[3], *velocity[3], *life;
    flight *flights;
    int flight_count;
    short flight_of[VECTORS]; /* one more than the index of a vector's flight, or 0 */
    bool first_round;
} collision;

WIDE_INLINE wide_path path_at(const collision *all, size_t i, const flight *f) {
    wide3 start = f ? f->start : wide3_read(all->in + COLLIDE_START, i);
    return (wide_path){start, wide3_sub(wide3_load(all->position, i), start), wide_read(all->in[COLLIDE_RADIUS], i)};
}

static flight *flight_at(collision *all, size_t i) {
    if (!all->flight_of[i / WIDTH]) {
        flight *f = &all->flights[all->flight_count++];
        all->flight_of[i / WIDTH] = (short)all->flight_count;
        *f = (flight){i,
                      wide3_read(all->in + COLLIDE_START, i),
                      wide3_read(all->in + COLLIDE_START_VELOCITY, i),
                      wide_read(all->in[COLLIDE_DT], i),
                      wide_int_set(-1),
                      wide_int_set(NO_COLLIDER)};
    }
    return &all->flights[all->flight_of[i / WIDTH] - 1];
}

/* Keeps a hit in the lanes where it is the first. A convex shape that has just been left cannot be met again. */
static void offer_hit(collision *all, size_t i, const collider_streams *shape, int index, const wide_hit *hit) {
    const collider *settings = (const collider *)all->c->settings + index;
    flight *f = flight_at(all, i);
    wide_int first = wide_and_not(wide_and(hit->found, f->moving),
                                  wide_and(f->hit.found, wide_at_most(f->hit.fraction, hit->fraction)));
    if (settings->shape != SHAPE_HOST) first = wide_and_not(first, wide_int_equal(f->last, wide_int_set(index)));
    f->hit = (wide_hit){wide_or(f->hit.found, first), wide_select(first, hit->fraction, f->hit.fraction),
                        wide3_select(first, hit->normal, f->hit.normal), wide_select(first, hit->depth, f->hit.depth)};
    f->collider = wide_int_select(first, wide_int_set(index), f->collider);
    f->kills = wide_int_select(first, wide_int_set(settings->kills ? -1 : 0), f->kills);
    f->bounce = wide_select(first, wide_read(shape->of[COLLIDER_BOUNCE], i), f->bounce);
    f->friction = wide_select(first, wide_read(shape->of[COLLIDER_FRICTION], i), f->friction);
}

/* The first round tries every vector, and later ones only those that are in flight. */
static int vectors_to_try(const collision *all) {
    return all->first_round ? (all->m->count + WIDTH - 1) / WIDTH : all->flight_count;
}

WIDE_INLINE void try_shape(collision *all, const collider_streams *shape, int index, collider_shape kind) {
    for (int k = 0, count = vectors_to_try(all); k < count; k++) {
        const flight *f = all->first_round ? NULL : &all->flights[k];
        size_t i = f ? f->lane : (size_t)k * WIDTH;
        wide_path path = path_at(all, i, f);
        wide_hit hit = kind == SHAPE_PLANE ? hit_plane(shape, i, &path)
                       : kind == SHAPE_BOX ? hit_box(shape, i, &path)
                                           : hit_sphere(shape, i, &path);
        if (wide_bits(hit.found)) offer_hit(all, i, shape, index, &hit);
    }
}

/* The paths that the host is asked about, and its answers. */
typedef struct {
    float start[3][PAGE], end[3][PAGE], radius[PAGE], fraction[PAGE], normal[3][PAGE];
    unsigned asked[VECTORS];
} host_query;

WIDE_INLINE wide3 frame_axis(const collision *all, const collider_streams *frame, size_t k) {
    wide3 axis = wide3_read(frame->of + COLLIDER_AXES + 3 * k, 0);
    return all->m->z_up ? (wide3){axis.x, wide_negate(axis.z), axis.y} : axis;
}

static void store_for_host(const collision *all, const collider_streams *frame, wide3 p, unsigned lanes,
                           float to[3][PAGE], int at) {
    wide3 world = wide3_read(frame->of + COLLIDER_CENTER, 0);
    if (all->m->z_up) world = (wide3){world.x, wide_negate(world.z), world.y};
    p = wide3_scale(p, wide_read(frame->of[COLLIDER_EXTENT], 0));
    world = wide3_step(world, frame_axis(all, frame, 0), p.x);
    world = wide3_step(world, frame_axis(all, frame, 1), p.y);
    world = wide3_step(world, frame_axis(all, frame, 2), p.z);
    wide_store(to[0] + at, wide_compress(world.x, lanes));
    wide_store(to[1] + at, wide_compress(world.y, lanes));
    wide_store(to[2] + at, wide_compress(world.z, lanes));
}

static int ask_host(const collision *all, const collider_streams *frame, host_query *query) {
    int asked = 0;
    for (int k = 0, count = vectors_to_try(all); k < count; k++) {
        const flight *f = all->first_round ? NULL : &all->flights[k];
        size_t i = f ? f->lane : (size_t)k * WIDTH;
        wide_path path = path_at(all, i, f);
        wide length = wide3_length(path.travel);
        wide_int moves = wide_and(wide_less(wide_set(0), length), wide_less(length, wide_set(FLT_MAX)));
        unsigned on_page = (1U << MIN((size_t)all->m->count - i, (size_t)WIDTH)) - 1;
        unsigned lanes = query->asked[k] = wide_bits(f ? wide_and(moves, f->moving) : moves) & on_page;
        store_for_host(all, frame, path.start, lanes, query->start, asked);
        store_for_host(all, frame, wide3_add(path.start, path.travel), lanes, query->end, asked);
        wide radius = wide_mul(path.radius, wide_read(frame->of[COLLIDER_EXTENT], 0));
        wide_store(query->radius + asked, wide_compress(radius, lanes));
        asked += count_bits(lanes);
    }
    mote_sweep sweep = {.count = asked, .radius = query->radius, .fraction = query->fraction};
    EACH_AXIS(axis) {
        sweep.start[axis] = query->start[axis];
        sweep.end[axis] = query->end[axis];
        sweep.normal[axis] = memset(query->normal[axis], 0, sizeof query->normal[axis]);
    }
    for (int i = 0; i < asked; i++) query->fraction[i] = 2;
    if (asked) all->m->collide(all->m->collide_user, &sweep);
    return asked;
}

static void try_host(collision *all, const collider_streams *frame, int index) {
    host_query query;
    int count = vectors_to_try(all);
    if (!all->m->collide || !ask_host(all, frame, &query)) return;
    for (int k = 0, next = 0; k < count; k++) {
        float answers[4][WIDTH] = {{0}};
        for (int lane = 0; lane < WIDTH; lane++) {
            if (!(query.asked[k] >> lane & 1)) continue;
            EACH_AXIS(axis) answers[axis][lane] = query.normal[axis][next];
            answers[3][lane] = query.fraction[next++];
        }
        size_t i = all->first_round ? (size_t)k * WIDTH : all->flights[k].lane;
        wide_path path = path_at(all, i, all->first_round ? NULL : &all->flights[k]);
        wide3 told = wide3_load((float *[]){answers[0], answers[1], answers[2]}, 0);
        wide3 normal = {wide3_dot(told, frame_axis(all, frame, 0)), wide3_dot(told, frame_axis(all, frame, 1)),
                        wide3_dot(told, frame_axis(all, frame, 2))};
        normal = wide3_scale(normal, wide_div(wide_set(1), wide3_length(normal)));
        wide fraction = wide_load(answers[3]);
        /* The host's surfaces may be thin, so a particle is kept a hair above them. */
        wide skin = wide_mul_add(wide3_length(path.start), wide_set(1e-6F), wide_set(1e-5F));
        wide_int found =
            wide_and(wide_at_most(fraction, wide_set(1)), wide_less(wide3_dot(normal, path.travel), wide_set(0)));
        wide_hit hit = {found, wide_max(fraction, wide_set(0)), normal, skin};
        if (wide_bits(found)) offer_hit(all, i, frame, index, &hit);
    }
}

static void report_contacts(machine *m, const flight *f, unsigned lanes, wide age, wide3 position, wide3 velocity) {
    float ages[WIDTH];
    wide_store(ages, age);
    for (int lane = 0; lane < WIDTH; lane++) {
        if (!(lanes >> lane & 1) || (int)f->lane + lane >= m->count) continue;
        contact *made = &m->contacts[m->contact_count++];
        made->lane = (int)f->lane + lane;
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

static void answer_contact(collision *all, flight *f, bool is_last) {
    size_t i = f->lane;
    wide zero = wide_set(0), half = wide_set(0.5F), dt = wide_read(all->in[COLLIDE_DT], i);
    wide3 normal = f->hit.normal, still = {zero, zero, zero};
    wide3 end = wide3_load(all->position, i), end_velocity = wide3_load(all->velocity, i);
    wide3 travel = wide3_sub(end, f->start), gained = wide3_sub(end_velocity, f->velocity);
    wide3 pull = wide3_select(wide_less(zero, f->time), wide3_scale(gained, wide_div(wide_set(1), f->time)), still);

    wide3 point = wide3_step(wide3_step(f->start, travel, f->hit.fraction), normal, f->hit.depth);
    wide3 arriving = wide3_step(f->velocity, gained, f->hit.fraction);
    wide rest = wide_sub(wide_set(1), f->hit.fraction), left = wide_mul(f->time, rest);
    wide approach = wide_negate(wide3_dot(arriving, normal));
    wide press = wide_max(wide_negate(wide3_dot(pull, normal)), zero);

    /* What is no faster than a step's fall is resting on the surface, and what would rebound no faster settles. */
    wide fall = wide_mul(wide_mul(press, dt), wide_set(1.5F)), rebound = wide_mul(approach, f->bounce);
    wide_int strikes = wide_less(wide_mul_add(wide3_length(arriving), wide_set(1e-5F), fall), approach);
    wide_int bounces = wide_and(strikes, wide_less(fall, rebound));
    wide3 sliding = along_surface(arriving, normal);
    wide3 lost = wide3_scale(sliding, wide_keep(strikes, f->friction));
    wide3 leaving = wide3_step(wide3_sub(sliding, lost), normal, wide_keep(bounces, rebound));

    wide3 flown = wide3_scale(wide3_step(leaving, pull, wide_mul(left, half)), left);
    wide braking = wide_mul(wide_mul(f->friction, press), left);
    wide3 slid = along_surface(wide3_select(strikes, flown, wide3_scale(travel, rest)), normal);
    wide3 onward = wide3_select(bounces, flown, shorten(slid, wide_mul(wide_mul(braking, left), half)));
    wide3 final_velocity = wide3_step(leaving, pull, left);
    final_velocity = wide3_select(bounces, final_velocity, shorten(along_surface(final_velocity, normal), braking));

    wide_int touched = f->hit.found, dies = wide_and(touched, f->kills), stops = is_last ? touched : dies;
    wide age = wide_max(wide_sub(wide_read(all->in[COLLIDE_AGE], i), left), zero), life = wide_load(all->life + i);
    if (all->m->contacts) {
        report_contacts(all->m, f, wide_bits(wide_or(wide_and(touched, strikes), dies)), age, point, arriving);
    }
    wide_store(all->life + i, wide_select(dies, wide_min(age, life), life));
    wide3_store(all->position, i, wide3_select(stops, point, wide3_select(touched, wide3_add(point, onward), end)));
    final_velocity = wide3_select(stops, wide3_select(dies, arriving, leaving), final_velocity);
    wide3_store(all->velocity, i, wide3_select(touched, final_velocity, end_velocity));
    *f = (flight){i, point, leaving, left, wide_and_not(touched, stops), f->collider};
}

static void find_contacts(collision *all, int colliders) {
    for (int index = 0; index < colliders; index++) {
        const operand *arguments = all->c->arguments + COLLIDE_ARGUMENTS + (size_t)index * COLLIDER_ARGUMENTS;
        collider_streams shape;
        for (int k = 0; k < COLLIDER_ARGUMENTS; k++) shape.of[k] = machine_stream(all->m, arguments[k]);
        switch (((const collider *)all->c->settings)[index].shape) {
        case SHAPE_PLANE: try_shape(all, &shape, index, SHAPE_PLANE); break;
        case SHAPE_BOX: try_shape(all, &shape, index, SHAPE_BOX); break;
        case SHAPE_SPHERE: try_shape(all, &shape, index, SHAPE_SPHERE); break;
        case SHAPE_HOST: try_host(all, &shape, index); break;
        }
    }
}

void mote_collide(machine *m, const call *c) {
    flight flights[VECTORS];
    collision all = {.m = m, .c = c, .life = machine_array(m, c->results[COLLIDED_LIFE]), .flights = flights};
    for (int k = 0; k < COLLIDE_ARGUMENTS; k++) all.in[k] = machine_stream(m, c->arguments[k]);
    EACH_AXIS(axis) {
        all.position[axis] = machine_array(m, c->results[COLLIDED_POSITION + axis]);
        all.velocity[axis] = machine_array(m, c->results[COLLIDED_VELOCITY + axis]);
    }
    EACH_VECTOR(i, machine_lanes(m)) {
        wide3_store(all.position, i, wide3_read(all.in + COLLIDE_END, i));
        wide3_store(all.velocity, i, wide3_read(all.in + COLLIDE_END_VELOCITY, i));
        wide_store(all.life + i, wide_read(all.in[COLLIDE_LIFE], i));
    }

    int colliders = (c->argument_count - COLLIDE_ARGUMENTS) / COLLIDER_ARGUMENTS;
    bool can_touch_again = colliders > 1 || ((const collider *)c->settings)->shape == SHAPE_HOST;
    for (int round = 0; round < (can_touch_again ? MAX_CONTACTS : 1); round++) {
        all.first_round = round == 0;
        find_contacts(&all, colliders);
        bool any = false;
        for (flight *f = flights; f < flights + all.flight_count; f++) {
            if (wide_bits(f->hit.found)) {
                answer_contact(&all, f, round == MAX_CONTACTS - 1);
                any = true;
            } else {
                f->moving = f->hit.found;
            }
        }
        if (!any) break;
    }
}
