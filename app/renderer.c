#include "renderer.h"

#include "messages.h"

#include <stdlib.h>

typedef struct {
    renderer base;
    mote_raster *raster;
} cpu_renderer;

static bool cpu_draw(renderer *base, const mote_frame *frame, const mote_raster_scene *scene,
                     const mote_image *picture) {
    mote_error error;
    return mote_raster_draw(((cpu_renderer *)base)->raster, frame, picture, scene, &error) == MOTE_OK ||
           complain_of(&error);
}

static bool cpu_draw_floats(renderer *base, const mote_frame *frame, const mote_raster_scene *scene,
                            const mote_float_image *picture, bool is_data) {
    (void)is_data;
    mote_error error;
    return mote_raster_draw_floats(((cpu_renderer *)base)->raster, frame, picture, scene, &error) == MOTE_OK ||
           complain_of(&error);
}

static void cpu_close(renderer *base) {
    mote_raster_destroy(((cpu_renderer *)base)->raster);
    free(base);
}

static renderer *cpu_renderer_open(mote_simd simd, const mote_jobs *jobs) {
    cpu_renderer *self = allocate(1, sizeof *self);
    if (!self) return NULL;
    mote_error error;
    self->base = (renderer){NULL, cpu_draw, cpu_draw_floats, cpu_close};
    self->raster = mote_raster_create(&(mote_raster_options){.simd = simd, .jobs = *jobs}, &error);
    if (self->raster) return &self->base;
    print_problem(NULL, &error);
    free(self);
    return NULL;
}

renderer *renderer_open(const options *given, const mote_jobs *jobs) {
    if (given->renderer == RENDERER_CPU) return cpu_renderer_open(given->simd, jobs);
#ifdef MOTE_WITH_GL
    return gl_renderer_open();
#else
    complain("this build has no OpenGL renderer; use --renderer cpu");
    return NULL;
#endif
}
