/* How records and mesh vertices reach the vertex shader: as rows of four 32-bit words, one attribute a row. */
#ifndef MOTE_GL_LAYOUTS_H
#define MOTE_GL_LAYOUTS_H

#include "api.h"

#include "geometry/bindings.h"

/* Each acts on the bound vertex array. The last two read from the buffer that is bound to GL_ARRAY_BUFFER.
 * Strips also read one record before their first and one after their last, so the buffer needs room for those. */
void mote_gl_enable_attributes(const gl_api *gl, const vertex_layout *layout);
void mote_gl_point_at_records(const gl_api *gl, const vertex_layout *layout, size_t offset, int stride);
void mote_gl_point_at_mesh(const gl_api *gl, const vertex_layout *layout);

/* The vertices, or a mesh's indices, that are drawn for each record. A mesh has its back faces first. */
typedef struct {
    int first, count;
} vertex_range;

static inline vertex_range vertices_of(mote_batch_kind kind, const mote_material *material) {
    if (kind != MOTE_BATCH_MESHES) return (vertex_range){0, 4};
    int side = material->mesh->index_count;
    return material->culls_back ? (vertex_range){side, side} : (vertex_range){0, 2 * side};
}

#endif
