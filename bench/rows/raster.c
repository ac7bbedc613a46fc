/* The CPU renderer against the OpenGL renderer on llvmpipe, one thread each, drawing the same frame.
 *
 * OpenGL gets its cheapest target, 8-bit colour with no depth, and its time ends at glFinish with nothing read back.
 * The CPU renderer's ends with the pixels in the caller's memory. */
#include "bench.h"

#include "mote/preview.h"
#include "offscreen/offscreen.h"

#include <GL/glcorearb.h>
#include <stdlib.h>
#include <string.h>

enum { PICTURE_WIDTH = 1920, PICTURE_HEIGHT = 1080, PICTURE_BYTES = PICTURE_WIDTH * PICTURE_HEIGHT * 4 };

typedef struct {
    float count, size;
    bool colored, shaded;
} load;

typedef struct {
    mote_world *world;
    mote_frame frame;
    mote_batch batch;
    mote_material material;
    mote_texture texture; /* owns its pixels */

    mote_raster *raster;
    mote_image picture;

    offscreen_context context;
    mote_gl *gl;
    PFNGLCLEARPROC clear;
    PFNGLFINISHPROC finish;
} stage;

/* No built-in texture has colours, so this paints two ramps over a copy of the workload's. */
static void copy_texture(stage *self, bool colored) {
    mote_image from = self->material.texture->image;
    size_t size = (size_t)from.width * (size_t)from.height * 4;
    self->texture = *self->material.texture;
    self->material.texture = &self->texture;
    uint8_t *pixel = self->texture.image.pixels = memcpy(bench_allocate(size, 1), from.pixels, size);
    for (int i = 0; colored && i < from.width * from.height; i++, pixel += 4) {
        pixel[0] = (uint8_t)(255 * (i % from.width) / from.width);
        pixel[1] = (uint8_t)(255 * (i / from.width) / from.height);
    }
}

static stage *set_stage(const load *work) {
    stage *self = bench_allocate(1, sizeof *self);
    mote_error error;
    self->raster = mote_raster_create(NULL, &error);
    self->world = mote_world_create(NULL, &error);
    if (!self->raster || !self->world) bench_fail("%s", error.message);
    self->picture = (mote_image){PICTURE_WIDTH, PICTURE_HEIGHT, bench_allocate(PICTURE_BYTES, 1)};

    mote_effect *effect = bench_workload(work->shaded ? "shaded" : "sprites", NULL);
    mote_parameter parameters[] = {
        {"count", {work->count}},
        {"size", {work->size}},
        {"area", {PICTURE_WIDTH - 1.5F * work->size, PICTURE_HEIGHT - 1.5F * work->size, 0}},
    };
    mote_play(self->world, effect, &(mote_play_options){.parameters = parameters, .parameter_count = 3});
    const mote_frame *frame = mote_world_draw(self->world, &mote_effect_preview(effect)->camera);
    mote_effect_release(effect);
    if (!frame || frame->batch_count != 1 || frame->batches->count != (int)work->count) {
        bench_fail("the sprites did not come out as one whole batch");
    }
    self->frame = *frame;
    self->batch = *frame->batches;
    self->material = *self->batch.material;
    self->frame.batches = &self->batch;
    self->batch.material = &self->material;
    copy_texture(self, work->colored);
    return self;
}

static void stop(void *state) {
    stage *self = state;
    mote_gl_destroy(self->gl);
    offscreen_context_close(&self->context);
    mote_raster_destroy(self->raster);
    mote_world_destroy(self->world);
    free(self->texture.image.pixels);
    free(self->picture.pixels);
    free(self);
}

static double draw_on_cpu(void *state) {
    stage *self = state;
    mote_error error;
    if (mote_raster_draw(self->raster, &self->frame, &self->picture, NULL, &error)) bench_fail("%s", error.message);
    return self->batch.count;
}

static bench_task start_cpu(const void *setup) {
    return (bench_task){set_stage(setup), draw_on_cpu, stop};
}

static double draw_with_gl(void *state) {
    stage *self = state;
    mote_error error;
    mote_gl_target target = {PICTURE_WIDTH, PICTURE_HEIGHT, .upside_down = true};
    self->clear(GL_COLOR_BUFFER_BIT);
    if (mote_gl_draw(self->gl, &self->frame, &target, &error)) bench_fail("%s", error.message);
    self->finish();
    return self->batch.count;
}

/* Calls an OpenGL function that is needed only once. */
#define CALL(context, type, name, ...)                                                                                 \
    do {                                                                                                               \
        type function;                                                                                                 \
        offscreen_load(context, function, name);                                                                       \
        function(__VA_ARGS__);                                                                                         \
    } while (0)

