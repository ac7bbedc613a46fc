/* The command's --renderer gl. */
#include "messages.h"
#include "offscreen.h"
#include "renderer.h"

#include <stdlib.h>

typedef struct {
    renderer base;
    offscreen *offscreen;
} gl_renderer;

static bool gl_draw(renderer *base, const mote_frame *frame, const backdrop *background, alpha_mode alpha,
                    mote_image *picture) {
    mote_raster_scene scene = renderer_scene(background, alpha);
    mote_error error;
    return offscreen_draw(((gl_renderer *)base)->offscreen, frame, picture, &scene, &error) == MOTE_OK ||
           complain("%s; or use --renderer cpu", error.message);
}

static void gl_close(renderer *base) {
    offscreen_destroy(((gl_renderer *)base)->offscreen);
    free(base);
}

renderer *gl_renderer_open(void) {
    gl_renderer *self = allocate(1, sizeof *self);
    if (!self) return NULL;
    mote_error error;
    *self = (gl_renderer){{gl_draw, gl_close}, offscreen_create(OFFSCREEN_GL, &error)};
    if (self->offscreen) return &self->base;
    complain("%s; or use --renderer cpu", error.message);
    free(self);
    return NULL;
}
