/* Colour is 16-bit fractions: these clamp after each blend, as floats would not, and faint layers add up, as in 8 bits
 * they would not. Depth is logarithmic, which suits a scene of any size. */
#include "offscreen.h"

#include "soften.h"

#include "base/error.h"

#include <GL/glcorearb.h>
#include <math.h>
#include <stdlib.h>

#define FARTHEST 1e12f
#define WHITE 65535.0f

#define FUNCTIONS(X)                                                                                                   \
    X(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer)                                                                       \
    X(PFNGLBINDTEXTUREPROC, BindTexture)                                                                               \
    X(PFNGLBLITFRAMEBUFFERPROC, BlitFramebuffer)                                                                       \
    X(PFNGLCLEARPROC, Clear)                                                                                           \
    X(PFNGLFRAMEBUFFERTEXTURE2DPROC, FramebufferTexture2D)                                                             \
    X(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers)                                                                       \
    X(PFNGLGENTEXTURESPROC, GenTextures)                                                                               \
    X(PFNGLGETERRORPROC, GetError)                                                                                     \
    X(PFNGLREADPIXELSPROC, ReadPixels)                                                                                 \
    X(PFNGLTEXIMAGE2DPROC, TexImage2D)                                                                                 \
    X(PFNGLVIEWPORTPROC, Viewport)

enum { COLOR, DEPTH, DEPTH_COPY, TEXTURES };
enum { PICTURE, COPY, FRAMEBUFFERS };

struct offscreen {
    offscreen_context context;
    mote_gl *renderer;
#define DECLARE(type, name) type name;
    FUNCTIONS(DECLARE)
#undef DECLARE
    GLuint framebuffers[FRAMEBUFFERS], textures[TEXTURES];
};

offscreen *offscreen_create(offscreen_api api, mote_error *error) {
    offscreen *self = calloc(1, sizeof *self);
    if (!self) {
        mote_fail_memory(error);
        return NULL;
    }
    if (offscreen_context_open(&self->context, api, error) == MOTE_OK) {
        self->renderer = mote_gl_create(self->context.loader, &(mote_gl_options){.log_depth_far = FARTHEST}, error);
    }
    if (!self->renderer) {
        offscreen_destroy(self);
        return NULL;
    }
#define LOAD(type, name) offscreen_load(&self->context, self->name, "gl" #name);
    FUNCTIONS(LOAD)
#undef LOAD
    self->GenTextures(TEXTURES, self->textures);
    self->GenFramebuffers(FRAMEBUFFERS, self->framebuffers);
    self->BindFramebuffer(GL_FRAMEBUFFER, self->framebuffers[PICTURE]);
    return self;
}

void offscreen_destroy(offscreen *self) {
    if (!self) return;
    mote_gl_destroy(self->renderer);
    offscreen_context_close(&self->context); /* takes the framebuffers and textures with it */
    free(self);
}

static size_t pixel_count(const mote_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static uint16_t fraction(float value) {
    return (uint16_t)(fminf(fmaxf(value, 0), 1) * WHITE + 0.5f);
}

static void paint_gradient(const mote_image *image, const float colors[2][3], uint16_t (*pixels)[4]) {
    for (int y = 0; y < image->height; y++) {
        float down = ((float)y + 0.5f) / (float)image->height;
        uint16_t color[4] = {[3] = fraction(1)};
        for (int i = 0; i < 3; i++) color[i] = fraction(colors[0][i] + (colors[1][i] - colors[0][i]) * down);
        for (int x = 0; x < image->width; x++) memcpy(pixels++, color, sizeof color);
    }
}

static void paint_image(const mote_image *image, bool premultiplied, uint16_t (*pixels)[4]) {
    for (size_t at = 0; at < pixel_count(image); at++) {
        const uint8_t *in = image->pixels + 4 * at;
        float alpha = (float)in[3] / 255;
        for (int i = 0; i < 3; i++) pixels[at][i] = fraction((float)in[i] / 255 * (premultiplied ? 1 : alpha));
        pixels[at][3] = fraction(alpha);
    }
}

static void prepare_color(offscreen *self, const mote_image *image, const mote_raster_scene *scene,
                          uint16_t (*pixels)[4]) {
    switch (scene->backdrop) {
    case MOTE_BACKDROP_GRADIENT: paint_gradient(image, scene->background, pixels); break;
    case MOTE_BACKDROP_IMAGE: paint_image(image, scene->premultiplied, pixels); break;
    default: memset(pixels, 0, pixel_count(image) * sizeof *pixels); break;
    }
    self->BindTexture(GL_TEXTURE_2D, self->textures[COLOR]);
    self->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_SHORT, pixels);
    self->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self->textures[COLOR], 0);
}

