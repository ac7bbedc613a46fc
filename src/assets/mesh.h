/* Building a mesh, polygon by polygon. */
#ifndef MOTE_ASSETS_MESH_H
#define MOTE_ASSETS_MESH_H

#include "assets/assets.h"

/* Set the first three members, and leave the rest zero. */
typedef struct {
    mote_assets *assets;
    const char *name; /* for messages */
    mote_error *error;

    ARRAY(mote_mesh_vertex) vertices;
    ARRAY(uint32_t) indices;
    uint32_t *recent;  /* by a hash of its bytes, the last vertex that had them */
    uint64_t searched; /* corners that were tested while concave polygons were cut up */
} mote_mesh_builder;

/* Adds a polygon of three corners or more, concave or not, and leaves `corners` in disorder. Normals need not be of
 * unit length, and a corner with none takes the polygon's. */
bool mote_mesh_add_polygon(mote_mesh_builder *builder, mote_mesh_vertex *corners, size_t count);

/* Frees the builder. If `wanted`, it first copies the mesh into the effect's arena. */
const mote_mesh *mote_mesh_finish(mote_mesh_builder *builder, bool wanted);

#endif
