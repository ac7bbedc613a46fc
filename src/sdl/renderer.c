/* Makes a renderer, and draws batches with it. It asks the core only what any host could, so it is also the worked
 * example of docs/shaders.md. */
#include "pipelines.h"
#include "resources.h"
#include "spirv.h"

#include "base/error.h"

struct mote_sdl {
    SDL_GPUDevice *device;
    mote_sdl_options options;
    sdl_pipelines pipelines;
    sdl_resources resources;
    SDL_GPUSampler *samplers[2][2]; /* by `nearest` and `repeats` */
    SDL_GPUTexture *blank;          /* stands in for a texture of the scene that the host did not give */
    const void *uploaded;           /* the records that are on the GPU, and their size */
    size_t uploaded_size;
};

static bool make_objects(mote_sdl *renderer) {
    for (int i = 0; i < 4; i++) {
        bool nearest = i / 2, repeats = i % 2;
        SDL_GPUFilter filter = nearest ? SDL_GPU_FILTER_NEAREST : SDL_GPU_FILTER_LINEAR;
        SDL_GPUSamplerAddressMode wrap =
            repeats ? SDL_GPU_SAMPLERADDRESSMODE_REPEAT : SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE;
        SDL_GPUSamplerCreateInfo info = {filter, filter,       SDL_GPU_SAMPLERMIPMAPMODE_NEAREST, wrap, wrap,
                                         wrap,   .max_lod = 32};
        renderer->samplers[nearest][repeats] = SDL_CreateGPUSampler(renderer->device, &info);
        if (!renderer->samplers[nearest][repeats]) return false;
    }
    SDL_GPUTextureCreateInfo info = {
        SDL_GPU_TEXTURETYPE_2D, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, SDL_GPU_TEXTUREUSAGE_SAMPLER, 1, 1, 1, 1};
    renderer->blank = SDL_CreateGPUTexture(renderer->device, &info);
    return renderer->blank != NULL;
}

static bool can_target(SDL_GPUDevice *device, int format, SDL_GPUTextureUsageFlags usage) {
    return format > 0 && format <= SDL_GPU_TEXTUREFORMAT_D32_FLOAT_S8_UINT &&
           (format >= SDL_GPU_TEXTUREFORMAT_D16_UNORM) == (usage == SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET) &&
           SDL_GPUTextureSupportsFormat(device, (SDL_GPUTextureFormat)format, SDL_GPU_TEXTURETYPE_2D, usage);
}

static const char *fault_in(SDL_GPUDevice *device, const mote_sdl_options *options) {
    if (!device) return "the device is NULL";
    if (!options || !can_target(device, options->color_format, SDL_GPU_TEXTUREUSAGE_COLOR_TARGET)) {
        return "color_format must be a format that this device draws to, such as SDL_GetGPUSwapchainTextureFormat gives";
    }
    if (options->depth_format &&
        !can_target(device, options->depth_format, SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET)) {
        return "depth_format must be a depth format of this device, or 0 for none";
    }
    if ((unsigned)options->sample_count > SDL_GPU_SAMPLECOUNT_8) return "sample_count is no SDL_GPUSampleCount";
    if (!options->make_shader && !(SDL_GetGPUShaderFormats(device) & SDL_GPU_SHADERFORMAT_SPIRV)) {
        return "this device takes no SPIR-V: ask SDL for a Vulkan device, or give a make_shader that translates it";
    }
    return IS_CLEAR(options->reserved) ? NULL : RESERVED_FAULT;
}

mote_sdl *mote_sdl_create(SDL_GPUDevice *device, const mote_sdl_options *options, mote_error *error) {
    const char *fault = fault_in(device, options);
    if (fault) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "%s", fault);
        return NULL;
    }
    mote_sdl *renderer = mote_allocate_zeroed(&options->allocator, 1, sizeof *renderer);
    if (!renderer) {
        mote_fail_memory(error);
        return NULL;
    }
    mote_sdl_start_compiler();
    renderer->device = device;
    renderer->options = *options;
    if (!options->make_shader) renderer->options.make_shader = SDL_CreateGPUShader;
    renderer->pipelines = mote_sdl_make_pipelines(device, &renderer->options);
    renderer->resources = mote_sdl_make_resources(device, &renderer->options.allocator,
                                                  options->cache_bytes ? options->cache_bytes : (size_t)256 << 20);
    if (make_objects(renderer)) return renderer;
    mote_fail(error, MOTE_ERROR_UNSUPPORTED, "SDL cannot make a sampler or a texture: %s", SDL_GetError());
    mote_sdl_destroy(renderer);
    return NULL;
}

