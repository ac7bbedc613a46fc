/* Makes a renderer, streams records to it, and draws their batches. */
#include "cache.h"
#include "layouts.h"
#include "programs.h"
#include "state.h"

#include "base/error.h"

#include <math.h>

/* There is a sampler for each combination of the first two. The scene's picture has no mipmaps, and a sampler of its
 * own. */
enum { SAMPLER_NEAREST = 1, SAMPLER_REPEATS = 2, PICTURE_SAMPLER = 4, SAMPLERS };

/* The room before and after the records in the stream, which strips read. It keeps them on a cache line. */
enum { MARGIN = 128 };
static_assert(MARGIN >= sizeof(mote_strip_point) + MOTE_MAX_CHANNELS * sizeof(float), "a record must fit the margin");

struct mote_gl {
    gl_api gl;
    mote_gl_options options;
    keyed_cache cache;
    gl_programs programs;
    unsigned samplers[SAMPLERS];

    /* Each frame gives this buffer new storage, so the driver never waits for the GPU to finish with the old. */
    unsigned stream;
    bool mapped;
};

/* What a call that changes this many texture units is to leave behind. */
static gl_state state_to_leave(const mote_gl *renderer, int units) {
    const mote_gl_options *options = &renderer->options;
    if (options->resets_state) return mote_gl_plain_state(options->reversed_depth, units);
    return mote_gl_read_state(&renderer->gl, units);
}

static void make_samplers(mote_gl *renderer) {
    const gl_api *gl = &renderer->gl;
    gl->GenSamplers(SAMPLERS, renderer->samplers);
    for (int i = 0; i < SAMPLERS; i++) {
        unsigned sampler = renderer->samplers[i];
        int filter = i & SAMPLER_NEAREST ? GL_NEAREST : GL_LINEAR,
            wrap = i & SAMPLER_REPEATS ? GL_REPEAT : GL_CLAMP_TO_EDGE;
        bool has_mipmaps = filter == GL_LINEAR && i != PICTURE_SAMPLER;
        gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, has_mipmaps ? GL_LINEAR_MIPMAP_NEAREST : filter);
        gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
    }
}

/* Compiles each variant that a batch of this material may need. */
static mote_status compile_variants(mote_gl *renderer, const mote_material *material, mote_batch_kind kind,
                                    mote_error *error) {
    mote_status status = MOTE_OK;
    for (mote_shader_variant variant = 0; variant <= MOTE_VARIANT_PLAIN && status == MOTE_OK; variant++) {
        gl_program *program;
        if (!mote_has_variant(material, variant)) continue;
        status = mote_gl_find_program(&renderer->programs, material, kind, variant, &program, error);
    }
    return status;
}

static mote_status make_objects(mote_gl *renderer, mote_error *error) {
    static const mote_texture any_texture = {.image = {1, 1}, .columns = 1, .rows = 1};
    const gl_api *gl = &renderer->gl;
    mote_status status = MOTE_OK;
    gl_state hosts = state_to_leave(renderer, slots_of(NULL));
    make_samplers(renderer);
    gl->GenBuffers(1, &renderer->stream);
    for (int kind = 0; kind < KIND_COUNT && status == MOTE_OK; kind++) {
        status =
            compile_variants(renderer, &(mote_material){&any_texture, .cell_scale = 1}, (mote_batch_kind)kind, error);
    }
    mote_gl_write_state(gl, &hosts);
    return status;
}

static mote_status check_options(mote_gl_loader *loader, const mote_gl_options *options, mote_error *error) {
    if (!loader) return mote_fail(error, MOTE_ERROR_ARGUMENT, "the loader is NULL: pass SDL_GL_GetProcAddress, say");
    if (!isfinite(options->log_depth_far) || options->log_depth_far < 0) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "log_depth_far must be a finite distance, or 0 for plain depth");
    }
    if (options->log_depth_far > 0 && options->reversed_depth) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "depth is either logarithmic or reversed: set only one of them");
    }
    return MOTE_OK;
}

