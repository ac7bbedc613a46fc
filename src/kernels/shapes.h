/* Where a moving ball first meets a plane, a sphere or a box. All three are solid: a ball that is already inside one,
 * and is not on its way out, meets it at once and is put out on its surface. */
#ifndef MOTE_KERNELS_SHAPES_H
#define MOTE_KERNELS_SHAPES_H

#include "kernels/common.h"
#include "program/calls.h"

typedef struct {
    wide3 start, end;
    wide radius;
} wide_path;

typedef struct {
    wide_int found;
    wide fraction; /* of the travel */
    wide3 normal;
    wide depth; /* how far inside it started */
} wide_hit;

typedef struct {
    wide3 center, axes[3];
    wide extent[3];
} wide_shape;

WIDE_INLINE wide height_over(const wide_shape *plane, wide3 point, wide radius) {
    return wide_sub(wide3_dot(wide3_sub(point, plane->center), plane->axes[0]), radius);
}

WIDE_INLINE wide_int ends_behind(const wide_shape *plane, const wide_path *path) {
    return wide_at_most(height_over(plane, path->end, path->radius), wide_set(0));
}

static inline wide_hit hit_plane(const wide_shape *plane, const wide_path *path) {
    wide zero = wide_set(0), height = height_over(plane, path->start, path->radius);
    wide descent = wide3_dot(wide3_sub(path->start, path->end), plane->axes[0]);
    wide_int sinks = wide_or(wide_less(zero, descent), wide_and(wide_equal(zero, descent), wide_less(height, zero)));
    return (wide_hit){wide_and(sinks, ends_behind(plane, path)), wide_saturate(wide_div(height, descent)),
                      plane->axes[0], wide_max(wide_negate(height), zero)};
}

static inline wide_hit hit_sphere(const wide_shape *sphere, const wide_path *path) {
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

/* The box grows by the ball's radius, and keeps its sharp edges. */
static inline wide_hit hit_box(const wide_shape *box, const wide_path *path) {
    wide3 travel = wide3_sub(path->end, path->start);
    wide zero = wide_set(0), one = wide_set(1), far = wide_set(FLT_MAX);
    wide3 offset = wide3_sub(path->start, box->center);
    wide3 entry_normal = offset, nearest_normal = offset;
    wide enters = wide_negate(far), leaves = far, depth = far;
    for (size_t k = 0; k < 3; k++) {
        wide3 axis = box->axes[k];
        wide at = wide3_dot(offset, axis), moves = wide3_dot(travel, axis);
        /* Never thinner than rounding, or a ball resting on it could find itself on the other side. */
        wide scale = wide_add(wide3_length(path->start), wide3_length(offset));
        wide half =
            wide_max(wide_add(box->extent[k], path->radius), wide_mul_add(scale, wide_set(1e-6F), wide_set(1e-12F)));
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
    wide rise = wide3_dot(travel, nearest_normal);
    wide_int sinks = wide_or(wide_less(rise, zero), wide_and(wide_equal(rise, zero), wide_less(zero, depth)));
    return (wide_hit){wide_int_select(within, sinks, strikes), wide_max(enters, zero),
                      wide3_select(within, nearest_normal, entry_normal), wide_max(depth, zero)};
}

static inline wide_hit hit_shape(collider_shape kind, const wide_shape *shape, const wide_path *path) {
    return kind == SHAPE_PLANE ? hit_plane(shape, path)
           : kind == SHAPE_BOX ? hit_box(shape, path)
                               : hit_sphere(shape, path);
}

#endif
