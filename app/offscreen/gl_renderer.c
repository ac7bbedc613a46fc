/* The command's --renderer gl. */
#include "messages.h"
#include "offscreen.h"
#include "renderer.h"

#include <stdlib.h>

typedef struct {
    renderer base;
    offscreen *offscreen;
} gl_renderer;

static bool suggest_cpu(const mote_error *error) {
    return complain("%s; or use --renderer cpu", error->message);
}

static bool gl_prepare(renderer *base, const mote_effect *effect, bool linear) {
    mote_error error;
    return offscreen_prepare(((gl_renderer *)base)->offscreen, effect, linear, &error) == MOTE_OK ||
           suggest_cpu(&error);
}

static bool gl_draw(renderer *base, const mote_frame *frame, const mote_raster_scene *scene,
                    const mote_image *picture) {
    mote_error error;
    return offscreen_draw(((gl_renderer *)base)->offscreen, frame, picture, scene, &error) == MOTE_OK ||
           suggest_cpu(&error);
}

static bool gl_draw_floats(renderer *base, const mote_frame *frame, const mote_raster_scene *scene,
                           const mote_float_image *picture, bool is_data) {
    mote_error error;
    return offscreen_draw_floats(((gl_renderer *)base)->offscreen, frame, picture, scene, is_data, &error) == MOTE_OK ||
           suggest_cpu(&error);
}

static void gl_close(renderer *base) {
    offscreen_destroy(((gl_renderer *)base)->offscreen);
    free(base);
}

renderer *gl_renderer_open(void) {
    gl_renderer *self = allocate(1, sizeof *self);
    if (!self) return NULL;
    mote_error error;
    *self = (gl_renderer){{gl_prepare, gl_draw, gl_draw_floats, gl_close}, offscreen_create(OFFSCREEN_GL, &error)};
    if (self->offscreen) return &self->base;
    suggest_cpu(&error);
    free(self);
    return NULL;
}
