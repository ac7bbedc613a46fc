#include "pipelines.h"

#include "spirv.h"

#include "base/error.h"

/* Editing an effect makes a new shader with each change, so beyond this many entries the oldest go. */
enum { MOST_ENTRIES = 2048 };

/* An entry is a pair of shaders or, with this bit in its form, one pipeline. What was refused stays as NULL, so that it
 * is not compiled again in every frame. */
enum { IS_PIPELINE = 1 };

static cache_key shaders_key(const sdl_purpose *purpose) {
    const mote_shader *shader = purpose->material->shader;
    return (cache_key){shader ? shader->id : 0, (unsigned)purpose->kind << 1 | (unsigned)purpose->variant << 8};
}

static cache_key pipeline_key(const sdl_purpose *purpose) {
    cache_key key = shaders_key(purpose);
    key.form |= IS_PIPELINE | (unsigned)purpose->material->blend << 16 | (unsigned)purpose->material->depth_test << 24 |
                (unsigned)purpose->mirrored << 25;
    return key;
}

static void release(const void *user, const cache_entry *entry) {
    SDL_GPUDevice *device = (SDL_GPUDevice *)user;
    if (entry->key.form & IS_PIPELINE) {
        SDL_ReleaseGPUGraphicsPipeline(device, entry->objects[0]);
    } else {
        for (int i = 0; i < 2; i++) SDL_ReleaseGPUShader(device, entry->objects[i]);
    }
}

sdl_pipelines mote_sdl_make_pipelines(SDL_GPUDevice *device, const mote_sdl_options *options) {
    return (sdl_pipelines){device, options, {&options->allocator, MOST_ENTRIES, release, device}};
}

/* NULL when memory runs out. */
static const cache_entry *find_shaders(sdl_pipelines *pipelines, const sdl_purpose *purpose, int slot_count) {
    cache_entry *entry = cache_find(&pipelines->cache, shaders_key(purpose));
    if (entry) return entry;
    const mote_sdl_options *options = pipelines->options;
    mote_shader_options form = {MOTE_LANGUAGE_VULKAN, purpose->variant, options->linear,
                                .allocator = options->allocator};
    mote_shader_text *text = mote_shader_text_create(purpose->material, purpose->kind, &form, NULL);
    entry = text ? cache_add(&pipelines->cache, shaders_key(purpose), 1) : NULL;
    if (entry) {
        SDL_GPUShaderCreateInfo info = {.stage = SDL_GPU_SHADERSTAGE_VERTEX, .num_uniform_buffers = 1};
        entry->objects[0] = mote_sdl_compile(pipelines->device, text->vertex, info, options->make_shader);
        info.stage = SDL_GPU_SHADERSTAGE_FRAGMENT, info.num_samplers = (Uint32)slot_count;
        if (entry->objects[0]) {
            entry->objects[1] = mote_sdl_compile(pipelines->device, text->fragment, info, options->make_shader);
        }
    }
    mote_shader_text_destroy(text);
    return entry;
}

static SDL_GPUColorTargetBlendState blend_state(const mote_pipeline *state) {
    static const SDL_GPUBlendFactor factors[] = {
        [MOTE_FACTOR_ZERO] = SDL_GPU_BLENDFACTOR_ZERO,
        [MOTE_FACTOR_ONE] = SDL_GPU_BLENDFACTOR_ONE,
        [MOTE_FACTOR_ONE_MINUS_SRC_ALPHA] = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
        [MOTE_FACTOR_ONE_MINUS_SRC_COLOR] = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
        [MOTE_FACTOR_DST_COLOR] = SDL_GPU_BLENDFACTOR_DST_COLOR,
    };
    return (SDL_GPUColorTargetBlendState){factors[state->color_factors[0]],
                                          factors[state->color_factors[1]],
                                          SDL_GPU_BLENDOP_ADD,
                                          factors[state->alpha_factors[0]],
                                          factors[state->alpha_factors[1]],
                                          SDL_GPU_BLENDOP_ADD,
                                          .enable_blend = true};
}

typedef struct {
    SDL_GPUVertexBufferDescription buffers[STRIP_BUFFERS];
    SDL_GPUVertexAttribute attributes[MOTE_MAX_VERTEX_INPUTS];
} vertex_inputs;

