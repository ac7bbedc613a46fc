/* Which contact comes first, and what it does to a particle: it bounces, settles and slides, or dies. All is worked out
 * as the surface sees it, and the surface's own motion is added back. */
#include "kernels/collide.h"

/* A particle rests on a surface if it meets it no faster than it would fall in this time, and settles if it would
 * rebound no faster. A bounce then lasts longer than any step, and the number of them is the same at any frame rate. */
static const float settling_seconds = 0.025F;

/* One that slides no faster than it would fall in this time has stopped, even with no friction. */
static const float stopping_seconds = 0.001F;

static void keep_earlier(wide_contact *kept, const wide_contact *other) {
    wide_int first = keep_earlier_hit(&kept->hit, &other->hit);
    kept->collider = wide_int_select(first, other->collider, kept->collider);
    kept->kills = wide_int_select(first, other->kills, kept->kills);
    kept->bounce = wide_select(first, other->bounce, kept->bounce);
    kept->friction = wide_select(first, other->friction, kept->friction);
    kept->shift = wide3_select(first, other->shift, kept->shift);
    kept->velocity = wide3_select(first, other->velocity, kept->velocity);
}

void mote_offer_hit(const collision *all, packet *p, int index, const wide_hit *hit, const collider_motion *motion) {
    const operand *of = collider_arguments(all, index);
    const bool has_rival = p->has_contact;
    wide_contact rival, *made = has_rival ? &rival : &p->next;
    made->hit = *hit;
    made->collider = wide_int_set(index);
    made->kills = wide_int_set(all->settings->colliders[index].kills ? -1 : 0);
    made->bounce = gather(all, of[COLLIDER_BOUNCE], p);
    made->friction = gather(all, of[COLLIDER_FRICTION], p);
    if (motion) {
        wide3 start = wide3_add(p->path.start, motion->shift);
        wide3 point = wide3_step(start, wide3_sub(p->path.end, start), hit->fraction);
        wide pace = wide_div(gather(all, of[COLLIDER_HAS_SPEED], p), wide_negate(motion->step));
        made->shift = motion->shift;
        made->velocity = wide3_scale(carriage(&motion->end, &motion->start, point, motion->radius), pace);
    } else {
        made->shift.x = made->shift.y = made->shift.z = wide_set(0);
        made->velocity.x = made->velocity.y = made->velocity.z = wide_set(0);
    }
    if (has_rival) keep_earlier(&p->next, &rival);
    p->has_contact = true;
}

WIDE_INLINE wide3 along_surface(wide3 v, wide3 normal) {
    return wide3_step(v, normal, wide_negate(wide3_dot(v, normal)));
}

/* The share of a length that is left when `loss` is taken off it, down to nothing. */
WIDE_INLINE wide share_left(wide length, wide loss) {
    return wide_saturate(wide_sub(wide_set(1), wide_div(loss, length)));
}

/* The straight path meets the surface at `straight`, and drops by `descent` in all. The true one arches over it by
 * sag * f * (1 - f) at a fraction f, so it lands later. */
WIDE_INLINE wide fraction_on_arc(wide straight, wide descent, wide sag) {
    wide twice_height = wide_mul(wide_add(descent, descent), straight), twice_sag = wide_add(sag, sag);
    wide at_first = wide_sub(descent, sag);
    wide at_contact = wide_sqrt(wide_mul_add(at_first, at_first, wide_mul(twice_sag, twice_height)));
    /* Of the two forms of a quadratic's root, the one that subtracts nothing. */
    wide_int falls = wide_less(wide_set(0), at_first);
    wide root = wide_div(wide_select(falls, twice_height, wide_sub(at_contact, at_first)),
                         wide_select(falls, wide_add(at_contact, at_first), twice_sag));
    return wide_clamp(root, straight, wide_set(1));
}