static void attach_depth(offscreen *self, int texture, int width, int height, const float *stored) {
    self->BindTexture(GL_TEXTURE_2D, self->textures[texture]);
    self->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, width, height, 0, GL_DEPTH_COMPONENT, GL_FLOAT, stored);
    self->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, self->textures[texture], 0);
}

static void prepare_depth(offscreen *self, const mote_image *image, const float *distances, float *stored) {
    for (size_t at = 0; distances && at < pixel_count(image); at++) {
        stored[at] = fminf(log2f(1 + fmaxf(distances[at], 0)) / log2f(1 + FARTHEST), 1);
    }
    attach_depth(self, DEPTH, image->width, image->height, distances ? stored : NULL);
    if (!distances) self->Clear(GL_DEPTH_BUFFER_BIT);
}

static unsigned copy_depth(void *user, const mote_gl_target *target) {
    offscreen *self = user;
    int width = target->width, height = target->height;
    self->BindFramebuffer(GL_DRAW_FRAMEBUFFER, self->framebuffers[COPY]);
    attach_depth(self, DEPTH_COPY, width, height, NULL);
    self->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    self->BindFramebuffer(GL_DRAW_FRAMEBUFFER, self->framebuffers[PICTURE]);
    return self->textures[DEPTH_COPY];
}

static void store(const mote_image *image, bool premultiplied, uint16_t (*pixels)[4]) {
    for (size_t at = 0; at < pixel_count(image); at++) {
        const uint16_t *in = pixels[at];
        uint8_t *out = image->pixels + 4 * at;
        unsigned alpha = in[3];
        for (int i = 0; i < 3 && !premultiplied; i++) alpha = in[i] > alpha ? in[i] : alpha;
        float scale = 255 / (premultiplied || alpha == 0 ? WHITE : (float)alpha);
        for (int i = 0; i < 3; i++) out[i] = (uint8_t)((float)in[i] * scale + 0.5f);
        out[3] = (uint8_t)((alpha + 128) / 257);
    }
}

mote_status offscreen_draw(offscreen *self, const mote_frame *frame, const mote_image *image,
                           const mote_raster_scene *scene, mote_error *error) {
    void *scratch = malloc(pixel_count(image) * sizeof(uint16_t[4]));
    if (!scratch) return mote_fail_memory(error);
    prepare_color(self, image, scene, scratch);
    prepare_depth(self, image, scene->depth, scratch);
    self->Viewport(0, 0, image->width, image->height);

    mote_gl_target target = {image->width, image->height, .upside_down = true};
    mote_status status = draw_softened(self->renderer, frame, target, scene->depth, copy_depth, self, error);
    self->ReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_SHORT, scratch);
    GLenum code = self->GetError();
    if (status == MOTE_OK && code != GL_NO_ERROR) {
        status = mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                           "OpenGL could not draw %d x %d pixels (error 0x%X): try a smaller picture", image->width,
                           image->height, code);
    }
    if (status == MOTE_OK) store(image, scene->premultiplied, scratch);
    free(scratch);
    return status;
}
