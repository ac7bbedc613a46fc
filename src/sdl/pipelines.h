/* The shaders and pipelines that have been compiled, found by what they draw. */
#ifndef MOTE_SDL_PIPELINES_H
#define MOTE_SDL_PIPELINES_H

#include "base/cache.h"
#include "mote/sdl.h"
#include "mote/shader_text.h"

#include <SDL3/SDL.h>

typedef struct {
    SDL_GPUDevice *device;
    const mote_sdl_options *options;
    keyed_cache cache;
} sdl_pipelines;

/* What a pipeline is for. */
typedef struct {
    const mote_material *material;
    mote_batch_kind kind;
    mote_shader_variant variant;
    bool mirrored;
} sdl_purpose;

/* The vertex buffers of a pipeline. The first holds the records. A strip has four, which start at the records -1 to 2
 * of its batch, and a mesh's vertices are in the second. */
enum { MESH_BUFFER = 1, STRIP_BUFFERS = 4 };

/* It keeps both pointers. End it with cache_free. */
sdl_pipelines mote_sdl_make_pipelines(SDL_GPUDevice *device, const mote_sdl_options *options);

/* Compiles it if need be. `state` is the material's. */
mote_status mote_sdl_find_pipeline(sdl_pipelines *pipelines, const sdl_purpose *purpose, const mote_pipeline *state,
                                   SDL_GPUGraphicsPipeline **found, mote_error *error);

#endif