static void report_contacts(machine *m, const packet *p, unsigned lanes, wide age, wide3 position, wide3 velocity) {
    float ages[WIDTH];
    wide_store(ages, age);
    for (int lane = 0; lane < WIDTH; lane++) {
        if (!(lanes >> lane & 1)) continue;
        contact *made = &m->contacts[m->contact_count++];
        made->lane = p->lanes[lane];
        made->age = ages[lane];
        wide3_lane(position, lane, made->position);
        wide3_lane(velocity, lane, made->velocity);
        wide3_lane(p->next.hit.normal, lane, made->normal);
    }
}

/* How a packet arrives at its contact. */
typedef struct {
    wide3 point, velocity; /* the velocity is relative to the surface */
    wide3 pull;            /* the acceleration */
    wide press, approach;  /* the parts of those two that go into the surface */
    wide left;             /* seconds, of the step */
    wide delay;            /* the fraction of the path by which the arc lands after the straight line */
    wide_int strikes;      /* it is too fast to be resting */
} arrival;

WIDE_INLINE arrival arrive(const packet *p, wide3 travel, bool moves) {
    const wide_contact *c = &p->next;
    wide zero = wide_set(0), straight = c->hit.fraction;
    wide3 normal = c->hit.normal, gained = wide3_sub(p->end_velocity, p->velocity);
    wide3 velocity = moves ? wide3_sub(p->velocity, c->velocity) : p->velocity;
    arrival made = {wide3_step(wide3_step(p->path.start, travel, straight), normal, c->hit.depth)};
    wide per_second = wide_keep(wide_less(zero, p->time), wide_div(wide_set(1), p->time));
    wide at_first = wide_negate(wide3_dot(velocity, normal)), quickening = wide_negate(wide3_dot(gained, normal));
    made.pull = wide3_scale(gained, per_second);
    made.press = wide_max(wide_mul(quickening, per_second), zero);

    wide descent = wide_negate(wide3_dot(moves ? wide3_sub(travel, c->shift) : travel, normal));
    wide sag = wide_mul(wide_max(quickening, zero), wide_mul(p->time, wide_set(0.5F)));
    wide fraction = fraction_on_arc(straight, descent, sag);
    wide rounding = wide_mul(rough_length(velocity), wide_set(1e-5F));
    if (moves) rounding = wide_mul_add(rough_length(c->velocity), wide_set(1e-3F), rounding);
    wide slowest = wide_mul_add(made.press, wide_set(settling_seconds), rounding);
    made.strikes = wide_less(slowest, wide_mul_add(quickening, fraction, at_first));

    /* At rest, the arc would only magnify the rounding of its height. */
    fraction = wide_select(made.strikes, fraction, straight);
    made.velocity = wide3_step(velocity, gained, fraction);
    made.approach = wide_mul_add(quickening, fraction, at_first);
    made.left = wide_mul(p->time, wide_sub(wide_set(1), fraction));
    made.delay = wide_sub(fraction, straight);
    return made;
}

/* How it goes on from there, relative to the surface. */
typedef struct {
    wide3 velocity, end_velocity, travel;
    wide braking;
} departure;