/* The result points into `inputs`. */
static SDL_GPUVertexInputState input_state(vertex_inputs *inputs, const mote_pipeline *state, mote_batch_kind kind) {
    Uint32 buffer_count = 0;
    for (int i = 0; i < state->input_count; i++) {
        const mote_vertex_input *input = &state->inputs[i];
        Uint32 buffer = input->from_mesh ? MESH_BUFFER : (Uint32)(input->record + (kind == MOTE_BATCH_STRIPS));
        inputs->attributes[i] =
            (SDL_GPUVertexAttribute){(Uint32)i, buffer, SDL_GPU_VERTEXELEMENTFORMAT_UINT4, (Uint32)input->offset};
        inputs->buffers[buffer] =
            input->from_mesh
                ? (SDL_GPUVertexBufferDescription){buffer, sizeof(mote_mesh_vertex), SDL_GPU_VERTEXINPUTRATE_VERTEX}
                : (SDL_GPUVertexBufferDescription){buffer, (Uint32)state->stride, SDL_GPU_VERTEXINPUTRATE_INSTANCE};
        buffer_count = SDL_max(buffer_count, buffer + 1);
    }
    return (SDL_GPUVertexInputState){inputs->buffers, buffer_count, inputs->attributes, (Uint32)state->input_count};
}

static SDL_GPUGraphicsPipeline *make_pipeline(const sdl_pipelines *pipelines, const sdl_purpose *purpose,
                                              const mote_pipeline *state, void *const shaders[2]) {
    const mote_sdl_options *options = pipelines->options;
    bool is_mesh = purpose->kind == MOTE_BATCH_MESHES, has_depth = options->depth_format != 0;
    vertex_inputs inputs;
    SDL_GPUColorTargetDescription color = {(SDL_GPUTextureFormat)options->color_format, blend_state(state)};
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = shaders[0],
        .fragment_shader = shaders[1],
        .vertex_input_state = input_state(&inputs, state, purpose->kind),
        .primitive_type = is_mesh ? SDL_GPU_PRIMITIVETYPE_TRIANGLELIST : SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
        .rasterizer_state = {.cull_mode = is_mesh ? SDL_GPU_CULLMODE_BACK : SDL_GPU_CULLMODE_NONE,
                             .front_face =
                                 purpose->mirrored ? SDL_GPU_FRONTFACE_CLOCKWISE : SDL_GPU_FRONTFACE_COUNTER_CLOCKWISE,
                             .enable_depth_clip = true},
        .multisample_state = {(SDL_GPUSampleCount)options->sample_count},
        .depth_stencil_state = {options->reversed_depth ? SDL_GPU_COMPAREOP_GREATER_OR_EQUAL
                                                        : SDL_GPU_COMPAREOP_LESS_OR_EQUAL,
                                .enable_depth_test = has_depth && state->depth_test,
                                .enable_depth_write = has_depth && state->depth_write},
        .target_info = {&color, 1, (SDL_GPUTextureFormat)options->depth_format, has_depth},
    };
    return SDL_CreateGPUGraphicsPipeline(pipelines->device, &info);
}

mote_status mote_sdl_find_pipeline(sdl_pipelines *pipelines, const sdl_purpose *purpose, const mote_pipeline *state,
                                   SDL_GPUGraphicsPipeline **found, mote_error *error) {
    cache_entry *entry = cache_find(&pipelines->cache, pipeline_key(purpose));
    if (!entry || !entry->objects[0]) SDL_SetError("it was refused earlier"); /* unless a new refusal replaces this */
    if (!entry) {
        const cache_entry *pair = find_shaders(pipelines, purpose, state->slot_count);
        if (!pair) return mote_fail_memory(error);
        void *const shaders[2] = {pair->objects[0], pair->objects[1]};
        entry = cache_add(&pipelines->cache, pipeline_key(purpose), 1);
        if (!entry) return mote_fail_memory(error);
        if (shaders[1]) entry->objects[0] = make_pipeline(pipelines, purpose, state, shaders);
    }
    *found = entry->objects[0];
    return *found ? MOTE_OK
                  : mote_fail(error, MOTE_ERROR_UNSUPPORTED, "SDL cannot make a pipeline: %s", SDL_GetError());
}
