/* The textures and meshes that need no file. An index is that of the name: see assets.h. */
#ifndef MOTE_ASSETS_BUILTIN_H
#define MOTE_ASSETS_BUILTIN_H

#include "assets/assets.h"

/* Sets the image's width and height and, unless they are NULL, its pixels. Returns false if memory runs out. */
bool mote_builtin_texture(int index, mote_image *image, const mote_allocator *allocator);

const mote_mesh *mote_builtin_mesh(mote_assets *assets, int index, mote_error *error);

#endif
