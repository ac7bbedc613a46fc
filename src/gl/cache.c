#include "cache.h"

#include "base/error.h"
#include "geometry/mipmaps.h"
#include "mote/pipeline.h"

/* What a driver spends on any object, roughly. Counting it keeps tiny textures from piling up. */
enum { OVERHEAD_BYTES = 16384 };

/* A texture has one name, and a mesh has those of its vertex and index buffers. */
enum { TEXTURE, MESH };

static void release(const void *user, const cache_entry *entry) {
    const gl_api *gl = user;
    if (entry->key.form == MESH) {
        gl->DeleteBuffers(2, entry->names);
    } else {
        gl->DeleteTextures(1, entry->names);
    }
}

keyed_cache mote_gl_make_cache(const gl_api *gl, const mote_allocator *allocator, size_t budget) {
    return (keyed_cache){allocator, budget, release, gl};
}

static void send_levels(const gl_api *gl, const mote_texture_array *array, const uint32_t *texels) {
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, array->levels - 1);
    for (int level = 0; level < array->levels; level++) {
        int width = level_side(array->width, level), height = level_side(array->height, level);
        gl->TexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, width, height, array->layers, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       texels);
        texels += (size_t)width * (size_t)height * (size_t)array->layers;
    }
}

static mote_status upload_texture(keyed_cache *cache, const mote_texture *texture, mote_error *error) {
    const gl_api *gl = cache->user;
    mote_texture_array array = mote_texture_to_array(texture, gl->most_layers, NULL);
    if (array.width > gl->largest_side || array.height > gl->largest_side) {
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                         "a texture has %d cells of %d x %d pixels, which do not fit this GPU's %d layers of %d x %d",
                         texture->columns * texture->rows, array.width, texture->image.height / texture->rows,
                         gl->most_layers, gl->largest_side, gl->largest_side);
    }
    uint32_t *texels = mote_allocate(cache->allocator, array.bytes);
    cache_entry *entry =
        texels ? cache_add(cache, (cache_key){texture->id, TEXTURE}, array.bytes + OVERHEAD_BYTES) : NULL;
    if (entry) {
        mote_texture_to_array(texture, gl->most_layers, texels);
        gl->GenTextures(1, entry->names);
        gl->BindTexture(GL_TEXTURE_2D_ARRAY, entry->names[0]);
        send_levels(gl, &array, texels);
    }
    mote_free(cache->allocator, texels);
    return entry ? MOTE_OK : mote_fail_memory(error);
}

mote_status mote_gl_bind_texture(keyed_cache *cache, const mote_texture *texture, mote_error *error) {
    const gl_api *gl = cache->user;
    const cache_entry *entry = cache_find(cache, (cache_key){texture->id, TEXTURE});
    if (!entry) return upload_texture(cache, texture, error);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, entry->names[0]);
    return MOTE_OK;
}

static void bind_buffers(const gl_api *gl, const cache_entry *mesh) {
    gl->BindBuffer(GL_ARRAY_BUFFER, mesh->names[0]);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->names[1]);
}

static mote_status upload_mesh(keyed_cache *cache, const mote_mesh *mesh, mote_error *error) {
    const gl_api *gl = cache->user;
    size_t vertex_bytes = mesh->vertex_count * sizeof *mesh->vertices;
    size_t index_bytes = 2 * (size_t)mesh->index_count * sizeof *mesh->indices;
    uint32_t *indices = mote_allocate(cache->allocator, index_bytes);
    cache_entry *entry =
        indices ? cache_add(cache, (cache_key){mesh->id, MESH}, vertex_bytes + index_bytes + OVERHEAD_BYTES) : NULL;
    if (entry) {
        mote_mesh_both_sides(mesh, indices);
        gl->GenBuffers(2, entry->names);
        bind_buffers(gl, entry);
        gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)vertex_bytes, mesh->vertices, GL_STATIC_DRAW);
        gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (ptrdiff_t)index_bytes, indices, GL_STATIC_DRAW);
    }
    mote_free(cache->allocator, indices);
    return entry ? MOTE_OK : mote_fail_memory(error);
}

mote_status mote_gl_bind_mesh(keyed_cache *cache, const mote_mesh *mesh, mote_error *error) {
    const cache_entry *entry = cache_find(cache, (cache_key){mesh->id, MESH});
    if (!entry) return upload_mesh(cache, mesh, error);
    bind_buffers(cache->user, entry);
    return MOTE_OK;
}
