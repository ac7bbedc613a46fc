/* A texture as the renderer samples it: premultiplied unless it is `as_stored`, with a chain of mip levels for each
 * cell. A level has one more column and row, which repeat its first. Sampling that is clamped gives them no weight. */
#ifndef MOTE_RASTER_SHEET_H
#define MOTE_RASTER_SHEET_H

#include "mote/frame.h"

enum { MOST_LEVELS = 15, HULL_AXES = 4 };

/* What the 32 bits of a texel hold. */
typedef enum {
    SHEET_SOLID, /* nothing that need be read: all of it is opaque white */
    SHEET_MASK,  /* white: its alpha, then the alphas to its right, below it, and below to the right */
    SHEET_GREY,  /* opaque and grey: its brightness, and then its neighbours', likewise */
    SHEET_COLOR  /* red, green, blue and alpha */
} sheet_format;

/* An octagon outside which one level of a cell samples as clear: bounds of u, v, u + v and u - v. */
typedef struct {
    float bounds[HULL_AXES][2]; /* the lowest and the highest */
} hull;

typedef struct {
    size_t bytes;
    sheet_format format;
    int width, height; /* of a cell; each level halves them, rounding down, as far as 1 */
    int cells, levels;
    int32_t offsets[MOST_LEVELS]; /* of each level within a cell, in texels */
    int32_t cell_stride;          /* in texels */
    uint32_t *texels;
    hull *hulls; /* all of the first cell's levels, then the next's */
} sheet;

/* One block, for mote_free. NULL when the allocator refuses. */
sheet *mote_sheet_create(const mote_allocator *allocator, const mote_texture *texture);

#endif
