#include "resources.h"

#include "base/error.h"

/* What a driver spends on any object, roughly. Counting it keeps tiny textures from piling up. */
enum { OVERHEAD_BYTES = 16384 };

/* SDL counts a buffer's bytes in 32 bits. This leaves room for one to grow by half. */
#define MOST_BYTES ((size_t)1 << 31)

enum { TEXTURE, MESH };

static void release(const void *user, const cache_entry *entry) {
    SDL_GPUDevice *device = (SDL_GPUDevice *)user;
    if (entry->key.form == MESH) {
        SDL_ReleaseGPUBuffer(device, entry->objects[0]);
    } else {
        SDL_ReleaseGPUTexture(device, entry->objects[0]);
    }
}

sdl_resources mote_sdl_make_resources(SDL_GPUDevice *device, const mote_allocator *allocator, size_t cache_bytes) {
    return (sdl_resources){device, {allocator, cache_bytes, release, device}};
}

static void release_records(sdl_resources *resources) {
    SDL_ReleaseGPUBuffer(resources->device, resources->records);
    SDL_ReleaseGPUTransferBuffer(resources->device, resources->staging);
    resources->records = NULL, resources->staging = NULL, resources->capacity = 0;
}

void mote_sdl_free_resources(sdl_resources *resources) {
    cache_free(&resources->cache);
    release_records(resources);
}

SDL_GPUTexture *mote_sdl_texture(sdl_resources *resources, const mote_texture *texture) {
    const cache_entry *entry = cache_find(&resources->cache, (cache_key){texture->id, TEXTURE});
    return entry ? entry->objects[0] : NULL;
}

SDL_GPUBuffer *mote_sdl_mesh(sdl_resources *resources, const mote_mesh *mesh) {
    const cache_entry *entry = cache_find(&resources->cache, (cache_key){mesh->id, MESH});
    return entry ? entry->objects[0] : NULL;
}

static mote_status fail_to_send(mote_error *error, const char *what) {
    return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "SDL cannot send %s to the GPU: %s", what, SDL_GetError());
}

static SDL_GPUTransferBuffer *make_staging(SDL_GPUDevice *device, size_t size) {
    SDL_GPUTransferBufferCreateInfo info = {SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, (Uint32)size};
    return SDL_CreateGPUTransferBuffer(device, &info);
}

/* `staging` may be NULL, after a failure. */
static bool fill(SDL_GPUDevice *device, SDL_GPUTransferBuffer *staging, const void *bytes, size_t size) {
    void *mapped = staging ? SDL_MapGPUTransferBuffer(device, staging, true) : NULL;
    if (!mapped) return false;
    memcpy(mapped, bytes, size);
    SDL_UnmapGPUTransferBuffer(device, staging);
    return true;
}

static SDL_GPUTexture *upload_array(SDL_GPUDevice *device, SDL_GPUCopyPass *pass, const mote_texture_array *array,
                                    const void *texels) {
    SDL_GPUTextureCreateInfo info = {SDL_GPU_TEXTURETYPE_2D_ARRAY, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
                                     SDL_GPU_TEXTUREUSAGE_SAMPLER, (Uint32)array->width,
                                     (Uint32)array->height,        (Uint32)array->layers,
                                     (Uint32)array->levels};
    SDL_GPUTextureTransferInfo from = {make_staging(device, array->bytes)};
    SDL_GPUTexture *texture =
        fill(device, from.transfer_buffer, texels, array->bytes) ? SDL_CreateGPUTexture(device, &info) : NULL;
    for (Uint32 level = 0; texture && level < info.num_levels; level++) {
        SDL_GPUTextureRegion to = {texture, level, .w = SDL_max(info.width >> level, 1),
                                   SDL_max(info.height >> level, 1), 1};
        for (; to.layer < info.layer_count_or_depth; to.layer++, from.offset += to.w * to.h * 4) {
            SDL_UploadToGPUTexture(pass, &from, &to, false);
        }
    }
    SDL_ReleaseGPUTransferBuffer(device, from.transfer_buffer);
    return texture;
}