static void bind_target(const offscreen_context *context) {
    GLuint framebuffer, color;
    CALL(context, PFNGLGENRENDERBUFFERSPROC, "glGenRenderbuffers", 1, &color);
    CALL(context, PFNGLBINDRENDERBUFFERPROC, "glBindRenderbuffer", GL_RENDERBUFFER, color);
    CALL(context, PFNGLRENDERBUFFERSTORAGEPROC, "glRenderbufferStorage", GL_RENDERBUFFER, GL_RGBA8, PICTURE_WIDTH,
         PICTURE_HEIGHT);
    CALL(context, PFNGLGENFRAMEBUFFERSPROC, "glGenFramebuffers", 1, &framebuffer);
    CALL(context, PFNGLBINDFRAMEBUFFERPROC, "glBindFramebuffer", GL_FRAMEBUFFER, framebuffer);
    CALL(context, PFNGLFRAMEBUFFERRENDERBUFFERPROC, "glFramebufferRenderbuffer", GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
         GL_RENDERBUFFER, color);
    CALL(context, PFNGLVIEWPORTPROC, "glViewport", 0, 0, PICTURE_WIDTH, PICTURE_HEIGHT);
    CALL(context, PFNGLCLEARCOLORPROC, "glClearColor", 0, 0, 0, 1);
}

/* The times mean nothing unless both draw the same picture. Blending in 8 bits accounts for a level or two. */
static void compare_pictures(stage *self) {
    uint8_t *pixels = bench_allocate(PICTURE_BYTES, 1);
    draw_on_cpu(self);
    draw_with_gl(self);
    CALL(&self->context, PFNGLREADPIXELSPROC, "glReadPixels", 0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, GL_RGBA,
         GL_UNSIGNED_BYTE, pixels);
    double difference = 0;
    for (size_t i = 0; i < PICTURE_BYTES; i++) difference += abs(pixels[i] - self->picture.pixels[i]);
    free(pixels);
    difference /= PICTURE_BYTES;
    if (difference > 3) bench_fail("the renderers' pictures differ by %.1f levels on average", difference);
}

static bench_task start_llvmpipe(const void *setup) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("LP_NUM_THREADS", "1", 1);
    stage *self = set_stage(setup);
    mote_error error;
    if (offscreen_context_open(&self->context, OFFSCREEN_GL, &error)) bench_fail("%s", error.message);
    PFNGLGETSTRINGPROC get_string;
    offscreen_load(&self->context, get_string, "glGetString");
    const char *driver = (const char *)get_string(GL_RENDERER);
    if (!strstr(driver, "llvmpipe")) bench_fail("OpenGL is %s here, and these rows need Mesa's llvmpipe", driver);

    self->gl = mote_gl_create(self->context.loader, NULL, &error);
    if (!self->gl) bench_fail("%s", error.message);
    offscreen_load(&self->context, self->clear, "glClear");
    offscreen_load(&self->context, self->finish, "glFinish");
    bind_target(&self->context);
    compare_pictures(self);
    return (bench_task){self, draw_with_gl, stop};
}

static const load loads[] = {{100000, 8},
                             {20000, 32},
                             {1000, 256},
                             {100000, 8, true},
                             {20000, 32, true},
                             {1000, 256, true},
                             {100000, 8, .shaded = true},
                             {20000, 32, .shaded = true},
                             {1000, 256, .shaded = true}};

#define ROW(name, work, index, goal)                                                                                   \
    { name, work, NULL, {"CPU renderer", start_cpu, &loads[index]}, {"llvmpipe", start_llvmpipe, &loads[index]}, goal }

const bench_row raster_rows[] = {
    ROW("sprites-8", "100,000 sprites of 8 pixels", 0, 3),
    ROW("sprites-32", "20,000 sprites of 32 pixels", 1, 3),
    ROW("sprites-256", "1,000 sprites of 256 pixels", 2, 3),
    ROW("sprites-8-color", "100,000 coloured sprites of 8 pixels", 3, 2),
    ROW("sprites-32-color", "20,000 coloured sprites of 32 pixels", 4, 2),
    ROW("sprites-256-color", "1,000 coloured sprites of 256 pixels", 5, 2),
    ROW("shaded-8", "100,000 eroded, lit sprites of 8 pixels", 6, 3),
    ROW("shaded-32", "20,000 eroded, lit sprites of 32 pixels", 7, 3),
    ROW("shaded-256", "1,000 eroded, lit sprites of 256 pixels", 8, 3),
    {0},
};