mote_gl *mote_gl_create(mote_gl_loader *loader, const mote_gl_options *options, mote_error *error) {
    mote_gl_options chosen = options ? *options : (mote_gl_options){0};
    gl_api gl;
    if (check_options(loader, &chosen, error) != MOTE_OK || mote_gl_load_api(&gl, loader, error) != MOTE_OK)
        return NULL;

    mote_gl *renderer = mote_allocate_zeroed(&chosen.allocator, 1, sizeof *renderer);
    if (!renderer) {
        mote_fail_memory(error);
        return NULL;
    }
    renderer->gl = gl;
    renderer->options = chosen;
    renderer->cache = mote_gl_make_cache(&renderer->gl, &renderer->options.allocator,
                                         chosen.cache_bytes ? chosen.cache_bytes : (size_t)256 << 20);
    renderer->programs = (gl_programs){&renderer->gl, &renderer->options};
    if (make_objects(renderer, error) == MOTE_OK) return renderer;
    mote_gl_destroy(renderer);
    return NULL;
}

void mote_gl_destroy(mote_gl *renderer) {
    if (!renderer) return;
    const gl_api *gl = &renderer->gl;
    cache_free(&renderer->cache);
    mote_gl_free_programs(&renderer->programs);
    gl->DeleteSamplers(SAMPLERS, renderer->samplers);
    gl->DeleteBuffers(1, &renderer->stream);
    mote_free(&renderer->options.allocator, renderer);
}

/* Uploads those that the GPU lacks. Leaves unit 0 active. */
static mote_status bind_textures(mote_gl *renderer, const mote_material *material, mote_error *error) {
    const gl_api *gl = &renderer->gl;
    mote_status result = MOTE_OK;
    for (int unit = slots_of(material->shader) - 1; unit >= 0; unit--) {
        if (!slot_has_layers(unit)) continue;
        mote_map map = map_in_slot(material, unit);
        if (material->shader) gl->ActiveTexture(GL_TEXTURE0 + unit);
        mote_status status = mote_gl_bind_texture(&renderer->cache, map.texture, error);
        if (status != MOTE_OK) result = status;
        gl->BindSampler(unit, renderer->samplers[map.nearest * SAMPLER_NEAREST + map.repeats * SAMPLER_REPEATS]);
    }
    return result;
}

mote_status mote_gl_prepare(mote_gl *renderer, const mote_effect *effect, mote_error *error) {
    if (!renderer || !effect) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "the %s is NULL", renderer ? "effect" : "renderer");
    }
    gl_state hosts = state_to_leave(renderer, MOST_SLOTS), plain = mote_gl_plain_state(false, 0);
    mote_gl_write_state(&renderer->gl, &plain);
    mote_status status = MOTE_OK;
    const mote_material *material;
    mote_batch_kind kind;
    for (int i = 0; status == MOTE_OK && (material = mote_effect_material(effect, i, &kind)); i++) {
        if ((unsigned)kind >= KIND_COUNT) continue;
        status = compile_variants(renderer, material, kind, error);
        if (status == MOTE_OK) status = bind_textures(renderer, material, error);
    }
    cache_trim(&renderer->cache);
    mote_gl_write_state(&renderer->gl, &hosts);
    return status;
}

