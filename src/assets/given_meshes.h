/* Meshes from a host: those that it has bound, and those that its decoder reads. These serve as an asset_type's. */
#ifndef MOTE_ASSETS_GIVEN_MESHES_H
#define MOTE_ASSETS_GIVEN_MESHES_H

#include "assets/assets.h"

const void *mote_mesh_copy(mote_assets *assets, const char *name, const mote_bound_asset *bound, mote_error *error);

/* A file that is not in another known format is read as OBJ. */
const void *mote_mesh_read(mote_assets *assets, const char *name, const char *path, void *bytes, size_t size,
                           mote_error *error);

#endif
