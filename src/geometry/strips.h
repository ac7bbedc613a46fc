/* Widening the pieces of trails and ribbons, which face the camera unless they are blades. */
#ifndef MOTE_GEOMETRY_STRIPS_H
#define MOTE_GEOMETRY_STRIPS_H

#include "geometry/cards.h"

#define MOST_REPEATS 65536.0F

typedef struct {
    wide at[CORNER_VALUES];
} wide_corner;

/* A unit vector across a piece, in the scene; or 0 where there is no piece, or it points at the camera. */
typedef struct {
    wide along[3];
    wide_int exists;
} strip_normal;

WIDE_INLINE wide_int link_is(const record_lanes *points, mote_strip_link link) {
    return wide_equal(low_half(read_word(points, offsetof(mote_strip_point, link))), wide_set((float)link));
}

static inline strip_normal piece_normal(const record_lanes *from, const record_lanes *to) {
    const lens *view = from->source->view;
    wide head[3], tail[3], run[3], ray[3];
    read_vector(from, offsetof(mote_strip_point, position), head);
    read_vector(to, offsetof(mote_strip_point, position), tail);
    for (int i = 0; i < 3; i++) {
        run[i] = wide_sub(head[i], tail[i]);
        ray[i] = view->parallel ? wide_set(view->rows[2][i]) : wide_sub(head[i], wide_set(view->origin[i]));
    }
    strip_normal normal;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3, last = (i + 2) % 3;
        normal.along[i] = wide_sub(wide_mul(run[next], ray[last]), wide_mul(run[last], ray[next]));
    }
    wide length = wide_sqrt(wide_dot(normal.along, normal.along)), inverse = wide_div(wide_set(1), length);
    normal.exists = wide_and(wide_less(wide_set(1e-15F), length), wide_less(length, wide_set(FLT_MAX)));
    normal.exists = wide_and_not(normal.exists, link_is(from, MOTE_STRIP_END));
    for (int i = 0; i < 3; i++) normal.along[i] = wide_keep(normal.exists, wide_mul(normal.along[i], inverse));
    return normal;
}

/* From a piece's end to its corner, for a half width of 1. Up to a bend of 120 degrees this is the mitre, and the
 * neighbour finds the same one. Beyond that a mitre would spike, so the end turns back toward being square. The corner
 * only ever slides along the piece's edge, so the width holds. */
WIDE_INLINE void join_side(const strip_normal *piece, const strip_normal *neighbour, wide side[3]) {
    wide own[3], other[3], one = wide_set(1);
    for (int i = 0; i < 3; i++) {
        own[i] = wide_select(piece->exists, piece->along[i], neighbour->along[i]);
        other[i] = wide_select(neighbour->exists, neighbour->along[i], own[i]);
    }
    wide cosine = wide_dot(own, other), spread = wide_add(one, cosine);
    wide limited = wide_max(spread, wide_div(wide_sub(one, cosine), wide_set(3)));
    wide square = wide_sub(one, wide_div(spread, limited));
    for (int i = 0; i < 3; i++) side[i] = wide_mul_add(own[i], square, wide_div(wide_add(own[i], other[i]), limited));
}

/* The middle of one end of a piece, and the way from there to the texture's top edge. Both are in the scene. */
typedef struct {
    wide middle[3], reach[3];
} strip_end;

WIDE_INLINE strip_end facing_end(const record_lanes *points, const strip_normal *piece, const strip_normal *neighbour) {
    strip_end made;
    wide half_width = wide_mul(read_number(points, offsetof(mote_strip_point, width)), wide_set(0.5F));
    read_vector(points, offsetof(mote_strip_point, position), made.middle);
    join_side(piece, neighbour, made.reach);
    for (int i = 0; i < 3; i++) made.reach[i] = wide_mul(made.reach[i], half_width);
    return made;
}

