/* Draws frames with SDL 3's GPU interface, inside the host's own render pass. Link mote::sdl. See docs/sdl.md.
 *
 *     const mote_frame *frame = mote_world_draw(world, NULL);
 *     mote_sdl_upload(renderer, commands, frame, &error);
 *     SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &color, 1, &depth);
 *     draw_scene(pass);
 *     mote_sdl_draw(renderer, commands, pass, frame, &(mote_sdl_target){width, height}, &error);
 *     SDL_EndGPURenderPass(pass);
 */
#ifndef MOTE_SDL_H
#define MOTE_SDL_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

struct SDL_GPUCommandBuffer;
struct SDL_GPUDevice;
struct SDL_GPURenderPass;
struct SDL_GPUShader;
struct SDL_GPUShaderCreateInfo;
struct SDL_GPUTexture;

typedef struct mote_sdl mote_sdl;

/* Makes a shader from the SPIR-V in `info`, as SDL_CreateGPUShader does, or sets SDL's error and returns NULL. */
typedef struct SDL_GPUShader *mote_sdl_shader_maker(struct SDL_GPUDevice *device,
                                                    const struct SDL_GPUShaderCreateInfo *info);

typedef struct mote_sdl_options {
    /* What your render passes draw into. */
    int color_format; /* an SDL_GPUTextureFormat; required */
    int depth_format; /* likewise; 0 if there is no depth target */
    int sample_count; /* an SDL_GPUSampleCount; 0 is one sample */

    /* Write linear light, for an sRGB or floating-point target. Intensity then multiplies linear light, and colours
     * of the blends alpha, add and opaque may exceed 1, which is what bloom feeds on. */
    bool linear;

    bool reversed_depth; /* the scene's depth is 1 at the near plane and 0 at the far one */

    /* Copies of textures and meshes stay on the GPU until they add up to more than this; then those that were drawn
     * longest ago are freed. What one frame needs always stays. 0 means 256 MiB. */
    size_t cache_bytes;

    mote_sdl_shader_maker *make_shader; /* NULL means SDL_CreateGPUShader, which takes SPIR-V only on Vulkan */
    mote_allocator allocator;           /* the renderer uses it until it is destroyed */
    uint64_t reserved[8];
} mote_sdl_options;

/* The device must outlast the renderer. Returns NULL on failure. */
MOTE_API mote_sdl *mote_sdl_create(struct SDL_GPUDevice *device, const mote_sdl_options *options, mote_error *error);

/* NULL is ignored. */
MOTE_API void mote_sdl_destroy(mote_sdl *renderer);

/* Compiles an effect's pipelines, and uploads its textures and meshes with a command buffer of its own. Call it when
 * the effect is loaded, or else the first frame that shows each draw waits for that. */
MOTE_API mote_status mote_sdl_prepare(mote_sdl *renderer, const mote_effect *effect, mote_error *error);

/* Sends a frame's records, and whatever textures and meshes the GPU lacks. Call it outside any pass, and submit
 * `commands` afterward even if it fails. */
MOTE_API mote_status mote_sdl_upload(mote_sdl *renderer, struct SDL_GPUCommandBuffer *commands, const mote_frame *frame,
                                     mote_error *error);

/* What a frame is drawn into. */
typedef struct mote_sdl_target {
    int width, height; /* of the viewport, in pixels; required */

    /* The host's own matrices, so that particles and scene agree on depth: 16 floats each, column by column, for a clip
     * space with y up and depth from 0 to 1. `view` measures from the world's origin, and looks along -z. One that is
     * NULL is made from the frame's camera. */
    const float *view, *projection;

    /* Copies of the scene's depth and of the picture so far, pixel for pixel with the pass's targets. With no depth,
     * `softness` does nothing. With no picture, the draws that refract are left out. */
    struct SDL_GPUTexture *scene_depth, *scene_color;

    uint64_t reserved[8];
} mote_sdl_target;

/* Draws the frame that was last uploaded, or a copy of it that has only some of its batches. It changes the pass's
 * pipeline, vertex and index buffers, fragment samplers and first slot of uniforms. If a batch fails, the others are
 * still drawn. */
MOTE_API mote_status mote_sdl_draw(mote_sdl *renderer, struct SDL_GPUCommandBuffer *commands,
                                   struct SDL_GPURenderPass *pass, const mote_frame *frame,
                                   const mote_sdl_target *target, mote_error *error);

#ifdef __cplusplus
}
#endif

#endif