static mote_status send_texture(sdl_resources *resources, SDL_GPUCopyPass *pass, const mote_texture *texture,
                                mote_error *error) {
    keyed_cache *cache = &resources->cache;
    mote_texture_array array = mote_texture_to_array(texture, MOST_LAYERS, NULL);
    if (array.width > LARGEST_SIDE || array.height > LARGEST_SIDE || array.bytes > MOST_BYTES) {
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                         "a texture has %d cells of %d x %d pixels, which do not fit 2 GiB in %d layers of %d x %d",
                         texture->columns * texture->rows, array.width, texture->image.height / texture->rows,
                         MOST_LAYERS, LARGEST_SIDE, LARGEST_SIDE);
    }
    void *texels = mote_allocate(cache->allocator, array.bytes);
    cache_entry *entry =
        texels ? cache_add(cache, (cache_key){texture->id, TEXTURE}, array.bytes + OVERHEAD_BYTES) : NULL;
    if (entry) {
        mote_texture_to_array(texture, MOST_LAYERS, texels);
        entry->objects[0] = upload_array(resources->device, pass, &array, texels);
    }
    mote_free(cache->allocator, texels);
    if (!entry) return mote_fail_memory(error);
    if (entry->objects[0]) return MOTE_OK;
    cache_remove(cache, entry);
    return fail_to_send(error, "a texture");
}

static SDL_GPUBuffer *upload_mesh(SDL_GPUDevice *device, SDL_GPUCopyPass *pass, const mote_mesh *mesh, size_t size) {
    SDL_GPUBufferCreateInfo info = {SDL_GPU_BUFFERUSAGE_VERTEX | SDL_GPU_BUFFERUSAGE_INDEX, (Uint32)size};
    SDL_GPUTransferBufferLocation from = {make_staging(device, size)};
    void *mapped = from.transfer_buffer ? SDL_MapGPUTransferBuffer(device, from.transfer_buffer, false) : NULL;
    SDL_GPUBuffer *buffer = NULL;
    if (mapped) {
        memcpy(mapped, mesh->vertices, vertex_bytes(mesh));
        mote_mesh_both_sides(mesh, (uint32_t *)((mote_mesh_vertex *)mapped + mesh->vertex_count));
        SDL_UnmapGPUTransferBuffer(device, from.transfer_buffer);
        buffer = SDL_CreateGPUBuffer(device, &info);
    }
    if (buffer) SDL_UploadToGPUBuffer(pass, &from, &(SDL_GPUBufferRegion){buffer, 0, info.size}, false);
    SDL_ReleaseGPUTransferBuffer(device, from.transfer_buffer);
    return buffer;
}

static mote_status send_mesh(sdl_resources *resources, SDL_GPUCopyPass *pass, const mote_mesh *mesh,
                             mote_error *error) {
    size_t size = vertex_bytes(mesh) + 2 * (size_t)mesh->index_count * sizeof *mesh->indices;
    if (size > MOST_BYTES) return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "a mesh takes more than 2 GiB");
    cache_entry *entry = cache_add(&resources->cache, (cache_key){mesh->id, MESH}, size + OVERHEAD_BYTES);
    if (!entry) return mote_fail_memory(error);
    entry->objects[0] = upload_mesh(resources->device, pass, mesh, size);
    if (entry->objects[0]) return MOTE_OK;
    cache_remove(&resources->cache, entry);
    return fail_to_send(error, "a mesh");
}

mote_status mote_sdl_send_material(sdl_resources *resources, SDL_GPUCopyPass *pass, const mote_material *material,
                                   const mote_pipeline *state, mote_error *error) {
    mote_status status = MOTE_OK;
    for (int slot = 0; slot < state->slot_count && status == MOTE_OK; slot++) {
        const mote_texture *texture = state->slots[slot].texture;
        if (texture && !mote_sdl_texture(resources, texture)) status = send_texture(resources, pass, texture, error);
    }
    if (status != MOTE_OK || !material->mesh || mote_sdl_mesh(resources, material->mesh)) return status;
    return send_mesh(resources, pass, material->mesh, error);
}

static bool reserve_records(sdl_resources *resources, size_t size) {
    if (size <= resources->capacity) return true;
    release_records(resources);
    SDL_GPUBufferCreateInfo info = {SDL_GPU_BUFFERUSAGE_VERTEX, (Uint32)(size + size / 2)};
    resources->records = SDL_CreateGPUBuffer(resources->device, &info);
    resources->staging = resources->records ? make_staging(resources->device, info.size) : NULL;
    if (resources->staging) resources->capacity = info.size;
    return resources->staging != NULL;
}

mote_status mote_sdl_send_records(sdl_resources *resources, SDL_GPUCopyPass *pass, const mote_frame *frame,
                                  mote_error *error) {
    if (frame->size > MOST_BYTES) return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "a frame takes more than 2 GiB");
    if (!reserve_records(resources, frame->size + (size_t)2 * MARGIN) ||
        !fill(resources->device, resources->staging, frame->records, frame->size)) {
        return fail_to_send(error, "the records");
    }
    SDL_UploadToGPUBuffer(pass, &(SDL_GPUTransferBufferLocation){resources->staging},
                          &(SDL_GPUBufferRegion){resources->records, MARGIN, (Uint32)frame->size}, true);
    return MOTE_OK;
}
