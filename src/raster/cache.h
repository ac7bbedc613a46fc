/* The renderer's copies of textures, found by id. */
#ifndef MOTE_RASTER_CACHE_H
#define MOTE_RASTER_CACHE_H

#include "base/memory.h"
#include "raster/sheet.h"

typedef struct {
    uint64_t id;
    uint64_t last_used; /* the number of a frame */
    sheet *copy;
} cache_entry;

/* All zero is empty. */
typedef struct {
    ARRAY(cache_entry) entries; /* in order of id */
    uint64_t frame;
} sheet_cache;

/* The sheet lasts until the end of this frame at least. NULL when the allocator refuses. */
const sheet *mote_cache_get(sheet_cache *cache, const mote_allocator *allocator, const mote_texture *texture);

/* Frees sheets that this frame did not get, the longest unused first, until they take at most `budget` bytes. */
void mote_cache_end_frame(sheet_cache *cache, const mote_allocator *allocator, size_t budget);

void mote_cache_free(sheet_cache *cache, const mote_allocator *allocator);

#endif
