/* The GPU's copies of textures and meshes, found by id. */
#ifndef MOTE_GL_CACHE_H
#define MOTE_GL_CACHE_H

#include "api.h"

#include "base/cache.h"

/* Its budget is in bytes. It keeps both pointers. */
keyed_cache mote_gl_make_cache(const gl_api *gl, const mote_allocator *allocator, size_t budget);

/* Binds the texture to the active unit. The settings for unpacking pixels must be OpenGL's first ones. */
mote_status mote_gl_bind_texture(keyed_cache *cache, const mote_texture *texture, mote_error *error);

/* Binds the mesh's vertices to GL_ARRAY_BUFFER, and the indices of mote_mesh_both_sides to the bound vertex array. */
mote_status mote_gl_bind_mesh(keyed_cache *cache, const mote_mesh *mesh, mote_error *error);

#endif
