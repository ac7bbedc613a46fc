/* The GPU's copies of textures, meshes and a frame's records. */
#ifndef MOTE_SDL_RESOURCES_H
#define MOTE_SDL_RESOURCES_H

#include "base/cache.h"
#include "mote/pipeline.h"
#include "mote/sdl.h"

#include <SDL3/SDL.h>

/* SDL cannot be asked for the limits on a texture. These are the least that Vulkan promises of layers, and what
 * Direct3D 12, Metal and desktop drivers allow of a side. */
enum { MOST_LAYERS = 256, LARGEST_SIDE = 16384 };

/* The room before and after the records, which strips read. */
enum { MARGIN = sizeof(mote_strip_point) + MOTE_MAX_CHANNELS * sizeof(float) };

typedef struct {
    SDL_GPUDevice *device;
    keyed_cache cache; /* of textures and meshes */
    SDL_GPUBuffer *records;
    SDL_GPUTransferBuffer *staging; /* for the records */
    Uint32 capacity;                /* of each of those */
} sdl_resources;

/* It keeps the device and the allocator. */
sdl_resources mote_sdl_make_resources(SDL_GPUDevice *device, const mote_allocator *allocator, size_t cache_bytes);
void mote_sdl_free_resources(sdl_resources *resources);

/* Uploads those of a material's textures and mesh that the GPU lacks. `state` is the material's. */
mote_status mote_sdl_send_material(sdl_resources *resources, SDL_GPUCopyPass *pass, const mote_material *material,
                                   const mote_pipeline *state, mote_error *error);

/* Puts the frame's records in `records`, MARGIN bytes from its start. Earlier passes still see the earlier ones. */
mote_status mote_sdl_send_records(sdl_resources *resources, SDL_GPUCopyPass *pass, const mote_frame *frame,
                                  mote_error *error);

/* Each is NULL if it has not been sent. A mesh's buffer has its vertices, and then the indices of mote_mesh_both_sides.
 */
SDL_GPUTexture *mote_sdl_texture(sdl_resources *resources, const mote_texture *texture);
SDL_GPUBuffer *mote_sdl_mesh(sdl_resources *resources, const mote_mesh *mesh);

static inline size_t vertex_bytes(const mote_mesh *mesh) {
    return (size_t)mesh->vertex_count * sizeof *mesh->vertices;
}

#endif
