/* The queue of pixels that wait to be painted.
 *
 * Patches and triangles cut their rows into runs of WIDTH pixels, and queue them. A full queue is sampled, and then
 * blended in order. One loop that did all three would wait on each run's long chain of results; three short ones let
 * the processor work on many runs at once, even when they belong to different specks. */
#ifndef MOTE_RASTER_BRUSH_H
#define MOTE_RASTER_BRUSH_H

#include "raster/drawing.h"

enum { QUEUE_RUNS = 48, QUEUE_COLORS = 64 };

/* Places within a level are counted in 256ths of a texel, from the first one's centre, as a GPU counts them. */
#define TEXEL_STEPS 256.0F

/* What a sample of 1 comes out as. Colours are divided by it. */
#define SAMPLE_ONE (255 * TEXEL_STEPS)

/* No channel of the canvas is below this. A colour that decayed to a denormal would be very slow on some machines. */
#define DARKEST 1e-20F

/* What one pass is painted with and on, and its queue. */
typedef struct {
    canvas *target;
    const lens *view;
    const mote_material *material;
    const sheet *texture;
    float brightest; /* that a colour can be */
    bool tests_depth, is_soft, cross_fades;

    int count;
    struct {
        float *pixels;     /* in the canvas's red channel */
        const wide *color; /* four */
    } runs[QUEUE_RUNS];
    wide coverage[QUEUE_RUNS];                       /* 0 outside the shape */
    wide_int columns[QUEUE_RUNS], rows[QUEUE_RUNS];  /* places within the level */
    wide_int uppers[QUEUE_RUNS], lowers[QUEUE_RUNS]; /* the texel at or before that place, and the one below it */
    wide depths[QUEUE_RUNS];                         /* for an opaque blend */
    struct fade {
        int32_t offset;
        float share;
    } fades[QUEUE_RUNS];        /* to the next cell, so many texels on */
    wide texels[4][QUEUE_RUNS]; /* a sheet that is not in colour fills only alpha */

    /* A ring with more room than the runs can use. One colour serves a whole patch. */
    wide colors[QUEUE_COLORS][4];
    unsigned next_color;
} brush;

/* A mip level of a cell, for each lane. */
typedef struct {
    wide_int offset, width; /* in texels */
    wide last[2];           /* the place of the last texel */
    wide spans[2];          /* what a u and a v of 1 come to, as places */
} sampled_level;

/* The level whose texels are nearest to a pixel in size, where `density` is the square of how many of level 0's cross
 * a pixel. That is log2(density) / 2, rounded, which the float's exponent gives. */
WIDE_INLINE wide_int choose_level(const brush *tool, wide density) {
    wide most = wide_set(tool->material->nearest ? 1 : (float)(1 << 2 * (tool->texture->levels - 1)));
    wide_int exponent = wide_shift_right(wide_as_bits(wide_clamp(density, wide_set(1), most)), 23);
    return wide_shift_right(wide_int_sub(exponent, wide_int_set(126)), 1);
}

WIDE_INLINE sampled_level level_at(const sheet *texture, wide_int cell, wide_int number) {
    wide shrink = wide_from_bits(wide_shift_left(wide_int_sub(wide_int_set(127), number), 23));
    wide steps = wide_set(TEXEL_STEPS), sides[2] = {wide_set((float)texture->width), wide_set((float)texture->height)};
    sampled_level level;
    for (int i = 0; i < 2; i++) {
        sides[i] = wide_max(wide_from_int(wide_truncate(wide_mul(sides[i], shrink))), wide_set(1));
        level.spans[i] = wide_mul(sides[i], steps);
        level.last[i] = wide_sub(level.spans[i], steps);
    }
    level.offset =
        wide_int_add(wide_int_mul(cell, wide_int_set(texture->cell_stride)), wide_gather(texture->offsets, number));
    level.width = wide_truncate(sides[0]);
    return level;
}

/* The next free colour. Whoever queues a run with it moves `next_color` on, once done with it. */
WIDE_INLINE wide *brush_color(brush *tool) {
    return tool->colors[tool->next_color % QUEUE_COLORS];
}

WIDE_INLINE wide_int texel_place(wide place, wide last, bool nearest) {
    wide_int steps = wide_round(wide_clamp(place, wide_set(0), last));
    return nearest ? wide_and_not(wide_int_add(steps, wide_int_set(128)), wide_int_set(255)) : steps;
}

/* Says where a run samples. Any x and y are safe: they are held to the level. */
WIDE_INLINE void queue_place(brush *tool, int run, const sampled_level *level, wide x, wide y, bool nearest) {
    wide_int column = texel_place(x, level->last[0], nearest), row = texel_place(y, level->last[1], nearest);
    wide_int within = wide_int_add(wide_int_mul(wide_shift_right(row, 8), level->width), wide_shift_right(column, 8));
    tool->columns[run] = column;
    tool->rows[run] = row;
    wide_int upper = wide_int_add(level->offset, within);
    tool->uppers[run] = upper;
    tool->lowers[run] = wide_int_add(upper, level->width);
}

/* How much of a pixel at `t`, a u or a v, lies inside a side that is `pixels` long. */
WIDE_INLINE wide edge_coverage(wide t, wide pixels) {
    wide inset = wide_min(t, wide_sub(wide_set(1), t));
    return wide_clamp(wide_mul_add(inset, pixels, wide_set(0.5F)), wide_set(0), wide_set(1));
}

/* Gives a run its depth, and returns the share of its coverage that this leaves. An opaque run is tested again when it
 * is blended, since those before it in the queue have yet to write theirs. */
WIDE_INLINE wide queue_depth(brush *tool, int run, const float *pixels, wide depth) {
    wide zero = wide_set(0), one = wide_set(1), scene = wide_load(pixels + DEPTH_OFFSET);
    tool->depths[run] = depth;
    if (!tool->is_soft) return wide_keep(wide_at_most(depth, scene), one);
    return wide_clamp(wide_div(wide_sub(scene, depth), wide_set(tool->material->softness)), zero, one);
}

/* The way from the first cell of a pair to the second. */
WIDE_INLINE struct fade fade_of(const brush *tool, const cell_pairs *pairs, int lane) {
    int32_t cells = int_lane_of(&pairs->cells[1], lane) - int_lane_of(&pairs->cells[0], lane);
    return (struct fade){cells * tool->texture->cell_stride, lane_of(&pairs->fade, lane)};
}

void WIDE_NAME(mote_brush_sample)(brush *tool);
void WIDE_NAME(mote_brush_blend)(brush *tool);

WIDE_INLINE void brush_flush(brush *tool) {
    WIDE_NAME(mote_brush_sample)(tool);
    WIDE_NAME(mote_brush_blend)(tool);
    tool->count = 0;
}

#endif
