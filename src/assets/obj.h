/* Wavefront OBJ. Its faces are read, with their texture coordinates and normals; all else is passed over. */
#ifndef MOTE_ASSETS_OBJ_H
#define MOTE_ASSETS_OBJ_H

#include "assets/assets.h"

/* `text` is UTF-8, and need not be terminated. `name` is for messages. */
const mote_mesh *mote_obj_read(mote_assets *assets, const char *name, const char *text, size_t size, mote_error *error);

#endif
