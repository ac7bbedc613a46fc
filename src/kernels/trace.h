/* Where paths first meet a terrain, or any body of the world's scene. */
#ifndef MOTE_KERNELS_TRACE_H
#define MOTE_KERNELS_TRACE_H

#include "kernels/grid.h"
#include "kernels/shapes.h"
#include "scene/scene.h"

#define mote_aim_probe WIDE_NAME(mote_aim_probe)
#define mote_body_stance WIDE_NAME(mote_body_stance)
#define mote_stance_of WIDE_NAME(mote_stance_of)
#define mote_trace_heights WIDE_NAME(mote_trace_heights)
#define mote_trace_scene WIDE_NAME(mote_trace_scene)
#define mote_trace_triangles WIDE_NAME(mote_trace_triangles)

/* How a terrain stands. The pose's extents are what its coordinates are multiplied by. */
typedef struct {
    wide_pose pose;
    wide3 inverse; /* of the extents */
    wide reach;    /* bounds the coordinates of its surface, which decide how they round */
    bool is_turned;
} stance;

/* A vector of paths, moved and turned into a terrain's frame, but not scaled: a ball is still round. */
typedef struct {
    wide3 start, end;
    wide3 low, high; /* a box round all that the ball passes through, in the terrain's own coordinates */
    wide3 scale;
    wide radius; /* with the skin */
    wide skin;   /* a terrain is thin, so a particle is kept this far off it, which is more than any rounding */
    wide_int wanted;
    wide_hit hit;

    /* Unless this is NULL, a short path that ends just under a height map is given no hit. How far its end must rise is
     * added here instead, along `up`. */
    wide3 *lift;
    wide3 up;
} probe;

/* A path, and the earliest that it has been found to hit. */
typedef struct {
    const wide_path *path;
    wide3 *lift;  /* as a probe's */
    bool has_hit; /* in any lane; until then, `hit` is not set */
    wide share;   /* of a body's move that happens while the path is travelled */
    wide_int wanted;
    wide_hit hit;
} ray;

WIDE_INLINE wide_hit no_hit(void) {
    wide zero = wide_set(0);
    return (wide_hit){wide_int_set(0), zero, {zero, zero, zero}, zero};
}

WIDE_INLINE wide3 wide3_mul(wide3 a, wide3 b) {
    return (wide3){wide_mul(a.x, b.x), wide_mul(a.y, b.y), wide_mul(a.z, b.z)};
}

WIDE_INLINE wide3 turn_into(const wide_pose *frame, wide3 v) {
    return (wide3){wide3_dot(v, frame->axes[0]), wide3_dot(v, frame->axes[1]), wide3_dot(v, frame->axes[2])};
}

WIDE_INLINE wide3 turn_out_of(const wide_pose *frame, wide3 v) {
    return wide3_step(wide3_step(wide3_scale(frame->axes[0], v.x), frame->axes[1], v.y), frame->axes[2], v.z);
}

WIDE_INLINE grid_layer heights_of(const terrain *of) {
    return (grid_layer){of->words, of->sides[0], of->sides[1], of->row_words};
}

/* A height map is gentle if its slope nowhere changes by more than an eighth from one cell to the next. It then has no
 * ridge for a path of GENTLE_CELLS to pass through. `steepness` turns a rise between two heights into a slope. */
enum { GENTLE_CELLS = 2 };

WIDE_INLINE wide_int is_gentle(const terrain *of, const wide steepness[2]) {
    return wide_at_most(wide_mul(wide_max(steepness[0], steepness[1]), wide_set(of->bend)), wide_set(0.125F));
}

/* The cell of the roof that covers a square which is `span` wide from a corner. These are in cells of the roof's finest
 * level: see scene/terrain.h. Lanes that are not wanted all get one cell, which spares the cache. */
WIDE_INLINE wide_int roof_cell(const terrain *of, wide left, wide back, wide span, wide_int wanted) {
    wide finest = wide_set((float)of->roof_side), last = wide_set((float)of->roof_side - 1), zero = wide_set(0);
    wide side = finest, column = wide_clamp(left, zero, last), row = wide_clamp(back, zero, last);
    if (wide_bits(wide_and(wanted, wide_at_most(wide_set(1), span)))) {
        /* One over the least power of two that is above the span, made from a float's exponent. */
        wide_int exponent =
            wide_and(wide_as_bits(wide_clamp(wide_add(span, span), wide_set(1), finest)), wide_int_set(0x7f800000));
        wide shrink = wide_from_bits(wide_int_sub(wide_int_set(0x7f000000), exponent));
        side = wide_mul(side, shrink), column = wide_mul(column, shrink), row = wide_mul(row, shrink);
    }
    wide first = wide_mul(wide_add(side, wide_floor(row)), wide_add(side, wide_set(ROOF_PADDING)));
    return wide_and(wanted, wide_int_add(wide_truncate(first), wide_truncate(column)));
}

