/* Sorting items into tiles, and handing the tiles to threads. */
#ifndef MOTE_RASTER_BINS_H
#define MOTE_RASTER_BINS_H

#include "base/memory.h"
#include "raster/easels.h"

/* Working memory, kept from frame to frame. All zero is empty. */
typedef struct {
    ARRAY(tile_box) boxes;   /* one an item */
    ARRAY(uint32_t) cursors; /* for each slice of the items, one a tile: first a count, then a place in `entries` */
    ARRAY(uint32_t) entries; /* items, tile after tile */
    easels easels;
} bins;

/* Draws the whole picture. False, with the image untouched, when the allocator refuses. `options->simd` is resolved. */
bool mote_bins_draw(bins *self, const mote_raster_options *options, const drawing *job);

void mote_bins_free(bins *self, const mote_allocator *allocator);

#endif
