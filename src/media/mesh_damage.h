/* Damage that Assimp does not cope with: it would hang, ask for gigabytes, or give half a mesh without a word. */
#ifndef MOTE_MEDIA_MESH_DAMAGE_H
#define MOTE_MEDIA_MESH_DAMAGE_H

#include "base/mesh_formats.h"

/* What is wrong with the file, or NULL. */
const char *mote_mesh_damage(const mote_mesh_format *format, const char *bytes, size_t size);

#endif
