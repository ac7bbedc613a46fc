/* The textures and meshes of one effect, while it is compiled. Each is read once, however often it is named.
 *
 * A `source` is as a file gives it: a name that the host has bound, "builtin:NAME", a data: URI, or a path from the
 * effect's folder. On failure each function returns NULL, with a message that names the source but has no place in the
 * text. */
#ifndef MOTE_ASSETS_ASSETS_H
#define MOTE_ASSETS_ASSETS_H

#include "base/asset_root.h"
#include "base/memory.h"
#include "mote/effect.h"
#include "mote/frame.h"

enum { MAX_IMAGE_SIDE = 16384, MAX_ASSET_BYTES = 1 << 30, MAX_CELLS = 65536 };

/* Set the first three members, and leave the rest zero. */
typedef struct mote_assets {
    mote_arena *arena; /* the effect's: it owns all that is returned */
    const mote_effect_options *options;
    const char *effect_path;

    size_t bytes;              /* decoded so far, against MAX_ASSET_BYTES */
    uint64_t hash;             /* of all that has been decoded */
    ARRAY(const char *) files; /* the paths that were read; the strings are in the arena */
    struct mote_asset_cache *cache;
} mote_assets;

/* Frees what is not in the arena. */
void mote_assets_finish(mote_assets *assets);

/* Zeroed memory from the arena that counts against MAX_ASSET_BYTES. `what` names it in the message. */
void *mote_assets_take(mote_assets *assets, size_t count, size_t size, const char *what, mote_error *error);

/* One source gives one pointer. */
const mote_image *mote_assets_image(mote_assets *assets, const char *source, mote_error *error);
const mote_mesh *mote_assets_mesh(mote_assets *assets, const char *source, mote_error *error);

/* What the decoder said was lost from an image of mote_assets_image; or NULL. */
const char *mote_image_warning(const mote_image *image);

/* As mote_assets_mesh, with its triangles in the order to draw them. */
const mote_mesh *mote_assets_ordered_mesh(mote_assets *assets, const char *source, mote_error *error);

/* One texture for a list of images from mote_assets_image, each a sheet of `columns` by `rows`. Frame f of image i,
 * for f below `frames`, becomes cell i * frames + f. */
const mote_texture *mote_assets_texture(mote_assets *assets, const mote_image *const *images, int count, int columns,
                                        int rows, int frames, mote_error *error);

/* The same pixels, for a renderer to use as they are stored. */
const mote_texture *mote_assets_as_stored(mote_assets *assets, const mote_texture *plain, mote_error *error);

/* One texture with all the cells of each of these in turn, stretched to the size of the largest. */
const mote_texture *mote_assets_join(mote_assets *assets, const mote_texture *const *textures, int count,
                                     mote_error *error);

/* The names that may follow "builtin:", by index from 0; NULL beyond the last. */
const char *mote_builtin_texture_name(int index);
const char *mote_builtin_mesh_name(int index);

/* Each reads a whole file through the options' reader. Free it with mote_free and their allocator. */
void *mote_read_asset(const mote_effect_options *options, const mote_location *location, size_t *size,
                      mote_error *error);
void *mote_read_file(const mote_effect_options *options, const char *path, size_t limit, size_t *size,
                     mote_error *error);

#endif