static void set_blend(const gl_api *gl, const mote_pipeline *pipeline) {
    static const unsigned factors[] = {[MOTE_FACTOR_ZERO] = GL_ZERO,
                                       [MOTE_FACTOR_ONE] = GL_ONE,
                                       [MOTE_FACTOR_ONE_MINUS_SRC_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
                                       [MOTE_FACTOR_ONE_MINUS_SRC_COLOR] = GL_ONE_MINUS_SRC_COLOR,
                                       [MOTE_FACTOR_DST_COLOR] = GL_DST_COLOR};
    gl->BlendFuncSeparate(factors[pipeline->color_factors[0]], factors[pipeline->color_factors[1]],
                          factors[pipeline->alpha_factors[0]], factors[pipeline->alpha_factors[1]]);
    gl->DepthMask(pipeline->depth_write);
    (pipeline->depth_test ? gl->Enable : gl->Disable)(GL_DEPTH_TEST);
}

static int units_used(const mote_frame *frame) {
    int units = slots_of(NULL);
    for (int i = 0; frame && i < frame->batch_count; i++) {
        int own = slots_of(frame->batches[i].material->shader);
        if (own > units) units = own;
    }
    return units;
}

static void enter_state(const mote_gl *renderer, const mote_frame *frame, const mote_gl_target *target) {
    gl_state state = mote_gl_plain_state(renderer->options.reversed_depth, units_used(frame));
    state.array_buffer = (int)renderer->stream;
    state.textures[MOTE_SLOT_SCENE_DEPTH] = (int)target->scene_depth;
    state.samplers[MOTE_SLOT_SCENE_DEPTH] = (int)renderer->samplers[SAMPLER_NEAREST];
    state.textures[MOTE_SLOT_SCENE_COLOR] = (int)target->scene_color;
    state.samplers[MOTE_SLOT_SCENE_COLOR] = (int)renderer->samplers[PICTURE_SAMPLER];
    mote_gl_write_state(&renderer->gl, &state);
    renderer->gl.Enable(GL_BLEND);
}

/* One call's drawing. */
typedef struct {
    mote_gl *renderer;
    const mote_frame *frame;
    mote_shader_target target;
    unsigned program; /* the one in use */
} drawing;

/* Sets all the state for a batch but its blend and the place of its records, and gives the layout of those. */
static mote_status use_material(drawing *d, const mote_batch *batch, const vertex_layout **layout, mote_error *error) {
    mote_gl *renderer = d->renderer;
    const gl_api *gl = &renderer->gl;
    const mote_material *material = batch->material;
    mote_shader_variant variant = mote_choose_variant(d->frame, material, &d->target);
    gl_program *program;
    mote_status status = mote_gl_find_program(&renderer->programs, material, batch->kind, variant, &program, error);
    if (status != MOTE_OK) return status;
    if (d->program != program->name) {
        gl->UseProgram(d->program = program->name);
        gl->BindVertexArray(program->vertex_array);
    }
    uniform_block uniforms;
    mote_shader_uniforms(d->frame, material, &d->target, &uniforms);
    mote_gl_set_uniforms(gl, program, &uniforms);
    *layout = &program->layout;

    bool is_mesh = batch->kind == MOTE_BATCH_MESHES;
    status = bind_textures(renderer, material, error);
    if (status == MOTE_OK && is_mesh) {
        status = mote_gl_bind_mesh(&renderer->cache, material->mesh, error);
        if (status == MOTE_OK) mote_gl_point_at_mesh(gl, *layout);
        gl->BindBuffer(GL_ARRAY_BUFFER, renderer->stream);
        gl->FrontFace(mote_target_mirrors(&d->target) ? GL_CW : GL_CCW);
    }
    (is_mesh ? gl->Enable : gl->Disable)(GL_CULL_FACE);
    return status;
}

/* `offset` is that of the batch's records in the stream. */
static void draw_batch(const gl_api *gl, const mote_batch *batch, const vertex_layout *layout, size_t offset) {
    mote_gl_point_at_records(gl, layout, offset, batch->stride); /* 3.3 has no base instance */
    vertex_range range = vertices_of(batch->kind, batch->material);
    if (batch->kind == MOTE_BATCH_MESHES) {
        const void *start =
            (const void *)(range.first * sizeof(uint32_t)); // NOLINT(performance-no-int-to-ptr): OpenGL's way
        gl->DrawElementsInstanced(GL_TRIANGLES, range.count, GL_UNSIGNED_INT, start, batch->count);
    } else {
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, range.first, range.count,
                                batch->count - (batch->kind == MOTE_BATCH_STRIPS));
    }
}

static void draw_from_gpu(const mote_gl *renderer, const mote_batch *batch, const vertex_layout *layout) {
    const gl_api *gl = &renderer->gl;
    int hosts = 0;
    gl->GetIntegerv(GL_DRAW_INDIRECT_BUFFER_BINDING, &hosts);
    gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, batch->gpu_buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, batch->gpu_buffer);
    mote_gl_point_at_records(gl, layout, batch->offset, batch->stride);
    if (batch->kind == MOTE_BATCH_MESHES) {
        gl->DrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, NULL);
    } else {
        gl->DrawArraysIndirect(GL_TRIANGLE_STRIP, NULL);
    }
    /* The vertex array would keep the buffer alive after the world has freed it. */
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->stream);
    mote_gl_point_at_records(gl, layout, MARGIN, batch->stride);
    gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, hosts);
}

