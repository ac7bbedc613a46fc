/* The list of an import's images and meshes. Each is read and converted once, however many effects use it. */
#ifndef MOTE_IMPORT_ASSETS_H
#define MOTE_IMPORT_ASSETS_H

#include "import/art.h"
#include "import/json.h"

typedef struct {
    const char *path; /* as the foreign file has it; or NULL */
    const char *data; /* a data: URI, used if there is no such file; or NULL */
    const char *hint; /* with neither, the code that stands for the texture; or NULL */
    mote_place place; /* for warnings */
    mote_image_changes changes;
} mote_texture_request;

typedef struct {
    mote_json *source; /* what the effect should say: a file's name, a data: URI or a built-in texture */
    int width, height; /* in pixels */
    bool is_stand_in;
} mote_asset;

/* A missing or damaged texture gets a warning, and the built-in one that its name suggests. */
mote_asset mote_texture_fetch(mote_importer *importer, const mote_texture_request *request);

/* The texture's source; but absent if it is builtin:soft, which sprites and points have by default. */
mote_json *mote_sprite_texture(mote_asset texture);

/* A missing or damaged mesh gets a warning, and builtin:sphere. */
mote_asset mote_mesh_fetch(mote_importer *importer, const char *path, mote_place place);

/* For art that a foreign file describes, and an importer makes. The first finds what the second has kept under a key;
 * its source is NULL if there is none. The second frees the art's bytes, and names its file after `label`. */
mote_asset mote_asset_find(mote_importer *importer, const char *key);
mote_asset mote_asset_keep(mote_importer *importer, const char *key, const char *label, mote_art art);

/* The prefix, and then the bytes as base64. */
const char *mote_importer_base64(mote_importer *importer, const char *prefix, const char *bytes, size_t size);

#endif
