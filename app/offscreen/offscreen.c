/* sRGB colour is held in 16-bit fractions: these clamp after each blend, as floats would not, and faint layers add up,
 * as in 8 bits they would not. Linear light and data are held in 32-bit floats. */
#include "offscreen.h"

#include "gl/surface.h"

#include "base/error.h"
#include "base/srgb.h"

#include <math.h>
#include <stdlib.h>

#define WHITE 65535.0f

struct offscreen {
    offscreen_context context;
    surface surface;
};

offscreen *offscreen_create(offscreen_api api, mote_error *error) {
    offscreen *self = calloc(1, sizeof *self);
    if (!self) {
        mote_fail_memory(error);
        return NULL;
    }
    if (offscreen_context_open(&self->context, api, error) == MOTE_OK &&
        surface_open(&self->surface, self->context.loader, error) == MOTE_OK) {
        return self;
    }
    offscreen_destroy(self);
    return NULL;
}

void offscreen_destroy(offscreen *self) {
    if (!self) return;
    surface_close(&self->surface);
    offscreen_context_close(&self->context);
    free(self);
}

mote_status offscreen_prepare(offscreen *self, const mote_effect *effect, bool linear, mote_error *error) {
    return surface_prepare(&self->surface, linear, effect, error);
}

/* A picture in memory, in the form that the framebuffer holds it. */
typedef struct {
    int width, height;
    bool is_linear;
    uint16_t *fractions; /* or else: */
    float *floats;
} held_picture;

static size_t pixel_count(const held_picture *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

static uint16_t fraction(float value) {
    return (uint16_t)(fminf(fmaxf(value, 0), 1) * WHITE + 0.5f);
}

static void paint_row(const held_picture *picture, int y, const float color[4]) {
    const uint16_t fractions[] = {fraction(color[0]), fraction(color[1]), fraction(color[2]), fraction(color[3])};
    for (size_t at = (size_t)y * picture->width * 4, end = at + (size_t)picture->width * 4; at < end; at += 4) {
        if (picture->fractions) memcpy(picture->fractions + at, fractions, sizeof fractions);
        if (picture->floats) memcpy(picture->floats + at, color, sizeof(float[4]));
    }
}

static void paint_backdrop(const held_picture *picture, const mote_raster_scene *scene) {
    const float(*ends)[3] = scene->background;
    for (int y = 0; y < picture->height && scene->backdrop != MOTE_BACKDROP_IMAGE; y++) {
        float down = ((float)y + 0.5f) / (float)picture->height, color[4] = {0};
        for (int i = 0; i < 4 && scene->backdrop == MOTE_BACKDROP_GRADIENT; i++) {
            color[i] = i < 3 ? ends[0][i] + (ends[1][i] - ends[0][i]) * down : 1;
            if (picture->is_linear && i < 3) color[i] = srgb_decode(color[i]);
        }
        paint_row(picture, y, color);
    }
}

/* Gives the scene's depths as the surface stores them, for free; or NULL, which is a failure if it has any. */
static float *store_depths(const held_picture *picture, const float *distances) {
    float *stored = distances ? malloc(pixel_count(picture) * sizeof *stored) : NULL;
    for (size_t at = 0; stored && at < pixel_count(picture); at++) {
        stored[at] = fminf(log2f(1 + fmaxf(distances[at], 0)) / log2f(1 + SURFACE_FARTHEST), 1);
    }
    return stored;
}

static mote_status draw_held(offscreen *self, const mote_frame *frame, const held_picture *picture,
                             const mote_raster_scene *scene, mote_error *error) {
    mote_status status = surface_prepare(&self->surface, picture->is_linear, NULL, error);
    if (status != MOTE_OK) return status;
    void *pixels = picture->floats ? (void *)picture->floats : picture->fractions;
    float *depths = store_depths(picture, scene->depth);
    if (scene->depth && !depths) return mote_fail_memory(error);
    paint_backdrop(picture, scene);
    surface_begin(&self->surface, picture->floats ? GL_RGBA32F : GL_RGBA16, picture->width, picture->height, pixels,
                  depths);
    free(depths);
    status = surface_draw(&self->surface, frame, true, error);

    const gl_functions *gl = &self->surface.gl;
    gl->ReadPixels(0, 0, picture->width, picture->height, GL_RGBA, picture->floats ? GL_FLOAT : GL_UNSIGNED_SHORT,
                   pixels);
    GLenum code = gl->GetError();
    if (status != MOTE_OK || code == GL_NO_ERROR) return status;
    return mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                     "OpenGL could not draw %d x %d pixels (error 0x%X): try a smaller picture", picture->width,
                     picture->height, code);
}

static void load_bytes(const held_picture *picture, const uint8_t *bytes, bool premultiplied) {
    for (size_t at = 0; at < 4 * pixel_count(picture); at += 4) {
        float alpha = (float)bytes[at + 3] / 255;
        for (int i = 0; i < 4; i++)
            picture->fractions[at + i] = fraction((float)bytes[at + i] / 255 * (premultiplied || i == 3 ? 1 : alpha));
    }
}

static void store_bytes(const held_picture *picture, uint8_t *out, bool premultiplied) {
    for (const uint16_t *in = picture->fractions, *end = in + 4 * pixel_count(picture); in < end; in += 4, out += 4) {
        unsigned alpha = in[3];
        for (int i = 0; i < 3 && !premultiplied; i++) alpha = in[i] > alpha ? in[i] : alpha;
        float scale = 255 / (premultiplied || alpha == 0 ? WHITE : (float)alpha);
        for (int i = 0; i < 3; i++) out[i] = (uint8_t)((float)in[i] * scale + 0.5f);
        out[3] = (uint8_t)((alpha + 128) / 257);
    }
}

mote_status offscreen_draw(offscreen *self, const mote_frame *frame, const mote_image *image,
                           const mote_raster_scene *scene, mote_error *error) {
    held_picture picture = {image->width, image->height};
    picture.fractions = malloc(pixel_count(&picture) * sizeof(uint16_t[4]));
    if (!picture.fractions) return mote_fail_memory(error);
    if (scene->backdrop == MOTE_BACKDROP_IMAGE) load_bytes(&picture, image->pixels, scene->premultiplied);
    mote_status status = draw_held(self, frame, &picture, scene, error);
    if (status == MOTE_OK) store_bytes(&picture, image->pixels, scene->premultiplied);
    free(picture.fractions);
    return status;
}

mote_status offscreen_draw_floats(offscreen *self, const mote_frame *frame, const mote_float_image *image,
                                  const mote_raster_scene *scene, bool is_data, mote_error *error) {
    held_picture picture = {image->width, image->height, image->is_linear};
    if (image->is_linear || is_data) {
        picture.floats = image->pixels;
        return draw_held(self, frame, &picture, scene, error);
    }
    size_t count = 4 * pixel_count(&picture);
    picture.fractions = malloc(count * sizeof *picture.fractions);
    if (!picture.fractions) return mote_fail_memory(error);
    for (size_t i = 0; i < count && scene->backdrop == MOTE_BACKDROP_IMAGE; i++)
        picture.fractions[i] = fraction(image->pixels[i]);
    mote_status status = draw_held(self, frame, &picture, scene, error);
    for (size_t i = 0; i < count && status == MOTE_OK; i++) image->pixels[i] = (float)picture.fractions[i] / WHITE;
    free(picture.fractions);
    return status;
}
