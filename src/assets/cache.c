#include "assets/cache.h"

#include "base/error.h"
#include "base/hash.h"

/* A binary tree that branches on successive bits of a hash, so it is shallow without ever being balanced. */
typedef struct entry {
    struct entry *children[2];
    uint64_t hash;
    size_t size;
    const char *key;
    const void *asset;
} entry;

struct mote_asset_cache {
    mote_arena arena;
    entry *roots[ASSET_KINDS];
};

static entry **find_link(entry **link, uint64_t hash, const void *key, size_t size) {
    for (uint64_t bits = hash; *link; bits >>= 1) {
        if ((*link)->hash == hash && (*link)->size == size && memcmp((*link)->key, key, size) == 0) break;
        link = &(*link)->children[bits & 1];
    }
    return link;
}

static entry *find_or_add(struct mote_asset_cache *cache, mote_asset_kind kind, const void *key, size_t size) {
    uint64_t hash = hash_bytes(0, key, size);
    entry **link = find_link(&cache->roots[kind], hash, key, size);
    if (*link) return *link;
    const char *copy = mote_arena_string(&cache->arena, key, size);
    *link = copy ? mote_arena_take(&cache->arena, 1, sizeof(entry)) : NULL;
    if (*link) **link = (entry){.hash = hash, .size = size, .key = copy};
    return *link;
}

const void **mote_assets_slot(mote_assets *assets, mote_asset_kind kind, const void *key, size_t size,
                              mote_error *error) {
    if (!assets->cache) {
        assets->cache = mote_allocate_zeroed(&assets->options->allocator, 1, sizeof *assets->cache);
        if (assets->cache) assets->cache->arena.allocator = assets->options->allocator;
    }
    entry *found = assets->cache ? find_or_add(assets->cache, kind, key, size) : NULL;
    if (!found) mote_fail_memory(error);
    return found ? &found->asset : NULL;
}

void mote_assets_finish(mote_assets *assets) {
    if (assets->cache) mote_arena_free(&assets->cache->arena);
    mote_free(&assets->options->allocator, assets->cache);
    mote_free(&assets->options->allocator, (void *)assets->files.items);
    assets->cache = NULL;
    memset(&assets->files, 0, sizeof assets->files);
}

bool mote_assets_have_room(const mote_assets *assets, size_t count, size_t size, const char *what, mote_error *error) {
    if (count <= (MAX_ASSET_BYTES - assets->bytes) / size) return true;
    mote_fail(error, MOTE_ERROR_INPUT,
              "%.300s passes the limit of 1 GiB for an effect's decoded images and meshes; use fewer or smaller ones",
              what);
    return false;
}

void *mote_assets_take(mote_assets *assets, size_t count, size_t size, const char *what, mote_error *error) {
    if (!mote_assets_have_room(assets, count, size, what, error)) return NULL;
    void *memory = mote_arena_take(assets->arena, count, size);
    if (!memory) mote_fail_memory(error);
    assets->bytes += memory ? count * size : 0;
    return memory;
}