WIDE_INLINE departure depart(const packet *p, const arrival *a, wide3 relative_travel) {
    const wide_contact *c = &p->next;
    wide one = wide_set(1), half_left = wide_mul(a->left, wide_set(0.5F)), rebound = wide_mul(a->approach, c->bounce);
    wide3 normal = c->hit.normal, sideways = along_surface(relative_travel, normal);
    wide_int bounces = wide_and(a->strikes, wide_less(wide_mul(a->press, wide_set(settling_seconds)), rebound));

    wide3 sliding = wide3_scale(along_surface(a->velocity, normal), wide_sub(one, wide_keep(a->strikes, c->friction)));
    wide3 pull = wide3_select(bounces, a->pull, along_surface(a->pull, normal));
    departure made = {wide3_step(sliding, normal, wide_keep(bounces, rebound))};
    made.end_velocity = wide3_step(made.velocity, pull, a->left);
    made.travel = wide3_select(a->strikes, wide3_scale(wide3_step(made.velocity, pull, half_left), a->left),
                               wide3_scale(sideways, wide_sub(one, c->hit.fraction)));

    /* Friction brakes what has settled, by a share of the speed that the surface bears, and its spin in proportion. */
    wide borne =
        wide_mul_add(a->press, a->left, wide_select(a->strikes, wide_set(0), wide_max(a->approach, wide_set(0))));
    wide loss = wide_mul(c->friction, borne), speed = wide3_length(made.end_velocity);
    wide kept = wide_select(bounces, one, share_left(speed, loss));
    wide gone = wide_select(bounces, one, share_left(wide3_length(made.travel), wide_mul(loss, half_left)));
    made.end_velocity = wide3_scale(made.end_velocity, kept);
    made.travel = wide3_step(wide3_scale(made.travel, gone), sideways, a->delay);
    wide_int has_stopped = wide_at_most(wide_mul(speed, kept), wide_mul(a->press, wide_set(stopping_seconds)));
    made.braking = wide_select(wide_and_not(has_stopped, bounces), one, wide_sub(one, kept));
    return made;
}

WIDE_INLINE void answer(const collision *all, packet *p, bool is_last, bool moves) {
    const wide_contact *c = &p->next;
    wide3 normal = c->hit.normal, travel = wide3_sub(p->path.end, p->path.start);
    arrival a = arrive(p, travel, moves);
    departure d = depart(p, &a, moves ? wide3_step(travel, c->velocity, wide_negate(p->time)) : travel);
    if (moves) {
        /* Even a surface that gives no speed takes the particle with it, along its normal. */
        wide rest = wide_sub(wide_set(1), c->hit.fraction);
        p->shift_left = wide3_scale(c->shift, rest);
        d.travel = wide3_step(d.travel, normal, wide_mul(wide3_dot(c->shift, normal), rest));
        d.travel = wide3_step(d.travel, along_surface(c->velocity, normal), wide_mul(p->time, rest));
        a.velocity = wide3_add(a.velocity, c->velocity);
        d.velocity = wide3_add(d.velocity, c->velocity);
        d.end_velocity = wide3_add(d.end_velocity, c->velocity);
    }

    wide_int touched = c->hit.found, dies = wide_and(touched, c->kills), stops = is_last ? touched : dies;
    if (all->m->contacts || all->settings->kills) {
        wide age = wide_max(wide_sub(gather_age(all, p), a.left), wide_set(0));
        unsigned heard = wide_bits(wide_or(wide_and(touched, a.strikes), dies));
        if (all->m->contacts) report_contacts(all->m, p, heard, age, a.point, a.velocity);
        p->life = wide_select(dies, wide_min(age, p->life), p->life);
    }
    wide3 end = wide3_add(a.point, d.travel);
    if (wide_bits(stops)) {
        end = wide3_select(stops, a.point, end);
        if (moves) end = wide3_select(wide_and_not(stops, dies), wide3_add(a.point, p->shift_left), end);
        d.end_velocity = wide3_select(stops, wide3_select(dies, a.velocity, d.velocity), d.end_velocity);
    }
    p->path.end = wide3_select(touched, end, p->path.end);
    p->end_velocity = wide3_select(touched, d.end_velocity, p->end_velocity);
    p->braking = wide_max(wide_keep(touched, d.braking), p->braking);

    p->path.start = a.point;
    p->path.up = p->path.has_touched ? wide3_add(p->path.up, normal) : normal;
    p->path.has_touched = true;
    p->velocity = d.velocity;
    p->time = a.left;
    p->last = c->collider;
    p->moving = wide_and_not(touched, stops);
}

void mote_answer_contact(const collision *all, packet *p, bool is_last) {
    if (all->settings->moves) {
        answer(all, p, is_last, true);
    } else {
        answer(all, p, is_last, false);
    }
}
