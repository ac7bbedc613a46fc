/* Makes a renderer, streams records to it, and draws their batches. */
#include "cache.h"
#include "layouts.h"
#include "matrices.h"
#include "programs.h"

#include "base/error.h"

#include <math.h>

enum { SMOOTH_SAMPLER, NEAREST_SAMPLER, SAMPLERS };

/* The least room before and after the records in the stream, which strips read. It keeps them on a cache line. */
enum { MARGIN = 64 };

struct mote_gl {
    gl_api gl;
    mote_gl_options options;
    gl_cache cache;
    gl_program programs[KIND_COUNT][PROGRAM_VARIANTS];
    unsigned vertex_arrays[KIND_COUNT], samplers[SAMPLERS];

    /* Each frame gives this buffer new storage, so the driver never waits for the GPU to finish with the old. */
    unsigned stream;
    bool mapped;
};

/* What a call is to leave behind. */
static gl_state state_to_leave(const mote_gl *renderer) {
    const mote_gl_options *options = &renderer->options;
    return options->resets_state ? mote_gl_plain_state(options->reversed_depth) : mote_gl_read_state(&renderer->gl);
}

static void make_samplers(mote_gl *renderer) {
    const gl_api *gl = &renderer->gl;
    gl->GenSamplers(SAMPLERS, renderer->samplers);
    for (int i = 0; i < SAMPLERS; i++) {
        unsigned sampler = renderer->samplers[i];
        bool smooth = i == SMOOTH_SAMPLER;
        gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, smooth ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST);
        gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
}

static mote_status make_objects(mote_gl *renderer, mote_error *error) {
    const gl_api *gl = &renderer->gl;
    mote_status status = MOTE_OK;
    gl_state hosts = state_to_leave(renderer);
    make_samplers(renderer);
    gl->GenBuffers(1, &renderer->stream);
    gl->GenVertexArrays(KIND_COUNT, renderer->vertex_arrays);
    for (int kind = 0; kind < KIND_COUNT && status == MOTE_OK; kind++) {
        gl->BindVertexArray(renderer->vertex_arrays[kind]);
        mote_gl_enable_attributes(gl, (mote_batch_kind)kind);
        for (int variant = 0; variant < PROGRAM_VARIANTS && status == MOTE_OK; variant++) {
            status = mote_gl_build_program(gl, (mote_batch_kind)kind, (program_variant)variant, &renderer->options,
                                           &renderer->programs[kind][variant], error);
        }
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
    renderer->cache = (gl_cache){&renderer->gl, &renderer->options.allocator,
                                 chosen.cache_bytes ? chosen.cache_bytes : (size_t)256 << 20};
    if (make_objects(renderer, error) == MOTE_OK) return renderer;
    mote_gl_destroy(renderer);
    return NULL;
}

void mote_gl_destroy(mote_gl *renderer) {
    if (!renderer) return;
    const gl_api *gl = &renderer->gl;
    mote_gl_free_cache(&renderer->cache);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        for (int variant = 0; variant < PROGRAM_VARIANTS; variant++)
            gl->DeleteProgram(renderer->programs[kind][variant].name);
    }
    gl->DeleteVertexArrays(KIND_COUNT, renderer->vertex_arrays);
    gl->DeleteSamplers(SAMPLERS, renderer->samplers);
    gl->DeleteBuffers(1, &renderer->stream);
    mote_free(&renderer->options.allocator, renderer);
}

static void set_blend(const gl_api *gl, mote_blend blend) {
    static const struct {
        unsigned source, behind;
        bool covers;
    } blends[] = {
#define FACTORS(NAME, name, number, source, behind, covers) {GL_##source, GL_##behind, covers},
        BLENDS(FACTORS)
#undef FACTORS
    };
    size_t row = (unsigned)blend < BLEND_COUNT ? blend : MOTE_BLEND_ALPHA;
    unsigned source = blends[row].source, behind = blends[row].behind;
    gl->BlendFuncSeparate(source, behind, blends[row].covers ? source : GL_ZERO, blends[row].covers ? behind : GL_ONE);
}

static void enter_state(const mote_gl *renderer, const mote_gl_target *target) {
    gl_state state = mote_gl_plain_state(renderer->options.reversed_depth);
    state.array_buffer = (int)renderer->stream;
    state.textures[SCENE_DEPTH_UNIT] = (int)target->scene_depth;
    state.samplers[SCENE_DEPTH_UNIT] = (int)renderer->samplers[NEAREST_SAMPLER];
    if (mote_gl_mirrors(target->view, target->projection)) state.front_face = GL_CW;
    mote_gl_write_state(&renderer->gl, &state);
    renderer->gl.Enable(GL_BLEND);
}

