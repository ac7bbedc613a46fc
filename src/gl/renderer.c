/* Makes a renderer, streams records to it, and draws their batches. */
#include "cache.h"
#include "layouts.h"
#include "matrices.h"
#include "programs.h"

#include "base/error.h"

#include <math.h>

enum { SMOOTH_SAMPLER, NEAREST_SAMPLER, SAMPLERS };

struct mote_gl {
    gl_api gl;
    mote_gl_options options;
    gl_cache cache;
    gl_program programs[BATCH_KINDS][PROGRAM_VARIANTS];
    unsigned vertex_arrays[BATCH_KINDS], samplers[SAMPLERS];

    /* Each frame gives this buffer new storage, so the driver never waits for the GPU to finish with the old. */
    unsigned stream;
    bool mapped;
};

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
    make_samplers(renderer);
    gl->GenBuffers(1, &renderer->stream);
    gl->GenVertexArrays(BATCH_KINDS, renderer->vertex_arrays);
    for (int kind = 0; kind < BATCH_KINDS && status == MOTE_OK; kind++) {
        gl->BindVertexArray(renderer->vertex_arrays[kind]);
        mote_gl_enable_attributes(gl, (mote_batch_kind)kind);
        for (int variant = 0; variant < PROGRAM_VARIANTS && status == MOTE_OK; variant++) {
            status = mote_gl_build_program(gl, (mote_batch_kind)kind, (program_variant)variant, &renderer->options,
                                           &renderer->programs[kind][variant], error);
        }
    }
    gl->BindVertexArray(0);
    gl->UseProgram(0);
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
    for (int kind = 0; kind < BATCH_KINDS; kind++) {
        for (int variant = 0; variant < PROGRAM_VARIANTS; variant++)
            gl->DeleteProgram(renderer->programs[kind][variant].name);
    }
    gl->DeleteVertexArrays(BATCH_KINDS, renderer->vertex_arrays);
    gl->DeleteSamplers(SAMPLERS, renderer->samplers);
    gl->DeleteBuffers(1, &renderer->stream);
    mote_free(&renderer->options.allocator, renderer);
}

static void set_blend(const gl_api *gl, mote_blend blend) {
    switch (blend) {
    case MOTE_BLEND_ADD: gl->BlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE); break;
    case MOTE_BLEND_MULTIPLY: gl->BlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE); break;
    case MOTE_BLEND_SCREEN: gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE); break;
    default: gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA); break;
    }
}

static void bind_scene_depth(const gl_api *gl, unsigned texture, unsigned sampler) {
    gl->ActiveTexture(GL_TEXTURE0 + SCENE_DEPTH_UNIT);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->BindSampler(SCENE_DEPTH_UNIT, sampler);
}

static void enter_state(const mote_gl *renderer, const mote_gl_target *target) {
    const gl_api *gl = &renderer->gl;
    if (target->scene_depth) bind_scene_depth(gl, target->scene_depth, renderer->samplers[NEAREST_SAMPLER]);
    gl->ActiveTexture(GL_TEXTURE0 + TEXTURE_UNIT);
    gl->Enable(GL_BLEND);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->Disable(GL_CULL_FACE);
    gl->DepthFunc(renderer->options.reversed_depth ? GL_GEQUAL : GL_LEQUAL);
}

/* <mote/gl.h> promises exactly this state. */
static void leave_state(const gl_api *gl, const mote_gl_target *target) {
    if (target->scene_depth) bind_scene_depth(gl, 0, 0);
    gl->ActiveTexture(GL_TEXTURE0 + TEXTURE_UNIT);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, 0);
    gl->BindSampler(TEXTURE_UNIT, 0);
    gl->UseProgram(0);
    gl->BindVertexArray(0);
    gl->BindBuffer(GL_ARRAY_BUFFER, 0);
    set_blend(gl, MOTE_BLEND_ALPHA);
    gl->Disable(GL_BLEND);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthMask(true);
}