/* In the lanes of `blades`, the end is instead given by the records of its two edges. */
static inline void take_blade_end(strip_end *end, wide_int blades, const record_lanes edges[2]) {
    wide top[3], bottom[3];
    read_vector(&edges[0], offsetof(mote_strip_point, position), top);
    read_vector(&edges[1], offsetof(mote_strip_point, position), bottom);
    for (int i = 0; i < 3; i++) {
        wide reach = wide_mul(wide_sub(top[i], bottom[i]), wide_set(0.5F));
        end->middle[i] = wide_select(blades, wide_add(bottom[i], reach), end->middle[i]);
        end->reach[i] = wide_select(blades, reach, end->reach[i]);
    }
}

static inline void strip_end_read(wide_corner corners[2], const record_lanes *points, const strip_end *own, float end) {
    const lens *view = points->source->view;
    wide place[3], side[3], pixels[2], zero = wide_set(0), half = wide_set(0.5F);
    wide last_u = wide_set(points->source->batch->material->repeats ? MOST_REPEATS : 1);
    lens_place(view, own->middle, place);
    lens_direction(view, own->reach, side);
    lens_foreshorten(view, place, side, pixels);
    drawn_sides width;
    sides_make(&width, (wide[]){wide_add(pixels[0], pixels[0]), wide_add(pixels[1], pixels[1])},
               points->source->feathered ? FLT_MAX : 0);

    wide *shared = corners[0].at;
    read_color(points, offsetof(mote_strip_point, color), width.dim, &shared[AT_COLOR]);
    if (points->source->shaded) shared[AT_END] = wide_set(end), shared[AT_DIM] = width.dim;
    shared[AT_U] = wide_clamp(read_number(points, offsetof(mote_strip_point, u)), zero, last_u);
    shared[AT_FEATHER] = zero;
    shared[AT_FEATHER + 1] = width.feather;
    for (int i = 0; i < 2; i++) {
        wide *at = corners[i].at, sign = wide_set(i ? -1 : 1);
        for (int value = AT_U; i && value < CORNER_VALUES; value++) at[value] = shared[value];
        for (int axis = 0; axis < 3; axis++) at[axis] = wide_mul_add(side[axis], sign, place[axis]);
        wide outward = wide_mul(lens_wide_w(view, at[AT_Z]), sign);
        for (int axis = 0; axis < 2; axis++) at[axis] = wide_mul_add(width.push[axis], outward, at[axis]);
        at[AT_V] = wide_sub(half, wide_mul(sign, wide_mul_add(width.feather, half, half)));
    }
}

/* The index that is `step` on, unless that would pass `limit`. A piece from a point to itself has no normal. */
WIDE_INLINE wide_int step_index(wide_int index, int step, int limit) {
    return wide_int_add(index, wide_and_not(wide_int_set(step), wide_int_equal(index, wide_int_set(limit))));
}

/* Gives the corners of the pieces that begin at these points: the texture's top and bottom at the first end, and then
 * at the second. Returns the lanes where a piece is drawn. */
static inline wide_int pieces_read(wide_corner corners[4], const record_source *source, wide_int indices) {
    int last = source->batch->count - 1;
    wide_int next = step_index(indices, 1, last);
    record_lanes points[4] = {records_at(source, step_index(indices, -1, 0)), records_at(source, indices),
                              records_at(source, next), records_at(source, step_index(next, 1, last))};
    strip_normal normals[3];
    for (int i = 0; i < 3; i++) normals[i] = piece_normal(&points[i], &points[i + 1]);
    wide_int blades = link_is(&points[1], MOTE_STRIP_BLADE);
    for (size_t k = 0; k < 2; k++) {
        strip_end end = facing_end(&points[1 + k], &normals[1], &normals[2 * k]);
        if (wide_bits(blades)) take_blade_end(&end, blades, &points[2 * k]);
        strip_end_read(&corners[2 * k], &points[1 + k], &end, (float)k);
    }
    return wide_and_not(wide_or(link_is(&points[1], MOTE_STRIP_DRAWN), blades), wide_int_equal(indices, next));
}

#endif
