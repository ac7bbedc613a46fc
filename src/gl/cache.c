#include "cache.h"

#include "base/error.h"
#include "geometry/mipmaps.h"
#include "geometry/sheets.h"

/* What a driver spends on any object, roughly. Counting it keeps tiny textures from piling up. */
enum { OVERHEAD_BYTES = 16384 };

/* Where the resource is, or belongs. */
static size_t position_of(const gl_cache *cache, uint64_t id, bool is_mesh) {
    size_t low = 0, high = cache->resources.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const gl_resource *other = &cache->resources.items[middle];
        if (other->id < id || (other->id == id && other->is_mesh < is_mesh)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static const gl_resource *use(gl_cache *cache, uint64_t id, bool is_mesh) {
    size_t at = position_of(cache, id, is_mesh);
    if (at == cache->resources.count) return NULL;
    gl_resource *resource = &cache->resources.items[at];
    if (resource->id != id || resource->is_mesh != is_mesh) return NULL;
    resource->last_used = cache->clock;
    return resource;
}

/* NULL when memory runs out. */
static gl_resource *add(gl_cache *cache, uint64_t id, bool is_mesh, size_t bytes) {
    if (!array_reserve(cache->allocator, &cache->resources, cache->resources.count + 1)) return NULL;
    size_t at = position_of(cache, id, is_mesh);
    gl_resource *resource = &cache->resources.items[at];
    memmove(resource + 1, resource, (cache->resources.count++ - at) * sizeof *resource);
    *resource = (gl_resource){.id = id, .is_mesh = is_mesh, .bytes = bytes + OVERHEAD_BYTES, .last_used = cache->clock};
    cache->bytes += resource->bytes;
    return resource;
}

static void evict(gl_cache *cache, size_t at) {
    gl_resource *resource = &cache->resources.items[at];
    if (resource->is_mesh) {
        cache->gl->DeleteBuffers(2, resource->names);
    } else {
        cache->gl->DeleteTextures(1, resource->names);
    }
    cache->bytes -= resource->bytes;
    memmove(resource, resource + 1, (--cache->resources.count - at) * sizeof *resource);
}

static size_t texel_count(const sheet_layout *sheet) {
    return (size_t)sheet->width * sheet->pitch * sheet->stacked * sheet->layers;
}

/* `texels` has room for the first two levels, and the later ones take turns in those places. */
static level_image cell_image(const sheet_layout *sheet, uint32_t *texels, int level, int cell) {
    int width = level_side(sheet->width, level);
    texels += level % 2 * texel_count(sheet) + (size_t)cell * width * level_side(sheet->pitch, level);
    return (level_image){texels, width, level_side(sheet->height, level)};
}

/* A driver's own mipmaps round upward at every level, which visibly brightens a cloud of faint specks. */
static void send_levels(const gl_api *gl, const mote_texture *texture, const sheet_layout *sheet, uint32_t *texels) {
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, sheet->last_level);
    for (int level = 0; level <= sheet->last_level; level++) {
        for (int cell = 0; cell < sheet->cells; cell++) {
            level_image image = cell_image(sheet, texels, level, cell);
            if (level == 0) {
                premultiply_cell(texture, cell, image);
            } else {
                shrink_level(cell_image(sheet, texels, level - 1, cell), image);
            }
        }
        level_image first = cell_image(sheet, texels, level, 0);
        gl->TexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, first.width,
                       level_side(sheet->pitch, level) * sheet->stacked, sheet->layers, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       first.texels);
    }
}

static mote_status upload_texture(gl_cache *cache, const mote_texture *texture, mote_error *error) {
    const gl_api *gl = cache->gl;
    sheet_layout sheet = lay_out_sheet(texture, gl->most_layers);
    if (sheet.width > gl->largest_side || sheet.pitch > gl->largest_side / sheet.stacked) {
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                         "a texture has %d cells of %d x %d pixels, which do not fit this GPU's %d layers of %d x %d",
                         sheet.cells, sheet.width, sheet.height, gl->most_layers, gl->largest_side, gl->largest_side);
    }
    size_t count = texel_count(&sheet);
    uint32_t *texels = mote_allocate_zeroed(cache->allocator, count + count / 2, sizeof *texels);
    gl_resource *resource = texels ? add(cache, texture->id, false, (count + count / 3) * sizeof *texels) : NULL;
    if (resource) {
        gl->GenTextures(1, resource->names);
        gl->BindTexture(GL_TEXTURE_2D_ARRAY, resource->names[0]);
        send_levels(gl, texture, &sheet, texels);
    }
    mote_free(cache->allocator, texels);
    return resource ? MOTE_OK : mote_fail_memory(error);
}

mote_status mote_gl_bind_texture(gl_cache *cache, const mote_texture *texture, mote_error *error) {
    const gl_resource *resource = use(cache, texture->id, false);
    if (!resource) return upload_texture(cache, texture, error);
    cache->gl->BindTexture(GL_TEXTURE_2D_ARRAY, resource->names[0]);
    return MOTE_OK;
}

static void bind_buffers(const gl_api *gl, const gl_resource *mesh) {
    gl->BindBuffer(GL_ARRAY_BUFFER, mesh->names[0]);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->names[1]);
}

static mote_status upload_mesh(gl_cache *cache, const mote_mesh *mesh, mote_error *error) {
    const gl_api *gl = cache->gl;
    size_t vertex_bytes = mesh->vertex_count * sizeof *mesh->vertices;
    size_t count = (size_t)mesh->index_count, index_bytes = 2 * count * sizeof *mesh->indices;
    uint32_t *indices = mote_allocate(cache->allocator, index_bytes);
    gl_resource *resource = indices ? add(cache, mesh->id, true, vertex_bytes + index_bytes) : NULL;
    if (resource) {
        for (size_t i = 0; i < count; i++) indices[count - 1 - i] = indices[count + i] = mesh->indices[i];
        gl->GenBuffers(2, resource->names);
        bind_buffers(gl, resource);
        gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)vertex_bytes, mesh->vertices, GL_STATIC_DRAW);
        gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (ptrdiff_t)index_bytes, indices, GL_STATIC_DRAW);
    }
    mote_free(cache->allocator, indices);
    return resource ? MOTE_OK : mote_fail_memory(error);
}

mote_status mote_gl_bind_mesh(gl_cache *cache, const mote_mesh *mesh, mote_error *error) {
    const gl_resource *resource = use(cache, mesh->id, true);
    if (!resource) return upload_mesh(cache, mesh, error);
    bind_buffers(cache->gl, resource);
    return MOTE_OK;
}

void mote_gl_trim_cache(gl_cache *cache) {
    while (cache->bytes > cache->budget) {
        const gl_resource *resources = cache->resources.items;
        size_t oldest = 0;
        for (size_t i = 1; i < cache->resources.count; i++) {
            if (resources[i].last_used < resources[oldest].last_used) oldest = i;
        }
        if (resources[oldest].last_used == cache->clock) break;
        evict(cache, oldest);
    }
    cache->clock++;
}

void mote_gl_free_cache(gl_cache *cache) {
    while (cache->resources.count) evict(cache, cache->resources.count - 1);
    mote_free(cache->allocator, cache->resources.items);
}
