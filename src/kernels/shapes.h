/* Where a moving ball first meets a plane, a sphere or a box. All three are solid: a ball that is already inside one,
 * and is going deeper, meets it at once and is put out on its surface. */
#ifndef MOTE_KERNELS_SHAPES_H
#define MOTE_KERNELS_SHAPES_H

#include "kernels/common.h"
#include "program/calls.h"

typedef struct {
    wide3 start, travel;
    wide radius;
} wide_path;

typedef struct {
    wide_int found;
    wide fraction; /* of the travel */
    wide3 normal;
    wide depth; /* how far inside it started */
} wide_hit;

/* A collider's arguments. */
typedef struct {
    stream of[COLLIDER_ARGUMENTS];
} collider_streams;

WIDE_INLINE wide_hit hit_plane(const collider_streams *plane, size_t i, const wide_path *path) {
    wide zero = wide_set(0);
    wide3 normal = wide3_read(plane->of + COLLIDER_AXES, i);
    wide3 offset = wide3_sub(path->start, wide3_read(plane->of + COLLIDER_CENTER, i));
    wide height = wide_sub(wide3_dot(offset, normal), path->radius);
    wide descent = wide_negate(wide3_dot(path->travel, normal));
    return (wide_hit){wide_and(wide_less(zero, descent), wide_at_most(height, descent)),
                      wide_max(wide_div(height, descent), zero), normal, wide_max(wide_negate(height), zero)};
}

WIDE_INLINE wide_hit hit_sphere(const collider_streams *sphere, size_t i, const wide_path *path) {
    wide zero = wide_set(0), reach = wide_add(wide_read(sphere->of[COLLIDER_EXTENT], i), path->radius);
    wide3 offset = wide3_sub(path->start, wide3_read(sphere->of + COLLIDER_CENTER, i));
    wide closing = wide_negate(wide3_dot(offset, path->travel)), squared = wide3_dot(path->travel, path->travel);
    /* From the nearest point of the line, which keeps its digits when the sphere is small and far. */
    wide nearest = wide_div(closing, squared);
    wide3 miss = wide3_step(offset, path->travel, nearest);
    wide room = wide_sub(wide_mul(reach, reach), wide3_dot(miss, miss));
    wide fraction = wide_max(wide_sub(nearest, wide_sqrt(wide_div(room, squared))), zero);

    wide3 outward = wide3_step(offset, path->travel, fraction);
    wide distance = wide3_length(outward);
    wide_int found = wide_and(wide_and(wide_less(zero, closing), wide_less(zero, room)),
                              wide_and(wide_at_most(fraction, wide_set(1)), wide_less(zero, distance)));
    return (wide_hit){found, fraction, wide3_scale(outward, wide_div(wide_set(1), distance)),
                      wide_max(wide_sub(reach, distance), zero)};
}

/* The box grows by the ball's radius, and keeps its sharp edges. */
WIDE_INLINE wide_hit hit_box(const collider_streams *box, size_t i, const wide_path *path) {
    wide zero = wide_set(0), one = wide_set(1), far = wide_set(FLT_MAX);
    wide3 offset = wide3_sub(path->start, wide3_read(box->of + COLLIDER_CENTER, i));
    wide3 entry_normal = offset, nearest_normal = offset;
    wide enters = wide_negate(far), leaves = far, depth = far;
    for (size_t k = 0; k < 3; k++) {
        wide3 axis = wide3_read(box->of + COLLIDER_AXES + 3 * k, i);
        wide at = wide3_dot(offset, axis), moves = wide3_dot(path->travel, axis);
        /* Never thinner than rounding, or a ball resting on it could find itself on the other side. */
        wide scale = wide_add(wide3_length(path->start), wide3_length(offset));
        wide half = wide_max(wide_add(wide_read(box->of[COLLIDER_EXTENT + k], i), path->radius),
                             wide_mul_add(scale, wide_set(1e-6F), wide_set(1e-12F)));
        wide facing = wide_select(wide_less(moves, zero), one, wide_negate(one));
        wide speed = wide_max(wide_abs(moves), wide_set(1e-30F)), ahead = wide_mul(at, facing);
        wide from = wide_div(wide_sub(ahead, half), speed);
        entry_normal = wide3_select(wide_less(enters, from), wide3_scale(axis, facing), entry_normal);
        enters = wide_max(from, enters);
        leaves = wide_min(wide_div(wide_add(ahead, half), speed), leaves);

        wide inside = wide_sub(half, wide_abs(at)), side = wide_select(wide_less(at, zero), wide_negate(one), one);
        nearest_normal = wide3_select(wide_less(inside, depth), wide3_scale(axis, side), nearest_normal);
        depth = wide_min(inside, depth);
    }
    wide_int within = wide_at_most(zero, depth);
    wide_int strikes =
        wide_and(wide_and(wide_at_most(zero, enters), wide_at_most(enters, one)), wide_at_most(enters, leaves));
    wide_int sinks = wide_less(wide3_dot(path->travel, nearest_normal), zero);
    return (wide_hit){wide_int_select(within, sinks, strikes), wide_max(enters, zero),
                      wide3_select(within, nearest_normal, entry_normal), wide_max(depth, zero)};
}

#endif
