/* The steps of painting a tile. Each is compiled for every instruction set, and calls its own set's others. */
#ifndef MOTE_RASTER_PAINT_H
#define MOTE_RASTER_PAINT_H

#include "raster/brush.h"
#include "raster/items.h"

void WIDE_NAME(mote_canvas_load)(canvas *self, const drawing *job);
void WIDE_NAME(mote_canvas_store)(const canvas *self, const drawing *job);

/* Starts to keep depth, if it does not yet. */
void WIDE_NAME(mote_canvas_keep_depth)(canvas *self);

/* A value that varies evenly over each lane's shape, by pixels from the top left of its box. Every pixel's is worked
 * out afresh, never stepped to, so that it does not depend on how many lanes there are. */
typedef struct {
    wide at, across, down;
} planes;

WIDE_INLINE wide plane_at(const planes *self, wide x, wide y) {
    return wide_mul_add(x, self->across, wide_mul_add(y, self->down, self->at));
}

/* WIDTH patches, ready to paint on one canvas. */
typedef struct {
    unsigned shows;
    wide_int corner[2], size[2]; /* of the box, in the canvas */
    planes uv[2], places[2], depth;
    wide side_pixels[2]; /* for the coverage of a feathered side; 0 for a hard one */
    sampled_level level;
    struct {
        wide enter, leave, slope; /* the x at which row 0 comes in and goes out, and how that moves with each row */
    } slabs[HULL_AXES];
} patches;

void WIDE_NAME(mote_prepare_patches)(patches *self, const brush *tool, const placed_items *items,
                                     const cell_pairs *cells);
void WIDE_NAME(mote_paint_patch)(brush *tool, const patches *all, int lane, const wide color[4], struct fade fade);

/* The context of mote_paint_triangle, which serves as a triangle_sink. */
typedef struct {
    brush *tool;
    int32_t cell;
    struct fade fade;
} triangle_style;

void WIDE_NAME(mote_paint_triangle)(void *context, corner polygon[MOST_CORNERS]);

#endif