static mote_status use_material(mote_gl *renderer, const mote_batch *batch, mote_error *error) {
    const gl_api *gl = &renderer->gl;
    const mote_material *material = batch->material;
    bool is_mesh = batch->kind == MOTE_BATCH_MESHES;
    mote_status status = mote_gl_bind_texture(&renderer->cache, material->texture, error);
    if (status == MOTE_OK && is_mesh) {
        status = mote_gl_bind_mesh(&renderer->cache, material->mesh, error);
        if (status == MOTE_OK) mote_gl_point_at_mesh(gl);
        gl->BindBuffer(GL_ARRAY_BUFFER, renderer->stream);
    }
    gl->BindSampler(TEXTURE_UNIT, renderer->samplers[material->nearest ? NEAREST_SAMPLER : SMOOTH_SAMPLER]);
    set_blend(gl, material->blend);
    (is_mesh ? gl->Enable : gl->Disable)(GL_CULL_FACE);
    (material->depth_test ? gl->Enable : gl->Disable)(GL_DEPTH_TEST);
    gl->DepthMask(material->blend == MOTE_BLEND_OPAQUE);
    return status;
}

/* `offset` is that of the batch's records in the stream. */
static void draw_batch(const gl_api *gl, const mote_batch *batch, size_t offset) {
    mote_gl_point_at_records(gl, batch->kind, offset, batch->stride); /* 3.3 has no base instance */
    if (batch->kind == MOTE_BATCH_MESHES) {
        int both_sides = 2 * batch->material->mesh->index_count;
        gl->DrawElementsInstanced(GL_TRIANGLES, both_sides, GL_UNSIGNED_INT, NULL, batch->count);
    } else {
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, batch->count - (batch->kind == MOTE_BATCH_STRIPS));
    }
}

/* A batch's offset plus `shift` is its place in the stream. */
static mote_status draw_batches(mote_gl *renderer, const mote_frame *frame, ptrdiff_t shift, mote_gl_target target,
                                mote_error *error) {
    const gl_api *gl = &renderer->gl;
    float view[16], projection[16];
    mote_gl_view_matrix(&frame->view, view);
    mote_gl_projection_matrix(&frame->view, renderer->options.reversed_depth, projection);
    if (target.upside_down) projection[5] = -projection[5];
    if (!target.view) target.view = view;
    if (!target.projection) target.projection = projection;

    mote_status result = MOTE_OK;
    const gl_program *program = NULL;
    enter_state(renderer, &target);
    for (const mote_batch *batch = frame->batches; batch < frame->batches + frame->batch_count; batch++) {
        if ((unsigned)batch->kind >= KIND_COUNT) continue;
        mote_material material = *batch->material;
        if (!target.scene_depth || !material.depth_test) material.softness = 0;
        sheet_layout sheet = mote_gl_sheet_layout(gl, material.texture);
        const gl_program *wanted = &renderer->programs[batch->kind][mote_gl_variant_for(&material, &sheet)];
        if (program != wanted) {
            program = wanted;
            gl->UseProgram(program->name);
            gl->BindVertexArray(renderer->vertex_arrays[batch->kind]);
            mote_gl_set_target(gl, program, &target);
        }
        mote_gl_set_material(gl, program, &material, &sheet);
        mote_status status = use_material(renderer, batch, error);
        if (status == MOTE_OK) {
            draw_batch(gl, batch, batch->offset + shift);
        } else {
            result = status;
        }
    }
    mote_gl_trim_cache(&renderer->cache);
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
    for (const mote_batch *batch = frame->batches; batch < frame->batches + frame->batch_count; batch++) {
        size_t batch_end = batch->offset + (size_t)batch->count * (size_t)batch->stride;
        if (batch->offset < first) first = batch->offset;
        if (batch_end > end) end = batch_end;
        if ((size_t)batch->stride > margin) margin = (size_t)batch->stride;
    }
    const gl_api *gl = &renderer->gl;
    gl_state hosts = state_to_leave(renderer);
    renew_stream(renderer, end - first + 2 * margin);
    gl->BufferSubData(GL_ARRAY_BUFFER, (ptrdiff_t)margin, (ptrdiff_t)(end - first),
                      (const char *)frame->records + first);
    status = draw_batches(renderer, frame, (ptrdiff_t)margin - (ptrdiff_t)first, *target, error);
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

    gl_state hosts = state_to_leave(renderer);
    renderer->mapped = false;
    const mote_frame *frame = mote_world_draw_into(world, camera, map_stream, renderer);
    /* A driver may lose mapped memory, as when the screen's mode changes. That costs this one frame. */
    bool filled = renderer->mapped && renderer->gl.UnmapBuffer(GL_ARRAY_BUFFER);
    if (frame && filled) status = draw_batches(renderer, frame, MARGIN, *target, error);
    mote_gl_write_state(&renderer->gl, &hosts);
    if (frame) return status;
    if (error) *error = *mote_world_error(world);
    return mote_world_error(world)->status;
}
