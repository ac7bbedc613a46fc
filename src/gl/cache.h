/* The GPU's copies of textures and meshes, found by id. */
#ifndef MOTE_GL_CACHE_H
#define MOTE_GL_CACHE_H

#include "api.h"

#include "base/memory.h"

typedef struct {
    uint64_t id;
    bool is_mesh;
    unsigned names[2]; /* a texture; or a mesh's vertex and index buffers */
    size_t bytes;
    uint64_t last_used;
} gl_resource;

/* Set the first three members and leave the rest zero. */
typedef struct {
    const gl_api *gl;
    const mote_allocator *allocator;
    size_t budget;
    ARRAY(gl_resource) resources; /* in order of id */
    size_t bytes;
    uint64_t clock; /* counts draws */
} gl_cache;

/* Binds the texture to the active unit. The settings for unpacking pixels must be OpenGL's first ones. */
mote_status mote_gl_bind_texture(gl_cache *cache, const mote_texture *texture, mote_error *error);

/* Binds the mesh's vertices to GL_ARRAY_BUFFER, and to the bound vertex array its indices twice over: backward, and
 * then forward. Going backward turns each triangle over, so with culling a draw of both gives far sides first. */
mote_status mote_gl_bind_mesh(gl_cache *cache, const mote_mesh *mesh, mote_error *error);

/* Ends a draw: deletes what was used longest ago, and not in this draw, until the rest fits the budget. */
void mote_gl_trim_cache(gl_cache *cache);

void mote_gl_free_cache(gl_cache *cache);

#endif