void mote_sdl_destroy(mote_sdl *renderer) {
    if (!renderer) return;
    cache_free(&renderer->pipelines.cache);
    mote_sdl_free_resources(&renderer->resources);
    for (int i = 0; i < 4; i++) SDL_ReleaseGPUSampler(renderer->device, renderer->samplers[i / 2][i % 2]);
    SDL_ReleaseGPUTexture(renderer->device, renderer->blank);
    mote_sdl_stop_compiler();
    mote_free(&renderer->options.allocator, renderer);
}

static mote_status prepare_material(mote_sdl *renderer, SDL_GPUCopyPass *pass, const mote_material *material,
                                    mote_batch_kind kind, mote_error *error) {
    mote_pipeline state;
    if (!mote_describe_pipeline(material, kind, &state)) return MOTE_OK;
    for (mote_shader_variant variant = 0; variant <= MOTE_VARIANT_PLAIN; variant++) {
        if (!mote_has_variant(material, variant)) continue;
        SDL_GPUGraphicsPipeline *pipeline;
        mote_status status = mote_sdl_find_pipeline(&renderer->pipelines, &(sdl_purpose){material, kind, variant},
                                                    &state, &pipeline, error);
        if (status != MOTE_OK) return status;
    }
    return mote_sdl_send_material(&renderer->resources, pass, material, &state, error);
}

static mote_status fail_commands(mote_error *error) {
    return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "SDL cannot run commands: %s", SDL_GetError());
}

mote_status mote_sdl_prepare(mote_sdl *renderer, const mote_effect *effect, mote_error *error) {
    if (!renderer || !effect) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "the %s is NULL", renderer ? "effect" : "renderer");
    }
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(renderer->device);
    if (!commands) return fail_commands(error);
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    mote_status status = MOTE_OK;
    const mote_material *material;
    mote_batch_kind kind;
    for (int i = 0; status == MOTE_OK && (material = mote_effect_material(effect, i, &kind)); i++) {
        status = prepare_material(renderer, pass, material, kind, error);
    }
    SDL_EndGPUCopyPass(pass);
    return SDL_SubmitGPUCommandBuffer(commands) ? status : fail_commands(error);
}

mote_status mote_sdl_upload(mote_sdl *renderer, SDL_GPUCommandBuffer *commands, const mote_frame *frame,
                            mote_error *error) {
    if (!renderer || !commands || !frame) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "the %s is NULL",
                         !renderer ? "renderer"
                         : frame   ? "command buffer"
                                   : "frame");
    }
    renderer->uploaded = NULL;
    if (frame->batch_count <= 0 || frame->size == 0) return MOTE_OK;
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    if (!pass) return fail_commands(error);
    mote_status result = mote_sdl_send_records(&renderer->resources, pass, frame, error);
    if (result == MOTE_OK) renderer->uploaded = frame->records, renderer->uploaded_size = frame->size;
    for (int index = 0; index < frame->batch_count; index++) {
        const mote_batch *batch = &frame->batches[index];
        mote_pipeline state;
        if (!mote_describe_pipeline(batch->material, batch->kind, &state)) continue;
        mote_status status = mote_sdl_send_material(&renderer->resources, pass, batch->material, &state, error);
        if (status != MOTE_OK) result = status;
    }
    SDL_EndGPUCopyPass(pass);
    cache_trim(&renderer->resources.cache);
    cache_trim(&renderer->pipelines.cache);
    return result;
}

/* One call's drawing. */
typedef struct {
    mote_sdl *renderer;
    SDL_GPUCommandBuffer *commands;
    SDL_GPURenderPass *pass;
    const mote_frame *frame;
    const mote_sdl_target *scene;
    mote_shader_target target;
} drawing;

/* False if one is not on the GPU. */
static bool bind_textures(const drawing *d, const mote_pipeline *state) {
    SDL_GPUTextureSamplerBinding bindings[COUNT_OF(state->slots)];
    for (int slot = 0; slot < state->slot_count; slot++) {
        const mote_map *map = &state->slots[slot];
        SDL_GPUTexture *given = slot == MOTE_SLOT_SCENE_DEPTH ? d->scene->scene_depth : d->scene->scene_color;
        bindings[slot].sampler = d->renderer->samplers[map->nearest][map->repeats];
        bindings[slot].texture = map->texture ? mote_sdl_texture(&d->renderer->resources, map->texture)
                                 : given      ? given
                                              : d->renderer->blank;
        if (!bindings[slot].texture) return false;
    }
    SDL_BindGPUFragmentSamplers(d->pass, 0, bindings, (Uint32)state->slot_count);
    return true;
}