/* A batch's offset plus `shift` is its place in the stream. */
static mote_status draw_batches(mote_gl *renderer, const mote_frame *frame, ptrdiff_t shift,
                                const mote_gl_target *target, mote_error *error) {
    const gl_api *gl = &renderer->gl;
    drawing d = {renderer,
                 frame,
                 {language_of(gl), target->width, target->height, target->view, target->projection, target->upside_down,
                  renderer->options.reversed_depth, .has_scene_depth = target->scene_depth != 0,
                  renderer->options.log_depth_far, gl->most_layers}};
    mote_status result = MOTE_OK;
    enter_state(renderer, frame, target);
    for (int index = 0; index < frame->batch_count; index++) {
        const mote_batch *batch = &frame->batches[index];
        mote_pipeline pipeline;
        if (!mote_describe_pipeline(batch->material, batch->kind, &pipeline)) continue;
        if (pipeline.refracts && !target->scene_color) continue;
        set_blend(gl, &pipeline);
        const vertex_layout *layout = NULL;
        mote_status status = use_material(&d, batch, &layout, error);
        if (batch->gpu_buffer && !gl->computes)
            status = mote_fail(error, MOTE_ERROR_ARGUMENT, "a batch is on a GPU that is not this context's");
        if (status != MOTE_OK) {
            result = status;
        } else if (batch->gpu_buffer) {
            draw_from_gpu(renderer, batch, layout);
        } else {
            draw_batch(gl, batch, layout, batch->offset + shift);
        }
    }
    cache_trim(&renderer->cache);
    return result;
}

static mote_status check_call(const mote_gl *renderer, const void *subject, const char *subject_name,
                              const mote_gl_target *target, mote_error *error) {
    if (renderer && subject && target && target->width > 0 && target->height > 0) return MOTE_OK;
    if (!renderer || !subject) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "the %s is NULL", renderer ? subject_name : "renderer");
    } else {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "the target needs the viewport's width and height, in pixels");
    }
    return MOTE_ERROR_ARGUMENT;
}

static void renew_stream(const mote_gl *renderer, size_t size) {
    renderer->gl.BindBuffer(GL_ARRAY_BUFFER, renderer->stream);
    renderer->gl.BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)size, NULL, GL_STREAM_DRAW);
}

mote_status mote_gl_draw(mote_gl *renderer, const mote_frame *frame, const mote_gl_target *target, mote_error *error) {
    mote_status status = check_call(renderer, frame, "frame", target, error);
    if (status != MOTE_OK || frame->batch_count <= 0) return status;

    /* A host may pass some of a frame's batches, such as one layer's: send only their records. */
    size_t first = SIZE_MAX, end = 0, margin = MARGIN;
    for (int index = 0; index < frame->batch_count; index++) {
        const mote_batch *batch = &frame->batches[index];
        if (batch->gpu_buffer) continue;
        size_t batch_end = batch->offset + (size_t)batch->count * (size_t)batch->stride;
        if (batch->offset < first) first = batch->offset;
        if (batch_end > end) end = batch_end;
        if ((size_t)batch->stride > margin) margin = (size_t)batch->stride;
    }
    const gl_api *gl = &renderer->gl;
    gl_state hosts = state_to_leave(renderer, units_used(frame));
    if (first > end) first = end;
    renew_stream(renderer, end - first + 2 * margin);
    if (end > first)
        gl->BufferSubData(GL_ARRAY_BUFFER, (ptrdiff_t)margin, (ptrdiff_t)(end - first),
                          (const char *)frame->records + first);
    status = draw_batches(renderer, frame, (ptrdiff_t)margin - (ptrdiff_t)first, target, error);
    mote_gl_write_state(gl, &hosts);
    return status;
}

static void *map_stream(void *user, size_t size) {
    mote_gl *renderer = user;
    const gl_api *gl = &renderer->gl;
    renew_stream(renderer, size + (size_t)2 * MARGIN);
    void *memory =
        gl->MapBufferRange(GL_ARRAY_BUFFER, MARGIN, (ptrdiff_t)size, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    renderer->mapped = memory != NULL;
    return memory;
}

mote_status mote_gl_draw_world(mote_gl *renderer, mote_world *world, const mote_camera *camera,
                               const mote_gl_target *target, mote_error *error) {
    mote_status status = check_call(renderer, world, "world", target, error);
    if (status != MOTE_OK) return status;

    gl_state hosts = state_to_leave(renderer, slots_of(NULL));
    renderer->mapped = false;
    const mote_frame *frame = mote_world_draw_into(world, camera, map_stream, renderer);
    /* A driver may lose mapped memory, as when the screen's mode changes. That costs this one frame. */
    bool filled = renderer->mapped && renderer->gl.UnmapBuffer(GL_ARRAY_BUFFER);
    if (!renderer->options.resets_state) mote_gl_read_units(&renderer->gl, &hosts, units_used(frame));
    hosts.units = units_used(frame);
    if (frame && (filled || !frame->size)) status = draw_batches(renderer, frame, MARGIN, target, error);
    mote_gl_write_state(&renderer->gl, &hosts);
    if (frame) return status;
    if (error) *error = *mote_world_error(world);
    return mote_world_error(world)->status;
}
