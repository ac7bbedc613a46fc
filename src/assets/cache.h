/* What an effect has already loaded, found by any run of bytes. */
#ifndef MOTE_ASSETS_CACHE_H
#define MOTE_ASSETS_CACHE_H

#include "assets/assets.h"

typedef enum {
    ASSET_IMAGE,
    ASSET_MESH,
    ASSET_ORDERED_MESH,
    ASSET_TEXTURE,
    ASSET_VECTORS,
    ASSET_HEIGHTS,
    ASSET_TRIANGLES,
    ASSET_KINDS
} mote_asset_kind;

/* Where the asset for a key is kept: it holds NULL until the caller fills it, and lasts until mote_assets_finish.
 * Returns NULL when memory runs out. */
const void **mote_assets_slot(mote_assets *assets, mote_asset_kind kind, const void *key, size_t size,
                              mote_error *error);

/* Whether that much more would keep within MAX_ASSET_BYTES. `what` names it in the message. */
bool mote_assets_have_room(const mote_assets *assets, size_t count, size_t size, const char *what, mote_error *error);

/* Every image of mote_assets_image is the first member of one of these. */
typedef struct {
    mote_image image;
    uint64_t hash;
    const char *warning; /* from its decoder; or NULL */
} mote_hashed_image;

#endif
