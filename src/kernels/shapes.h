/* Where a moving ball first meets a shape that stands still. Each shape of SOLID_SHAPES has two functions:
 *
 * - near_NAME is quick. It holds for every path that can hit, and may for others.
 * - hit_NAME finds the contact. A ball that is already inside, and is not on its way out, meets the shape at once and
 *   is put out on its surface. */
#ifndef MOTE_KERNELS_SHAPES_H
#define MOTE_KERNELS_SHAPES_H

#include "kernels/common.h"
#include "program/calls.h"

typedef struct {
    wide3 start, end;
    wide radius;
    wide3 up;         /* of any length: away from what the ball is pressed against, or has just touched */
    bool has_touched; /* earlier in this step */
} wide_path;

typedef struct {
    wide_int found;
    wide fraction; /* of the travel */
    wide3 normal;
    wide depth; /* how far the surface is from there, along the normal */
} wide_hit;

typedef struct {
    wide3 center, axes[3];
    wide extent[3];
} wide_pose;

/* Takes the other hit where that is the earlier one. Returns those lanes. */
WIDE_INLINE wide_int keep_earlier_hit(wide_hit *kept, const wide_hit *other) {
    wide_int first = wide_and_not(other->found, wide_and(kept->found, wide_at_most(kept->fraction, other->fraction)));
    kept->found = wide_or(kept->found, first);
    kept->fraction = wide_select(first, other->fraction, kept->fraction);
    kept->normal = wide3_select(first, other->normal, kept->normal);
    kept->depth = wide_select(first, other->depth, kept->depth);
    return first;
}

