/* The queue of pixels that wait to be painted.
 *
 * Patches and triangles cut their rows into runs of WIDTH pixels, and queue them. A full queue is sampled, and then
 * blended in order. One loop that did all three would wait on each run's long chain of results; three short ones let
 * the processor work on many runs at once, even when they belong to different specks. */
#ifndef MOTE_RASTER_BRUSH_H
#define MOTE_RASTER_BRUSH_H

#include "raster/fragments.h"
#include "raster/texels.h"

enum { QUEUE_RUNS = 48, QUEUE_COLORS = 64 };

static_assert(QUEUE_RUNS * WIDTH <= MOST_FRAGMENTS, "a whole queue becomes fragments at once");

/* What one pass is painted with and on, and its queue. */
typedef struct {
    canvas *target;
    const lens *view;
    const mote_material *material;
    const sheet *texture;
    float brightest; /* that a colour can be */
    bool in_color;   /* else the texture is white, and only the alpha of `texels` is filled */
    bool cross_fades;
    bool trims;       /* nothing shows outside the hull of the texture */
    bool has_weights; /* its quads' weights matter, and each colour has one after its alpha */
    bool smooths;

    /* A plain pass is blended straight from the queue. Any other goes through `out`. */
    bool is_plain;
    fragments *out;
    struct shading *shader; /* for a pass with a shader, this takes the place of the queue */

    int count;
    struct {
        float *pixels;     /* in the canvas's red channel */
        const wide *color; /* over SAMPLE_ONE */
    } runs[QUEUE_RUNS];
    wide coverage[QUEUE_RUNS]; /* 0 outside the shape */
    tap taps[QUEUE_RUNS];
    wide depths[QUEUE_RUNS];
    wide_int samples[QUEUE_RUNS]; /* if it smooths */
    struct fade {
        int32_t offset;
        float share;
    } fades[QUEUE_RUNS]; /* to the next cell, so many texels on */
    wide texels[4][QUEUE_RUNS];

    /* A ring with more room than the runs can use. One colour serves a whole patch. */
    wide colors[QUEUE_COLORS][5];
    unsigned next_color;
} brush;

/* The next free colour. Whoever queues a run with it moves `next_color` on, once done with it. */
WIDE_INLINE wide *brush_color(brush *tool) {
    return tool->colors[tool->next_color % QUEUE_COLORS];
}

/* How much of a pixel at `t`, a u or a v, lies inside a side that is `pixels` long. */
WIDE_INLINE wide edge_coverage(wide t, wide pixels) {
    wide inset = wide_min(t, wide_sub(wide_set(1), t));
    return wide_clamp(wide_mul_add(inset, pixels, wide_set(0.5F)), wide_set(0), wide_set(1));
}

/* Gives a run its depth, and returns the share of its coverage that this leaves. An opaque run is tested again when it
 * is blended, since those before it in the queue have yet to write theirs. Fragments are tested only then. */
WIDE_INLINE wide queue_depth(brush *tool, int run, const float *pixels, wide depth) {
    tool->depths[run] = depth;
    return tool->is_plain ? depth_share(tool->out, pixels, depth) : wide_set(1);
}

/* The way from the first cell of a pair to the second. */
WIDE_INLINE struct fade fade_of(const brush *tool, const cell_pairs *pairs, int lane) {
    int32_t cells = int_lane_of(&pairs->cells[1], lane) - int_lane_of(&pairs->cells[0], lane);
    return (struct fade){cells * tool->texture->cell_stride, lane_of(&pairs->fade, lane)};
}

void WIDE_NAME(mote_brush_sample)(brush *tool);
void WIDE_NAME(mote_brush_blend)(brush *tool);
void WIDE_NAME(mote_brush_compose)(brush *tool);

WIDE_INLINE void brush_flush(brush *tool) {
    WIDE_NAME(mote_brush_sample)(tool);
    tool->is_plain ? WIDE_NAME(mote_brush_blend)(tool) : WIDE_NAME(mote_brush_compose)(tool);
    tool->count = 0;
}

#endif
