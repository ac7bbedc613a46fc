#include "gl/surface.h"

#include "mote/shader.h"

mote_status surface_open(surface *self, mote_gl_loader *loader, mote_error *error) {
    *self = (surface){.loader = loader};
    mote_status status = surface_prepare(self, false, NULL, error);
    if (status != MOTE_OK) return status;
    load_gl_functions(&self->gl, loader);
    self->gl.GenFramebuffers(1, &self->picture.name);
    self->gl.GenFramebuffers(1, &self->copy.name);
    return MOTE_OK;
}

void surface_close(surface *self) {
    for (int i = 0; i < 2; i++) mote_gl_destroy(self->renderers[i]);
    *self = (surface){0};
}

mote_status surface_prepare(surface *self, bool linear, const mote_effect *effect, mote_error *error) {
    const mote_gl_options options = {.linear = linear, .log_depth_far = SURFACE_FARTHEST};
    if (!self->renderers[linear]) self->renderers[linear] = mote_gl_create(self->loader, &options, error);
    if (!self->renderers[linear]) return error->status;
    self->renderer = self->renderers[linear];
    return effect ? mote_gl_prepare(self->renderer, effect, error) : MOTE_OK;
}

void surface_begin(surface *self, GLenum format, int width, int height, const void *colors, const float *depths) {
    const gl_functions *gl = &self->gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, self->picture.name);
    attach(gl, &self->picture.color, format, width, height, colors);
    attach(gl, &self->picture.depth, GL_DEPTH_COMPONENT32F, width, height, depths);
    gl->Viewport(0, 0, width, height);
    if (!depths) gl->Clear(GL_DEPTH_BUFFER_BIT);
    self->has_scene = depths != NULL;
}

/* Returns the copy's texture. */
static GLuint copy_attachment(surface *self, const attachment *from, attachment *to, GLbitfield kind) {
    const gl_functions *gl = &self->gl;
    int width = from->width, height = from->height;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, self->copy.name);
    attach(gl, to, from->format, width, height, NULL);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, kind, GL_NEAREST);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER,
                             kind == GL_DEPTH_BUFFER_BIT ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0,
                             0);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, self->picture.name);
    return to->texture;
}

mote_status surface_draw(surface *self, const mote_frame *frame, bool upside_down, mote_error *error) {
    const framebuffer *picture = &self->picture;
    mote_gl_target target = {picture->color.width, picture->color.height, .upside_down = upside_down};
    mote_frame run = *frame;
    run.batch_count = 0;
    bool depth_is_stale = self->has_scene;
    for (int i = 0; i < frame->batch_count; i++, run.batch_count++) {
        const mote_material *material = frame->batches[i].material;
        bool opaque = material->blend == MOTE_BLEND_OPAQUE, refracts = material->shader && material->shader->refracts;
        bool needs_depth = depth_is_stale && material->depth_test && !opaque && material->softness > 0;
        depth_is_stale = (depth_is_stale && !needs_depth) || (material->depth_test && opaque);
        if (!needs_depth && !refracts) continue;
        mote_status status = mote_gl_draw(self->renderer, &run, &target, error);
        if (status != MOTE_OK) return status;
        if (needs_depth)
            target.scene_depth = copy_attachment(self, &picture->depth, &self->copy.depth, GL_DEPTH_BUFFER_BIT);
        if (refracts)
            target.scene_color = copy_attachment(self, &picture->color, &self->copy.color, GL_COLOR_BUFFER_BIT);
        run.batches += run.batch_count;
        run.batch_count = 0;
    }
    return mote_gl_draw(self->renderer, &run, &target, error);
}