/* A height that nothing in those cells reaches above. */
WIDE_INLINE wide roof_at(const terrain *of, const wide_int *cells) {
    return wide_from_bits(wide_fetch(of->words + of->roof, cells));
}

WIDE_INLINE wide_int is_under_roof(const terrain *of, const probe *p) {
    wide across = wide_set(of->roof_density[0]), deep = wide_set(of->roof_density[2]);
    wide left = wide_mul(wide_sub(p->low.x, wide_set(of->low[0])), across),
         back = wide_mul(wide_sub(p->low.z, wide_set(of->low[2])), deep);
    wide span =
        wide_max(wide_mul(wide_sub(p->high.x, p->low.x), across), wide_mul(wide_sub(p->high.z, p->low.z), deep));
    wide_int cells = roof_cell(of, left, back, span, p->wanted);
    return wide_at_most(p->low.y, roof_at(of, &cells));
}

/* Narrows `wanted` to the paths whose boxes reach the terrain's along one axis. */
WIDE_INLINE void span_axis(const terrain *of, int axis, wide from, wide to, wide inverse, probe *p, wide *low,
                           wide *high) {
    *low = wide_mul(wide_sub(wide_min(from, to), p->radius), inverse);
    *high = wide_mul(wide_add(wide_max(from, to), p->radius), inverse);
    p->wanted = wide_and(p->wanted, wide_and(wide_at_most(*low, wide_set(of->high[axis])),
                                             wide_at_most(wide_set(of->low[axis]), *high)));
}

WIDE_INLINE wide skin_at(const stance *at, wide3 point) {
    return wide_mul_add(wide_add(rough_length(point), at->reach), wide_set(1e-6F), wide_set(1e-5F));
}

/* Returns the lanes of `wanted` that may hit. Unless that is none, it has filled the probe's path. */
WIDE_INLINE unsigned aim_probe(const terrain *of, const stance *at, const wide_path *path, wide_int wanted, probe *p) {
    p->start = wide3_sub(path->start, at->pose.center), p->end = wide3_sub(path->end, at->pose.center);
    if (at->is_turned) p->start = turn_into(&at->pose, p->start), p->end = turn_into(&at->pose, p->end);
    p->skin = skin_at(at, path->start);
    p->radius = wide_add(path->radius, p->skin);
    p->wanted = wanted;
    span_axis(of, 1, p->start.y, p->end.y, at->inverse.y, p, &p->low.y, &p->high.y);
    if (!wide_bits(p->wanted)) return 0;
    span_axis(of, 0, p->start.x, p->end.x, at->inverse.x, p, &p->low.x, &p->high.x);
    span_axis(of, 2, p->start.z, p->end.z, at->inverse.z, p, &p->low.z, &p->high.z);
    if (!path->has_touched) p->wanted = wide_and(p->wanted, is_under_roof(of, p));
    return wide_bits(p->wanted);
}

/* trace.c: the same, and it readies the rest of the probe to be traced. */
unsigned mote_aim_probe(const terrain *of, const stance *at, const wide_path *path, wide_int wanted, probe *p);
void mote_stance_of(const terrain *of, const wide_pose *pose, stance *made);
void mote_body_stance(const body *of, stance *made);

/* trace.c: finds the hits of up to a page of rays. With `is_overhead`, each ray goes straight up from its start, and
 * only `found` is of use. */
void mote_trace_scene(const world_scene *scene, ray *rays, size_t count, bool is_overhead);

/* heights.c and triangles.c: each fills the hits of up to a page of probes, in the terrain's frame. */
void mote_trace_heights(const terrain *of, probe *probes, size_t count, bool is_overhead);
void mote_trace_triangles(const terrain *of, probe *probes, size_t count, bool is_overhead);

static inline void trace_terrain(const terrain *of, probe *probes, size_t count, bool is_overhead) {
    if (of->triangle_count) {
        mote_trace_triangles(of, probes, count, is_overhead);
    } else {
        mote_trace_heights(of, probes, count, is_overhead);
    }
}

#endif
