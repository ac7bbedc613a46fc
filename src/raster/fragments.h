/* Fragments are pixels that have their colour, and wait to be blended. They are the general way to the canvas, with
 * fog, linear light and the samples at a mesh's edges. A plain pass needs none of those, and takes blend.c's short way.
 */
#ifndef MOTE_RASTER_FRAGMENTS_H
#define MOTE_RASTER_FRAGMENTS_H

#include "raster/edges.h"

/* No channel of the canvas is below this. A colour that decayed to a denormal would be very slow on some machines. */
#define DARKEST 1e-20F

/* Nor is linear light above this, so that sums of it stay finite. */
#define MOST_LIGHT 1e30F

enum { MOST_FRAGMENTS = 384 };

typedef struct {
    /* How the pass is blended. */
    canvas *target;
    edge_samples *edges; /* NULL unless it must be blended by sample */
    mote_blend blend;
    bool has_samples; /* else each fragment covers its whole pixel */
    bool blends_alpha, is_linear, tests_depth;
    float softness;      /* or 0 */
    float most;          /* that a fragment's red, green and blue can be */
    const mote_fog *fog; /* or NULL */
    wide fog_color[3];   /* in the picture's encoding */

    /* A run is up to WIDTH neighbouring pixels. Runs may lie end to end in the arrays. */
    struct fragment_run {
        float *pixels; /* in the canvas's red channel */
        int first, count;
    } runs[PAGE];
    int run_count;
    float colors[4][MOST_FRAGMENTS + OVERHANG]; /* premultiplied, with the coverage */
    float depths[MOST_FRAGMENTS + OVERHANG];
    int32_t samples[MOST_FRAGMENTS + OVERHANG]; /* a bit for each that is covered */
} fragments;

void WIDE_NAME(mote_fragments_begin)(fragments *self, const easel *at, const pass *batch);

/* Blends the runs in order, and forgets them. */
void WIDE_NAME(mote_fragments_blend)(fragments *self);

static inline bool needs_depth(const fragments *self) {
    return self->tests_depth || self->fog;
}

WIDE_INLINE wide within_one(wide x) {
    return wide_clamp(x, wide_set(0), wide_set(1));
}

/* The share of a pixel that the depth of the canvas leaves. */
WIDE_INLINE wide depth_share(const fragments *self, const float *pixels, wide depth) {
    wide scene = wide_load(pixels + DEPTH_OFFSET);
    if (self->softness == 0) return wide_keep(wide_at_most(depth, scene), wide_set(1));
    return within_one(wide_div(wide_sub(scene, depth), wide_set(self->softness)));
}

WIDE_INLINE wide fog_share(const mote_fog *fog, wide depth) {
    if (fog->density > 0) {
        wide thickness = wide_mul(depth, wide_set(fog->density));
        return within_one(wide_sub(wide_set(1), wide_exp(wide_negate(wide_mul(thickness, thickness)))));
    }
    wide beyond = wide_sub(depth, wide_set(fog->near_depth));
    return within_one(wide_div(beyond, wide_set(fog->far_depth - fog->near_depth)));
}

WIDE_INLINE void add_fog(const fragments *self, wide depth, wide color[4]) {
    wide share = fog_share(self->fog, depth), rest = wide_sub(wide_set(1), share);
    bool tints = self->blend == MOTE_BLEND_ALPHA || self->blend == MOTE_BLEND_OPAQUE;
    wide tint = tints ? wide_mul(share, color[3]) : wide_set(0);
    for (int i = 0; i < 3; i++) color[i] = wide_mul_add(color[i], rest, wide_mul(self->fog_color[i], tint));
    if (!tints) color[3] = wide_mul(color[3], rest);
}

/* Sets the colours from lane `at` on, whose depths are there already. `color` is premultiplied, and has its intensity.
 * If the blend is opaque, `coverage` is 0 or 1. */
WIDE_INLINE void put_fragments(fragments *self, int at, wide color[4], wide coverage) {
    wide most = wide_set(self->most);
    for (int i = 0; i < 3; i++) color[i] = wide_min(color[i], most);
    if (self->blend == MOTE_BLEND_OPAQUE) {
        wide inverse = wide_div(wide_set(1), color[3]);
        for (int i = 0; i < 3; i++) color[i] = wide_clamp(wide_mul(color[i], inverse), wide_set(0), most);
        coverage = wide_keep(wide_less(wide_set(0), color[3]), coverage);
        color[3] = wide_set(1);
    }
    if (self->fog) add_fog(self, wide_load(self->depths + at), color);
    for (int i = 0; i < 4; i++) wide_store(self->colors[i] + at, wide_mul(color[i], coverage));
}

/* By the formulas of mote_blend. A source of 0 leaves the canvas exactly as it was in every blend, which is how the
 * lanes outside a shape are masked. */
WIDE_INLINE void blend_channel(float *to, mote_blend blend, wide source, wide alpha, wide most) {
    wide one = wide_set(1), darkest = wide_set(DARKEST), behind = wide_load(to), result;
    switch (blend) {
    case MOTE_BLEND_ADD: result = wide_add(behind, source); break;
    case MOTE_BLEND_SCREEN: result = wide_mul_add(behind, wide_sub(one, source), source); break;
    case MOTE_BLEND_MULTIPLY:
        result = wide_max(wide_mul(behind, wide_add(source, wide_sub(one, alpha))), darkest);
        break;
    default: result = wide_max(wide_mul_add(behind, wide_sub(one, alpha), source), darkest); break;
    }
    wide_store(to, wide_min(result, most));
}

#endif