static mote_status use_material(mote_gl *renderer, const mote_batch *batch, mote_error *error) {
    const gl_api *gl = &renderer->gl;
    const mote_material *material = batch->material;
    mote_status status = mote_gl_bind_texture(&renderer->cache, material->texture, error);
    if (status == MOTE_OK && batch->kind == MOTE_BATCH_MESHES) {
        status = mote_gl_bind_mesh(&renderer->cache, material->mesh, error);
        if (status == MOTE_OK) mote_gl_point_at_mesh(gl);
        gl->BindBuffer(GL_ARRAY_BUFFER, renderer->stream);
    }
    gl->BindSampler(TEXTURE_UNIT, renderer->samplers[material->nearest ? NEAREST_SAMPLER : SMOOTH_SAMPLER]);
    set_blend(gl, material->blend);
    (material->depth_test ? gl->Enable : gl->Disable)(GL_DEPTH_TEST);
    gl->DepthMask(material->blend == MOTE_BLEND_OPAQUE);
    return status;
}

/* The stream is bound, and holds the frame's records from the byte `first` on. */
static mote_status draw_batches(mote_gl *renderer, const mote_frame *frame, size_t first, mote_gl_target target,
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
        if ((unsigned)batch->kind >= BATCH_KINDS) continue;
        bool soft = target.scene_depth && batch->material->depth_test;
        const gl_program *wanted = &renderer->programs[batch->kind][mote_gl_variant_for(batch->material, soft)];
        if (program != wanted) {
            program = wanted;
            gl->UseProgram(program->name);
            gl->BindVertexArray(renderer->vertex_arrays[batch->kind]);
            mote_gl_set_target(gl, program, &target);
        }
        mote_gl_set_material(gl, program, batch->material, soft);
        mote_status status = use_material(renderer, batch, error);
        if (status != MOTE_OK) {
            result = status;
            continue;
        }
        mote_gl_point_at_records(gl, batch->kind, batch->offset - first, batch->stride); /* 3.3 has no base instance */
        if (batch->kind == MOTE_BATCH_MESHES) {
            gl->DrawElementsInstanced(GL_TRIANGLES, batch->material->mesh->index_count, GL_UNSIGNED_INT, NULL,
                                      batch->count);
        } else {
            gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, batch->count);
        }
    }
    leave_state(gl, &target);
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

mote_status mote_gl_draw(mote_gl *renderer, const mote_frame *frame, const mote_gl_target *target, mote_error *error) {
    mote_status status = check_call(renderer, frame, "frame", target, error);
    if (status != MOTE_OK || frame->batch_count <= 0) return status;

    /* A host may pass some of a frame's batches, such as one layer's: send only their records. */
    size_t first = SIZE_MAX, end = 0;
    for (const mote_batch *batch = frame->batches; batch < frame->batches + frame->batch_count; batch++) {
        size_t batch_end = batch->offset + (size_t)batch->count * (size_t)batch->stride;
        if (batch->offset < first) first = batch->offset;
        if (batch_end > end) end = batch_end;
    }
    const gl_api *gl = &renderer->gl;
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->stream);
    gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)(end - first), (const char *)frame->records + first, GL_STREAM_DRAW);
    return draw_batches(renderer, frame, first, *target, error);
}

static void *map_stream(void *user, size_t size) {
    mote_gl *renderer = user;
    const gl_api *gl = &renderer->gl;
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->stream);
    gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)size, NULL, GL_STREAM_DRAW);
    void *memory =
        gl->MapBufferRange(GL_ARRAY_BUFFER, 0, (ptrdiff_t)size, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    renderer->mapped = memory != NULL;
    return memory;
}

mote_status mote_gl_draw_world(mote_gl *renderer, mote_world *world, const mote_camera *camera,
                               const mote_gl_target *target, mote_error *error) {
    mote_status status = check_call(renderer, world, "world", target, error);
    if (status != MOTE_OK) return status;

    renderer->mapped = false;
    const mote_frame *frame = mote_world_draw_into(world, camera, map_stream, renderer);
    /* A driver may lose mapped memory, as when the screen's mode changes. That costs this one frame. */
    bool filled = renderer->mapped && renderer->gl.UnmapBuffer(GL_ARRAY_BUFFER);
    if (frame && filled) return draw_batches(renderer, frame, 0, *target, error);

    if (renderer->mapped) renderer->gl.BindBuffer(GL_ARRAY_BUFFER, 0);
    if (frame) return MOTE_OK;
    if (error) *error = *mote_world_error(world);
    return mote_world_error(world)->status;
}
