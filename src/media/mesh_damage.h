/* Assimp gives half a mesh, and no error, for a PLY or an STL text that is cut short. */
#ifndef MOTE_MEDIA_MESH_DAMAGE_H
#define MOTE_MEDIA_MESH_DAMAGE_H

#include "base/mesh_formats.h"

bool mote_mesh_is_cut_short(const mote_mesh_format *format, const char *bytes, size_t size);

#endif
