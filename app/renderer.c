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
    return complain_of(&error);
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

static bool multiplies(const mote_batch *batch) {
    return batch->material->blend == MOTE_BLEND_MULTIPLY;
}

/* Draws the multiply batches alone over white, which gives the share of light that they let through. */
static bool draw_filter(renderer *self, const mote_frame *frame, mote_image *filter) {
    static const backdrop white = {.colors = {{1, 1, 1}, {1, 1, 1}}};
    mote_batch *batches = allocate((size_t)frame->batch_count, sizeof *batches);
    if (!batches) return false;
    mote_frame part = *frame;
    part.batches = batches;
    part.batch_count = 0;
    for (int i = 0; i < frame->batch_count; i++) {
        if (multiplies(&frame->batches[i])) batches[part.batch_count++] = frame->batches[i];
    }
    bool drawn = self->draw(self, &part, &white, ALPHA_STRAIGHT, filter);
    free(batches);
    return drawn;
}

/* Raises the picture's alpha until it holds back as much light as the filter does. Alpha has no colour, so a tint
 * becomes a grey of the same brightness. The order of the batches does not matter to a product. */
static void darken_behind(mote_image *picture, const mote_image *filter) {
    for (size_t i = 0, size = (size_t)picture->width * picture->height * 4; i < size; i += 4) {
        const uint8_t *passed = filter->pixels + i;
        int luma = (54 * passed[0] + 183 * passed[1] + 19 * passed[2] + 128) / 256; /* BT.709 */
        picture->pixels[i + 3] = (uint8_t)(255 - ((255 - picture->pixels[i + 3]) * luma + 127) / 255);
    }
}

bool render_picture(renderer *self, const mote_frame *frame, const backdrop *background, alpha_mode alpha,
                    mote_image *picture) {
    bool needs_filter = false;
    for (int i = 0; i < frame->batch_count; i++)
        needs_filter |= background->transparent && multiplies(&frame->batches[i]);
    if (!needs_filter) return self->draw(self, frame, background, alpha, picture);

    mote_image filter;
    bool drawn = allocate_picture(&filter, picture->width, picture->height) && draw_filter(self, frame, &filter) &&
                 self->draw(self, frame, background, ALPHA_PREMULTIPLIED, picture);
    if (drawn) darken_behind(picture, &filter);
    if (drawn && alpha == ALPHA_STRAIGHT) straighten_alpha(picture);
    free(filter.pixels);
    return drawn;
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
