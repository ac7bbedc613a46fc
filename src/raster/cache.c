#include "raster/cache.h"

#include <string.h>

const sheet *mote_cache_get(sheet_cache *cache, const mote_allocator *allocator, const mote_texture *texture) {
    size_t count = cache->sheets.count, low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (cache->sheets.items[middle]->id < texture->id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == count || cache->sheets.items[low]->id != texture->id) {
        if (!array_reserve(allocator, &cache->sheets, count + 1)) return NULL;
        sheet *fresh = mote_sheet_create(allocator, texture);
        if (!fresh) return NULL;
        memmove(&cache->sheets.items[low + 1], &cache->sheets.items[low], (count - low) * sizeof(sheet *));
        cache->sheets.items[low] = fresh;
        cache->sheets.count++;
    }
    cache->sheets.items[low]->last_used = cache->frame;
    return cache->sheets.items[low];
}

void mote_cache_end_frame(sheet_cache *cache, const mote_allocator *allocator, size_t budget) {
    sheet **sheets = cache->sheets.items;
    for (;;) {
        size_t idle_bytes = 0, oldest = 0;
        for (size_t i = 0; i < cache->sheets.count; i++) {
            if (sheets[i]->last_used != cache->frame) idle_bytes += sheets[i]->bytes;
            if (sheets[i]->last_used < sheets[oldest]->last_used) oldest = i;
        }
        if (idle_bytes <= budget) break;
        mote_free(allocator, sheets[oldest]);
        cache->sheets.count--;
        memmove(&sheets[oldest], &sheets[oldest + 1], (cache->sheets.count - oldest) * sizeof(sheet *));
    }
    cache->frame++;
}

void mote_cache_free(sheet_cache *cache, const mote_allocator *allocator) {
    for (size_t i = 0; i < cache->sheets.count; i++) mote_free(allocator, cache->sheets.items[i]);
    mote_free(allocator, cache->sheets.items);
}
