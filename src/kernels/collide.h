/* One page's collisions, while they are worked out. */
#ifndef MOTE_KERNELS_COLLIDE_H
#define MOTE_KERNELS_COLLIDE_H

#include "kernels/shapes.h"

#define mote_try_host WIDE_NAME(mote_try_host)

enum { VECTORS = PAGE / WIDTH, NO_COLLIDER = -1 };

/* The earliest contact that each lane has been offered in a round, and what it needs of that collider. */
typedef struct {
    wide_hit hit;
    wide_int collider, kills;
    wide bounce, friction;
    wide3 shift;    /* how far the surface there moves in the time that is left */
    wide3 velocity; /* that the surface gives */
} wide_contact;

/* A vector of particles that may touch something, packed from anywhere on the page, with what is left of their step. */
typedef struct {
    int lanes[WIDTH];  /* on the page; the spare ones repeat the first */
    int blocks[WIDTH]; /* of those lanes, on a mixed page */
    bool is_run;       /* they are WIDTH neighbours */
    wide_path path;
    wide3 velocity, end_velocity;
    wide time, life, braking;
    wide_int moving, last; /* the lanes that may touch again, and the collider that each has just left */
    bool has_contact;
    wide_contact next;
} packet;

typedef struct {
    machine *m;
    const operand *in, *out; /* the call's arguments and results */
    const collision_settings *settings;
    packet *packets, *packets_end;
} collision;

#define EACH_PACKET(p, all) for (packet *p = (all)->packets; (p) < (all)->packets_end; (p)++)

WIDE_INLINE const operand *collider_arguments(const collision *all, int index) {
    return all->in + COLLIDE_ARGUMENTS + (size_t)index * COLLIDER_ARGUMENTS;
}

WIDE_INLINE wide fetch_lanes(const float *numbers, const int *indices) {
#if defined(WIDE_AVX512)
    return wide_from_bits(wide_gather(numbers, wide_int_load(indices)));
#else
    return wide_from_bits(wide_fetch(numbers, (const wide_int *)indices));
#endif
}

/* An operand's numbers for the particles of a packet. */
WIDE_INLINE wide gather(const collision *all, operand from, const packet *p) {
    const float *numbers = machine_array(all->m, from);
    if (operand_varies(from)) return p->is_run ? wide_load(numbers + p->lanes[0]) : fetch_lanes(numbers, p->lanes);
    return all->m->is_mixed ? fetch_lanes(numbers, p->blocks) : wide_set(*numbers);
}

WIDE_INLINE wide3 gather3(const collision *all, const operand from[3], const packet *p) {
    return (wide3){gather(all, from[0], p), gather(all, from[1], p), gather(all, from[2], p)};
}

WIDE_INLINE wide_pose gather_pose(const collision *all, const operand *of, const packet *p) {
    const operand *axes = of + POSE_AXES, *extent = of + POSE_EXTENT;
    return (wide_pose){gather3(all, of + POSE_CENTER, p),
                       {gather3(all, axes, p), gather3(all, axes + 3, p), gather3(all, axes + 6, p)},
                       {gather(all, extent[0], p), gather(all, extent[1], p), gather(all, extent[2], p)}};
}

/* How far a point moves if it is carried, turned and stretched along with a shape from one pose to another. A point on
 * the surface, for a ball of this radius, stays on it. */
static inline wide3 carriage(const wide_pose *from, const wide_pose *to, wide3 point, wide radius) {
    wide3 offset = wide3_sub(point, from->center), shift = wide3_sub(to->center, from->center);
    for (size_t k = 0; k < 3; k++) {
        wide grown = wide_max(wide_add(to->extent[k], radius), wide_set(1e-20F));
        wide least = wide_max(wide_mul(grown, wide_set(1e-3F)), wide_set(1e-20F));
        wide stretch = wide_div(grown, wide_max(wide_add(from->extent[k], radius), least));
        wide3 change = wide3_sub(wide3_scale(to->axes[k], stretch), from->axes[k]);
        shift = wide3_step(shift, change, wide3_dot(offset, from->axes[k]));
    }
    return shift;
}

/* A moving collider is tried where it is at the step's end, against a path whose start it has carried along. */
typedef struct {
    wide_pose start, end;
    wide radius; /* by which its extents grow */
    wide step;
    wide3 shift; /* of the path's start */
} collider_motion;

WIDE_INLINE collider_motion follow_collider(const collision *all, int index, const packet *p, wide radius) {
    const operand *of = collider_arguments(all, index);
    collider_motion made = {gather_pose(all, of + COLLIDER_START_POSE, p), gather_pose(all, of + COLLIDER_POSE, p),
                            radius, gather(all, all->in[COLLIDE_STEP], p)};
    wide share = wide_saturate(wide_div(p->time, made.step));
    made.shift = wide3_scale(carriage(&made.start, &made.end, p->path.start, radius), share);
    return made;
}

/* Keeps a hit in the lanes where it is the first. `motion` is NULL for a collider that cannot move. */
static inline void offer_hit(const collision *all, packet *p, int index, const wide_hit *hit,
                             const collider_motion *motion) {
    const operand *of = collider_arguments(all, index);
    wide_contact made = {*hit, wide_int_set(index), wide_int_set(all->settings->colliders[index].kills ? -1 : 0),
                         gather(all, of[COLLIDER_BOUNCE], p), gather(all, of[COLLIDER_FRICTION], p)};
    if (motion) {
        wide3 start = wide3_add(p->path.start, motion->shift);
        wide3 point = wide3_step(start, wide3_sub(p->path.end, start), hit->fraction);
        wide pace = wide_div(gather(all, of[COLLIDER_HAS_SPEED], p), wide_negate(motion->step));
        made.shift = motion->shift;
        made.velocity = wide3_scale(carriage(&motion->end, &motion->start, point, motion->radius), pace);
    }
    wide_contact *old = &p->next;
    if (!p->has_contact) {
        *old = made;
        p->has_contact = true;
        return;
    }
    wide_int first = wide_and_not(hit->found, wide_and(old->hit.found, wide_at_most(old->hit.fraction, hit->fraction)));
    old->hit =
        (wide_hit){wide_or(old->hit.found, first), wide_select(first, hit->fraction, old->hit.fraction),
                   wide3_select(first, hit->normal, old->hit.normal), wide_select(first, hit->depth, old->hit.depth)};
    old->collider = wide_int_select(first, made.collider, old->collider);
    old->kills = wide_int_select(first, made.kills, old->kills);
    old->bounce = wide_select(first, made.bounce, old->bounce);
    old->friction = wide_select(first, made.friction, old->friction);
    old->shift = wide3_select(first, made.shift, old->shift);
    old->velocity = wide3_select(first, made.velocity, old->velocity);
}

/* host_scene.c: offers each packet its contact with the host's scene. */
void mote_try_host(const collision *all, int index);

#define mote_answer_contact WIDE_NAME(mote_answer_contact)

/* contact.c: takes a packet to its next contact, and sets it off from there, unless that is to be its last. */
void mote_answer_contact(const collision *all, packet *p, bool is_last);

#endif
