#include "raster/cache.h"

#include <string.h>

const sheet *mote_cache_get(sheet_cache *cache, const mote_allocator *allocator, const mote_texture *texture) {
    size_t count = cache->entries.count, low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (cache->entries.items[middle].id < texture->id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == count || cache->entries.items[low].id != texture->id) {
        if (!array_reserve(allocator, &cache->entries, count + 1)) return NULL;
        sheet *fresh = mote_sheet_create(allocator, texture);
        if (!fresh) return NULL;
        memmove(&cache->entries.items[low + 1], &cache->entries.items[low], (count - low) * sizeof(cache_entry));
        cache->entries.items[low] = (cache_entry){texture->id, .copy = fresh};
        cache->entries.count++;
    }
    cache->entries.items[low].last_used = cache->frame;
    return cache->entries.items[low].copy;
}

void mote_cache_end_frame(sheet_cache *cache, const mote_allocator *allocator, size_t budget) {
    cache_entry *entries = cache->entries.items;
    for (;;) {
        size_t idle_bytes = 0, oldest = 0;
        for (size_t i = 0; i < cache->entries.count; i++) {
            if (entries[i].last_used != cache->frame) idle_bytes += entries[i].copy->bytes;
            if (entries[i].last_used < entries[oldest].last_used) oldest = i;
        }
        if (idle_bytes <= budget) break;
        mote_free(allocator, entries[oldest].copy);
        cache->entries.count--;
        memmove(&entries[oldest], &entries[oldest + 1], (cache->entries.count - oldest) * sizeof(cache_entry));
    }
    cache->frame++;
}

void mote_cache_free(sheet_cache *cache, const mote_allocator *allocator) {
    for (size_t i = 0; i < cache->entries.count; i++) mote_free(allocator, cache->entries.items[i].copy);
    mote_free(allocator, cache->entries.items);
}
