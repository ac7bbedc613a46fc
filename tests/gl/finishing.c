/* The viewer's finishing on the GPU gives what <mote/finish.h> gives. */
#include "gl/finisher.h"
#include "gl/surface.h"
#include "offscreen/context.h"
#include "support/test.h"

enum { WIDTH = 151, HEIGHT = 85, COUNT = WIDTH * HEIGHT * 4 };

/* A dim ramp with translucent rows, and with bright spots of several colours, some of them on the edges. */
static void paint(float *light) {
    for (int i = 0; i < COUNT; i++) {
        int x = i / 4 % WIDTH, y = i / 4 / WIDTH, channel = i % 4;
        bool bright = x % 50 < 3 && y % 42 < 3;
        light[i] = channel == 3 ? (y % 2 ? 1 : (float)x / WIDTH)
                   : bright     ? (float)((x / 50 + y / 42 + channel) % 3) * 20
                                : (float)(x * channel + y) / 800;
    }
}

TEST(every_tone_map_and_width_of_bloom_agrees) {
    static const mote_finish finishes[] = {{1},
                                           {0.5F, MOTE_TONE_MAP_ACES, {0.5F, 0.1F, 1}},
                                           {2, MOTE_TONE_MAP_AGX, {1, 1, 0}},
                                           {1, MOTE_TONE_MAP_NEUTRAL, {0.3F, 0.02F, 4}},
                                           {1, MOTE_TONE_MAP_NONE, {2, 0, 0.1F}}};
    static float light[COUNT];
    static uint8_t by_cpu[COUNT], by_gpu[COUNT];
    offscreen_context context;
    gl_functions gl;
    gl_finisher gpu;
    mote_error error;
    if (offscreen_context_open(&context, OFFSCREEN_GL, &error) != MOTE_OK) fail_with("%s", error.message);
    load_gl_functions(&gl, context.loader);
    if (gl_finisher_open(&gpu, &gl, &error) != MOTE_OK) fail_with("%s", error.message);
    paint(light);
    framebuffer screen = {0};
    attachment source = {0};
    gl.GenFramebuffers(1, &screen.name);
    gl.BindFramebuffer(GL_FRAMEBUFFER, screen.name);
    attach(&gl, &source, GL_RGBA16F, WIDTH, HEIGHT, light);
    attach(&gl, &screen.color, GL_RGBA8, WIDTH, HEIGHT, NULL);

    mote_finisher *cpu = mote_finisher_create(NULL, NULL);
    for (size_t k = 0; k < sizeof finishes / sizeof *finishes; k++) {
        gl_finisher_run(&gpu, &source, &finishes[k], screen.name);
        gl.ReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, by_gpu);
        assert_int_equal(gl.GetError(), GL_NO_ERROR);
        assert_int_equal(mote_finish_image(cpu, &(mote_float_image){WIDTH, HEIGHT, light, true}, &finishes[k],
                                           &(mote_image){WIDTH, HEIGHT, by_cpu}, true, NULL),
                         MOTE_OK);
        for (int i = 0; i < COUNT; i++) assert_near(by_gpu[i], by_cpu[i], 1);
    }
    mote_finisher_destroy(cpu);
    offscreen_context_close(&context);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_tone_map_and_width_of_bloom_agrees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
