/* The steps of painting a tile. Each is compiled for every instruction set, and calls its own set's others. */
#ifndef MOTE_RASTER_PAINT_H
#define MOTE_RASTER_PAINT_H

#include "base/wide.h"
#include "raster/drawing.h"

/* What an item is painted with, and on. */
typedef struct {
    canvas *target;
    const lens *view;
    const mote_material *material;
    const sheet *texture;
    cell_pair cells;
    bool tests_depth, writes_depth, is_soft;
} brush;

/* A value that varies evenly over a shape, by pixels from the top left of its box. Every pixel's is worked out
 * afresh, never stepped to, so that it does not depend on how many lanes there are. */
typedef struct {
    float at, across, down;
} plane;

WIDE_INLINE wide plane_at(plane self, wide x, wide y) {
    return wide_mul_add(x, wide_set(self.across), wide_mul_add(y, wide_set(self.down), wide_set(self.at)));
}

/* 0, 1, 2 and so on. */
WIDE_INLINE wide lane_numbers(void) {
    static const float numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    return wide_load(numbers);
}

void WIDE_NAME(mote_canvas_load)(canvas *self, const drawing *job);
void WIDE_NAME(mote_canvas_store)(const canvas *self, const drawing *job);

/* Starts to keep depth, if it does not yet. */
void WIDE_NAME(mote_canvas_keep_depth)(canvas *self);

/* See card_is_patch. */
void WIDE_NAME(mote_paint_patch)(const brush *tool, const card *shape, const uint16_t color[4]);

/* A triangle_sink, whose context is a brush. */
void WIDE_NAME(mote_paint_triangle)(void *context, corner polygon[MOST_CORNERS]);

#endif
