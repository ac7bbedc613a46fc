/* Things that a renderer keeps on a GPU, found by key. Those that were used longest ago go when they pass a budget.
 * Inline, so that the optional libraries share it without the core exporting it. */
#ifndef MOTE_BASE_CACHE_H
#define MOTE_BASE_CACHE_H

#include "base/memory.h"

typedef struct {
    uint64_t id;
    unsigned form; /* tells apart things that have one id */
} cache_key;

typedef struct {
    cache_key key;
    size_t cost;
    uint64_t last_used;
    union { /* the owner's */
        unsigned names[2];
        void *objects[2];
    };
} cache_entry;

/* Set the first four members and leave the rest zero. */
typedef struct {
    const mote_allocator *allocator;
    size_t budget;
    void (*release)(const void *user, const cache_entry *entry);
    const void *user;
    ARRAY(cache_entry) entries; /* in order of key */
    size_t cost;
    uint64_t clock; /* counts trims */
} keyed_cache;

/* Where the entry is, or belongs. */
static inline size_t cache_position(const keyed_cache *cache, cache_key key) {
    size_t low = 0, high = cache->entries.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        cache_key other = cache->entries.items[middle].key;
        if (other.id < key.id || (other.id == key.id && other.form < key.form)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Marks it as used. NULL if it is not there. An entry stays in place until one is added or removed. */
static inline cache_entry *cache_find(keyed_cache *cache, cache_key key) {
    size_t at = cache_position(cache, key);
    if (at == cache->entries.count) return NULL;
    cache_entry *entry = &cache->entries.items[at];
    if (entry->key.id != key.id || entry->key.form != key.form) return NULL;
    entry->last_used = cache->clock;
    return entry;
}

/* NULL when memory runs out. */
static inline cache_entry *cache_add(keyed_cache *cache, cache_key key, size_t cost) {
    if (!array_reserve(cache->allocator, &cache->entries, cache->entries.count + 1)) return NULL;
    size_t at = cache_position(cache, key);
    cache_entry entry = {key, cost, cache->clock, .objects = {NULL, NULL}};
    array_insert_reserved(&cache->entries, at, entry);
    cache->cost += cost;
    return &cache->entries.items[at];
}

static inline void cache_remove(keyed_cache *cache, const cache_entry *entry) {
    cache->release(cache->user, entry);
    cache->cost -= entry->cost;
    array_remove(&cache->entries, (size_t)(entry - cache->entries.items));
}

/* Removes what was used longest ago, and not since the last trim, until the rest fits the budget. */
static inline void cache_trim(keyed_cache *cache) {
    while (cache->cost > cache->budget) {
        const cache_entry *oldest = cache->entries.items;
        for (size_t i = 1; i < cache->entries.count; i++) {
            if (cache->entries.items[i].last_used < oldest->last_used) oldest = &cache->entries.items[i];
        }
        if (oldest->last_used == cache->clock) break;
        cache_remove(cache, oldest);
    }
    cache->clock++;
}

static inline void cache_free(keyed_cache *cache) {
    while (cache->entries.count) cache_remove(cache, &cache->entries.items[cache->entries.count - 1]);
    array_free(cache->allocator, &cache->entries);
}

#endif
