/* An effect that is shown by itself has no scene but its own opaque particles, so those must soften the others, as
 * they do in the CPU renderer. Inline, because the viewer needs it in builds that have no EGL. */
#ifndef MOTE_APP_OFFSCREEN_SOFTEN_H
#define MOTE_APP_OFFSCREEN_SOFTEN_H

#include "mote/gl.h"

/* Copies the framebuffer's depth, and returns the texture that holds it. */
typedef unsigned depth_copier(void *user, const mote_gl_target *target);

/* As mote_gl_draw, but it stops for a new copy before each soft batch that follows a change of depth. */
static inline mote_status draw_softened(mote_gl *renderer, const mote_frame *frame, mote_gl_target target,
                                        bool has_scene, depth_copier *copy_depth, void *user, mote_error *error) {
    mote_frame run = *frame;
    run.batch_count = 0;
    bool stale = has_scene;
    for (int i = 0; i < frame->batch_count; i++, run.batch_count++) {
        const mote_material *material = frame->batches[i].material;
        if (!material->depth_test) continue;
        if (material->blend == MOTE_BLEND_OPAQUE) {
            stale = true;
        } else if (stale && material->softness > 0) {
            mote_status status = mote_gl_draw(renderer, &run, &target, error);
            if (status != MOTE_OK) return status;
            target.scene_depth = copy_depth(user, &target);
            stale = false;
            run.batches += run.batch_count;
            run.batch_count = 0;
        }
    }
    return mote_gl_draw(renderer, &run, &target, error);
}

#endif