/* From one to 1.74 times a vector's length, with no square root. */
WIDE_INLINE wide rough_length(wide3 v) {
    return wide_add(wide_add(wide_abs(v.x), wide_abs(v.y)), wide_abs(v.z));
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

WIDE_INLINE wide height_over(const wide_pose *plane, wide3 point, wide radius) {
    return wide_sub(wide3_dot(wide3_sub(point, plane->center), plane->axes[0]), radius);
}

static inline wide_int near_plane(const wide_pose *plane, const wide_path *path) {
    return wide_at_most(height_over(plane, path->end, path->radius), wide_set(0));
}

static inline wide_hit hit_plane(const wide_pose *plane, const wide_path *path) {
    wide zero = wide_set(0), height = height_over(plane, path->start, path->radius);
    wide descent = wide3_dot(wide3_sub(path->start, path->end), plane->axes[0]);
    return (wide_hit){wide_at_most(zero, descent), wide_saturate(wide_div(height, descent)), plane->axes[0],
                      wide_max(wide_negate(height), zero)};
}

/* Whether the ball that just holds the path, from its middle, reaches the sphere. */
static inline wide_int near_sphere(const wide_pose *sphere, const wide_path *path) {
    wide3 half = wide3_scale(wide3_sub(path->end, path->start), wide_set(0.5F));
    wide3 offset = wide3_add(wide3_sub(path->start, sphere->center), half);
    wide reach = wide_add(wide_add(sphere->extent[0], path->radius), rough_length(half));
    return wide_at_most(wide3_dot(offset, offset), wide_mul(reach, reach));
}

static inline wide_hit hit_sphere(const wide_pose *sphere, const wide_path *path) {
    wide3 travel = wide3_sub(path->end, path->start);
    wide zero = wide_set(0), reach = wide_add(sphere->extent[0], path->radius);
    wide3 offset = wide3_sub(path->start, sphere->center);
    wide closing = wide_negate(wide3_dot(offset, travel)),
         squared = wide_max(wide3_dot(travel, travel), wide_set(1e-30F));
    /* From the nearest point of the line, which keeps its digits when the sphere is small and far. */
    wide nearest = wide_div(closing, squared);
    wide3 miss = wide3_step(offset, travel, nearest);
    wide room = wide_sub(wide_mul(reach, reach), wide3_dot(miss, miss));
    wide fraction = wide_max(wide_sub(nearest, wide_sqrt(wide_div(room, squared))), zero);

    wide3 outward = wide3_step(offset, travel, fraction);
    wide distance = wide3_length(outward);
    wide_int found = wide_and(wide_and(wide_at_most(zero, closing), wide_less(zero, room)),
                              wide_and(wide_at_most(fraction, wide_set(1)), wide_less(zero, distance)));
    return (wide_hit){found, fraction, wide3_scale(outward, wide_div(wide_set(1), distance)),
                      wide_max(wide_sub(reach, distance), zero)};
}

/* The ball of a capsule that is nearest to a place along its axis. */
WIDE_INLINE wide_pose ball_of_capsule(const wide_pose *capsule, wide along) {
    wide half = wide_sub(capsule->extent[0], capsule->extent[1]);
    wide_pose ball = *capsule;
    ball.center = wide3_step(capsule->center, capsule->axes[0], wide_clamp(along, wide_negate(half), half));
    ball.extent[0] = capsule->extent[1];
    return ball;
}

WIDE_INLINE wide along_capsule(const wide_pose *capsule, const wide_path *path, wide fraction) {
    wide3 point = wide3_step(path->start, wide3_sub(path->end, path->start), fraction);
    return wide3_dot(wide3_sub(point, capsule->center), capsule->axes[0]);
}

static inline wide_int near_capsule(const wide_pose *capsule, const wide_path *path) {
    wide_pose ball = ball_of_capsule(capsule, along_capsule(capsule, path, wide_set(0.5F)));
    return near_sphere(&ball, path);
}

/* Seen along its axis, a capsule is a circle. A path that enters that beyond an end can only meet the ball there. */
static inline wide_hit hit_capsule(const wide_pose *capsule, const wide_path *path) {
    wide_path flat = *path;
    flat.start = wide3_step(path->start, capsule->axes[0], wide_negate(along_capsule(capsule, path, wide_set(0))));
    flat.end = wide3_step(path->end, capsule->axes[0], wide_negate(along_capsule(capsule, path, wide_set(1))));
    wide_pose ball = ball_of_capsule(capsule, wide_set(0));
    wide_hit side = hit_sphere(&ball, &flat);
    wide along = along_capsule(capsule, path, side.fraction);
    ball = ball_of_capsule(capsule, along);
    wide_hit end = hit_sphere(&ball, path);
    wide_int is_beside = wide_less(wide_abs(along), wide_sub(capsule->extent[0], capsule->extent[1]));
    return (wide_hit){wide_int_select(is_beside, side.found, end.found),
                      wide_select(is_beside, side.fraction, end.fraction),
                      wide3_select(is_beside, side.normal, end.normal), wide_select(is_beside, side.depth, end.depth)};
}

/* A box grows by the ball's radius, and keeps its sharp edges. Boxes laid edge to edge must act as one, whatever the
 * rounding. So each is wider by a skin, which seals the cracks, and the face that is hit is chosen for a path that is
 * lifted by a few skins, which carries a sliding ball over the joints. */
enum { SKINS_OF_LIFT = 4 };

WIDE_INLINE wide skin_of_box(const wide_path *path, wide3 offset) {
    return wide_mul_add(wide_add(rough_length(path->start), rough_length(offset)), wide_set(4e-7F), wide_set(1e-12F));
}

static inline wide_int near_box(const wide_pose *box, const wide_path *path) {
    wide3 from = wide3_sub(path->start, box->center), to = wide3_sub(path->end, box->center);
    wide margin = wide_mul_add(skin_of_box(path, from), wide_set(2 * SKINS_OF_LIFT), path->radius);
    wide gap = wide_set(-FLT_MAX);
    for (size_t k = 0; k < 3; k++) {
        wide a = wide3_dot(from, box->axes[k]), b = wide3_dot(to, box->axes[k]);
        gap = wide_max(wide_sub(wide_max(wide_min(a, b), wide_negate(wide_max(a, b))), box->extent[k]), gap);
    }
    return wide_at_most(gap, margin);
}

/* Of the faces that have been offered, the one with the greatest score. */
typedef struct {
    wide score;
    wide3 normal;
    wide distance; /* from the centre */
} box_face;

WIDE_INLINE void offer_face(box_face *best, wide score, wide3 axis, wide side, wide distance) {
    wide_int wins = wide_less(best->score, score);
    wide3 normal = wide3_scale(axis, wide_select(wide_less(side, wide_set(0)), wide_set(-1), wide_set(1)));
    *best = (box_face){wide_select(wins, score, best->score), wide3_select(wins, normal, best->normal),
                       wide_select(wins, distance, best->distance)};
}

static inline wide_hit hit_box(const wide_pose *box, const wide_path *path) {
    wide3 travel = wide3_sub(path->end, path->start), offset = wide3_sub(path->start, box->center);
    wide zero = wide_set(0), skin = skin_of_box(path, offset);
    wide lift = wide_div(wide_mul(skin, wide_set(SKINS_OF_LIFT)), wide_max(wide3_length(path->up), wide_set(1e-15F)));

    /* The face that the lifted path enters by, and those that its two ends are nearest to, or farthest outside of. */
    box_face entry = {wide_set(-FLT_MAX), box->axes[1], zero}, at_start = entry, at_end = entry;
    wide leaves = wide_set(FLT_MAX);
    wide_int starts_inside = wide_int_set(-1), ends_inside = starts_inside;
    for (size_t k = 0; k < 3; k++) {
        wide3 axis = box->axes[k];
        wide half = wide_max(wide_add(box->extent[k], path->radius), skin), outer = wide_add(half, skin);
        wide at = wide3_dot(offset, axis), moves = wide3_dot(travel, axis);
        wide lifted = wide_mul_add(wide3_dot(path->up, axis), lift, at), lifted_end;
        lifted = wide_select(wide_less(wide_mul(lifted, at), zero), at, lifted); /* never through a thin box */
        lifted_end = wide_add(lifted, moves);

        wide speed = wide_max(wide_abs(moves), wide_set(1e-30F));
        wide_int descends = wide_less(moves, zero);
        wide ahead = wide_select(descends, lifted, wide_negate(lifted));
        offer_face(&entry, wide_div(wide_sub(ahead, outer), speed), axis, wide_select(descends, zero, wide_set(-1)),
                   half);
        leaves = wide_min(wide_div(wide_add(ahead, outer), speed), leaves);

        /* On an edge, the top or the bottom is taken before a side. */
        wide outside = wide_sub(wide_abs(lifted), outer);
        offer_face(&at_start, k == 1 ? wide_mul_add(skin, wide_set(SKINS_OF_LIFT), outside) : outside, axis, lifted,
                   half);
        offer_face(&at_end, wide_sub(wide_abs(lifted_end), outer), axis, lifted_end, half);
        starts_inside = wide_and(starts_inside, wide_at_most(outside, zero));
        ends_inside = wide_and(ends_inside, wide_at_most(wide_abs(wide_add(at, moves)), outer));
    }
    wide_int enters =
        wide_and(wide_at_most(zero, entry.score), wide_at_most(entry.score, wide_min(leaves, wide_set(1))));
    /* A ball at rest may sink by less than it was lifted. */
    wide_int sinks = path->has_touched ? wide_int_set(0) : ends_inside;

    wide3 normal = wide3_select(starts_inside, at_start.normal, wide3_select(enters, entry.normal, at_end.normal));
    wide distance = wide_select(starts_inside, at_start.distance, wide_select(enters, entry.distance, at_end.distance));
    wide height = wide_sub(wide3_dot(offset, normal), distance), descent = wide_negate(wide3_dot(travel, normal));
    wide fraction = wide_saturate(wide_div(height, descent));
    return (wide_hit){wide_and(wide_or(wide_or(starts_inside, enters), sinks), wide_at_most(zero, descent)), fraction,
                      normal, wide_sub(wide_mul(descent, fraction), height)};
}

#endif
