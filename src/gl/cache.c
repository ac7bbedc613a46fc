#include "cache.h"

#include "base/error.h"
#include "geometry/mipmaps.h"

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

static level_image layer_of(level_image first, int cell) {
    first.texels += (size_t)cell * first.width * first.height;
    return first;
}

/* A driver's own mipmaps round upward at every level, which visibly brightens a cloud of faint specks.
 * `texels` has room for the first two levels, and the later ones take turns in those places. */
static void send_levels(const gl_api *gl, const mote_texture *texture, uint32_t *texels) {
    int width = texture->image.width / texture->columns, height = texture->image.height / texture->rows;
    int cells = texture->columns * texture->rows;
    level_image larger = {0};
    for (int level = 0; width >> level || height >> level; level++) {
        uint32_t *place = texels + level % 2 * (size_t)width * height * cells;
        level_image first = {place, level_side(width, level), level_side(height, level)};
        for (int cell = 0; cell < cells; cell++) {
            if (level == 0) {
                premultiply_cell(texture, cell, layer_of(first, cell));
            } else {
                shrink_level(layer_of(larger, cell), layer_of(first, cell));
            }
        }
        gl->TexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, first.width, first.height, cells, 0, GL_RGBA,
                       GL_UNSIGNED_BYTE, first.texels);
        larger = first;
    }
}

static void reset_unpacking(const gl_api *gl) {
    static const unsigned zeroed[] = {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
                                      GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES};
    for (int i = 0; i < COUNT_OF(zeroed); i++) gl->PixelStorei(zeroed[i], 0);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 4);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

static mote_status upload_texture(gl_cache *cache, const mote_texture *texture, mote_error *error) {
    const gl_api *gl = cache->gl;
    int width = texture->image.width / texture->columns, height = texture->image.height / texture->rows;
    int cells = texture->columns * texture->rows;
    if (width > gl->largest_side || height > gl->largest_side || cells > gl->most_layers) {
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                         "a texture has %d cells of %d x %d pixels; this GPU takes at most %d cells of %d x %d", cells,
                         width, height, gl->most_layers, gl->largest_side, gl->largest_side);
    }
    size_t bytes = (size_t)4 * width * height * cells;
    uint32_t *layers = mote_allocate(cache->allocator, bytes + bytes / 2);
    gl_resource *resource = layers ? add(cache, texture->id, false, bytes + bytes / 3) : NULL;
    if (resource) {
        reset_unpacking(gl);
        gl->GenTextures(1, resource->names);
        gl->BindTexture(GL_TEXTURE_2D_ARRAY, resource->names[0]);
        send_levels(gl, texture, layers);
    }
    mote_free(cache->allocator, layers);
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
    size_t index_bytes = mesh->index_count * sizeof *mesh->indices;
    gl_resource *resource = add(cache, mesh->id, true, vertex_bytes + index_bytes);
    if (!resource) return mote_fail_memory(error);
    gl->GenBuffers(2, resource->names);
    bind_buffers(gl, resource);
    gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)vertex_bytes, mesh->vertices, GL_STATIC_DRAW);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (ptrdiff_t)index_bytes, mesh->indices, GL_STATIC_DRAW);
    return MOTE_OK;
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
