/* From a source to an asset of any type. */
#ifndef MOTE_ASSETS_SOURCE_H
#define MOTE_ASSETS_SOURCE_H

#include "assets/cache.h"

/* An asset is computed if it is built in, decoded from a file, or copied from what the host has bound. `name` is for
 * messages. A type with no built-in names has no `builtin_name`. */
typedef struct {
    mote_asset_kind kind;
    const char *noun;
    const char *(*builtin_name)(int index);
    const void *(*compute)(mote_assets *assets, int index, mote_error *error);
    const void *(*decode)(mote_assets *assets, const char *name, void *bytes, size_t size, mote_error *error);
    const void *(*copy)(mote_assets *assets, const char *name, const mote_bound_asset *bound, mote_error *error);

    /* In place of `decode`, for a file that may name others. `path` is the one in the effect, or "" for a data: URI. */
    const void *(*decode_at)(mote_assets *assets, const char *name, const char *path, void *bytes, size_t size,
                             mote_error *error);

    bool is_text; /* its decoder gets UTF-8, however the file was saved */
} asset_type;

const void *mote_assets_load(mote_assets *assets, const asset_type *type, const char *source, mote_error *error);

/* Reads a file that is not an asset itself, by the same rules. Free it with mote_free and the options' allocator. */
void *mote_assets_read(mote_assets *assets, const char *path, size_t *size, mote_error *error);

/* Fails with the reason that the host's decoder gave, and returns NULL. */
const void *mote_fail_decoding(const char *name, const mote_error *reason, mote_error *error);

/* Fails because a bound asset is not `wanted`, and returns NULL. */
const void *mote_fail_binding(const char *name, const char *wanted, mote_error *error);

extern const asset_type mote_image_asset;

#endif
