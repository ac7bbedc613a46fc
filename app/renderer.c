#include "renderer.h"

#include "messages.h"

#include <stdlib.h>

typedef struct {
    renderer base;
    mote_raster *raster;
} cpu_renderer;

mote_raster_scene renderer_scene(const backdrop *background, alpha_mode alpha) {
    mote_raster_scene scene = {.backdrop = background->transparent ? MOTE_BACKDROP_TRANSPARENT : MOTE_BACKDROP_GRADIENT,
                               .premultiplied = alpha == ALPHA_PREMULTIPLIED};
    memcpy(scene.background, background->colors, sizeof scene.background);
    return scene;
}

static bool cpu_draw(renderer *base, const mote_frame *frame, const backdrop *background, alpha_mode alpha,
                     mote_image *picture) {
    mote_raster_scene scene = renderer_scene(background, alpha);
    mote_error error;
    if (mote_raster_draw(((cpu_renderer *)base)->raster, frame, picture, &scene, &error) == MOTE_OK) return true;
    print_problem(NULL, &error);
    return false;
}

static void cpu_close(renderer *base) {
    mote_raster_destroy(((cpu_renderer *)base)->raster);
    free(base);
}

static renderer *cpu_renderer_open(mote_simd simd, const mote_jobs *jobs) {
    cpu_renderer *self = allocate(1, sizeof *self);
    if (!self) return NULL;
    mote_error error;
    self->base = (renderer){cpu_draw, cpu_close};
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

void straighten_alpha(mote_image *picture) {
    uint8_t *end = picture->pixels + (size_t)picture->width * picture->height * 4;
    for (uint8_t *pixel = picture->pixels; pixel < end; pixel += 4) {
        int alpha = pixel[3];
        for (int channel = 0; channel < 3; channel++) alpha = pixel[channel] > alpha ? pixel[channel] : alpha;
        pixel[3] = (uint8_t)alpha;
        if (alpha == 0 || alpha == 255) continue;
        for (int channel = 0; channel < 3; channel++) pixel[channel] = (pixel[channel] * 255 + alpha / 2) / alpha;
    }
}

bool allocate_picture(mote_image *picture, int width, int height) {
    *picture = (mote_image){width, height, allocate((size_t)width * height, 4)};
    return picture->pixels != NULL;
}