static void draw_records(const drawing *d, const mote_batch *batch) {
    int is_strip = batch->kind == MOTE_BATCH_STRIPS;
    SDL_GPUBufferBinding buffers[STRIP_BUFFERS];
    for (int i = 0; i < STRIP_BUFFERS; i++) {
        ptrdiff_t offset = MARGIN + (ptrdiff_t)batch->offset + (ptrdiff_t)(i - is_strip) * batch->stride;
        buffers[i] = (SDL_GPUBufferBinding){d->renderer->resources.records, (Uint32)offset};
    }
    SDL_BindGPUVertexBuffers(d->pass, 0, buffers, is_strip ? STRIP_BUFFERS : 1);
    SDL_DrawGPUPrimitives(d->pass, 4, (Uint32)(batch->count - is_strip), 0, 0);
}

static void draw_meshes(const drawing *d, const mote_batch *batch, SDL_GPUBuffer *buffer) {
    const mote_mesh *mesh = batch->material->mesh;
    SDL_GPUBufferBinding buffers[] = {
        {d->renderer->resources.records, (Uint32)(MARGIN + batch->offset)}, [MESH_BUFFER] = {buffer}};
    SDL_BindGPUVertexBuffers(d->pass, 0, buffers, COUNT_OF(buffers));
    SDL_BindGPUIndexBuffer(d->pass, &(SDL_GPUBufferBinding){buffer, (Uint32)vertex_bytes(mesh)},
                           SDL_GPU_INDEXELEMENTSIZE_32BIT);
    Uint32 side = (Uint32)mesh->index_count, first = batch->material->culls_back ? side : 0;
    SDL_DrawGPUIndexedPrimitives(d->pass, 2 * side - first, (Uint32)batch->count, first, 0, 0);
}

static mote_status draw_batch(const drawing *d, const mote_batch *batch, mote_error *error) {
    const mote_material *material = batch->material;
    mote_pipeline state;
    if (!mote_describe_pipeline(material, batch->kind, &state)) return MOTE_OK; /* a kind from a later release */
    if (batch->gpu_buffer) {
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "this renderer draws only particles that play on the CPU");
    }
    if (state.refracts && !d->scene->scene_color) return MOTE_OK;

    bool is_mesh = batch->kind == MOTE_BATCH_MESHES;
    sdl_purpose purpose = {material, batch->kind, mote_choose_variant(d->frame, material, &d->target),
                           is_mesh && mote_target_mirrors(&d->target)};
    SDL_GPUGraphicsPipeline *pipeline;
    mote_status status = mote_sdl_find_pipeline(&d->renderer->pipelines, &purpose, &state, &pipeline, error);
    if (status != MOTE_OK) return status;
    SDL_BindGPUGraphicsPipeline(d->pass, pipeline);

    SDL_GPUBuffer *mesh = is_mesh ? mote_sdl_mesh(&d->renderer->resources, material->mesh) : NULL;
    if (!bind_textures(d, &state) || (is_mesh && !mesh)) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT,
                         "a texture or a mesh is not on the GPU: see why mote_sdl_upload failed");
    }
    char uniforms[MOTE_MAX_UNIFORM_BYTES];
    Uint32 size = (Uint32)mote_shader_uniforms(d->frame, material, &d->target, uniforms);
    SDL_PushGPUVertexUniformData(d->commands, 0, uniforms, size);
    SDL_PushGPUFragmentUniformData(d->commands, 0, uniforms, size);
    if (is_mesh) {
        draw_meshes(d, batch, mesh);
    } else {
        draw_records(d, batch);
    }
    return MOTE_OK;
}

mote_status mote_sdl_draw(mote_sdl *renderer, SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *pass,
                          const mote_frame *frame, const mote_sdl_target *target, mote_error *error) {
    const char *missing = !renderer   ? "renderer"
                          : !commands ? "command buffer"
                          : !pass     ? "pass"
                          : !frame    ? "frame"
                                      : NULL;
    if (missing) return mote_fail(error, MOTE_ERROR_ARGUMENT, "the %s is NULL", missing);
    if (!target || target->width <= 0 || target->height <= 0) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "the target needs the viewport's width and height, in pixels");
    }
    if (!IS_CLEAR(target->reserved)) return mote_fail(error, MOTE_ERROR_ARGUMENT, RESERVED_FAULT);
    if (frame->size && (frame->records != renderer->uploaded || frame->size != renderer->uploaded_size)) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "this is not the frame that was last given to mote_sdl_upload");
    }
    const drawing d = {renderer,
                       commands,
                       pass,
                       frame,
                       target,
                       {MOTE_LANGUAGE_VULKAN, target->width, target->height, target->view, target->projection,
                        .reversed_depth = renderer->options.reversed_depth,
                        .has_scene_depth = target->scene_depth != NULL, .most_layers = MOST_LAYERS}};
    mote_status result = MOTE_OK;
    for (int i = 0; i < frame->batch_count; i++) {
        mote_status status = draw_batch(&d, &frame->batches[i], error);
        if (status != MOTE_OK) result = status;
    }
    return result;
}
