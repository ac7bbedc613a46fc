/* The renderer fits what the host draws into: its depth, matrices, linear light and multisampling. */
#include "fixture.h"

/* The square, with a softness of 8, before a wall whose depth is stored so. */
static int red_before_wall(mote_gl *renderer, float stored, bool depth_test) {
    test_frame *drawn = square();
    drawn->materials->softness = 8;
    drawn->materials->depth_test = depth_test;
    clear(stored);
    mote_gl_target target = {SIDE, SIDE, .scene_depth = depth_texture(stored)};
    assert_int_equal(draw(renderer, drawn, target), MOTE_OK);
    glDeleteTextures(1, &target.scene_depth);
    return red_at(32, 32);
}

TEST(the_scene_hides_and_softens) {
    mote_gl *renderer = create((mote_gl_options){0});
    assert_int_equal(red_before_wall(renderer, 1 - 1.0f / 96, true), 0);
    assert_int_equal(red_before_wall(renderer, 1 - 1.0f / 96, false), 255);
    assert_near(red_before_wall(renderer, 1 - 1.0f / 102, true), 64, 1);
    assert_int_equal(red_before_wall(renderer, 1, true), 255);
    mote_gl_destroy(renderer);
}

TEST(depth_may_be_reversed) {
    PFNGLCLIPCONTROLPROC clip_control;
    offscreen_load(&context, clip_control, api == OFFSCREEN_ES ? "glClipControlEXT" : "glClipControl");
    clip_control(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    mote_gl *renderer = create((mote_gl_options){.reversed_depth = true});
    assert_int_equal(red_before_wall(renderer, 1.0f / 96, true), 0);
    assert_near(red_before_wall(renderer, 1.0f / 102, true), 64, 1);
    assert_int_equal(red_before_wall(renderer, 0, true), 255);
    mote_gl_destroy(renderer);
    clip_control(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
}

TEST(the_hosts_matrices_win) {
    const float view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 8, 8, 0, 1};
    const float projection[16] = {1.0f / 16, 0, 0, 0, 0, 1.0f / 16, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1};
    mote_gl *renderer = create((mote_gl_options){0});
    draw(renderer, square(), (mote_gl_target){SIDE, SIDE, view, projection});
    assert_int_equal(red_at(32, 32) + red_at(63, 63), 2 * 255);
    assert_int_equal(red_at(31, 32) + red_at(32, 31), 0);
    mote_gl_destroy(renderer);
}

TEST(linear_light_is_decoded_and_then_brightened) {
    mote_gl *renderer = create((mote_gl_options){.linear = true});
    test_frame *drawn = flat_frame();
    add_sprite(drawn, .width = 16, .height = 16, .color = {32768, 0, 0, 65535})->intensity = 3;
    draw(renderer, drawn, whole);
    assert_near(red_at(32, 32), 255 * 0.214 * 3, 1);
    mote_gl_destroy(renderer);
}

TEST(quads_with_weights_give_the_linear_light_of_separate_batches) {
    static uint8_t pictures[2][SIDE * SIDE * 4];
    mote_gl *renderer = create((mote_gl_options){.linear = true});
    for (int merged = 0; merged < 2; merged++) {
        clear(1);
        draw(renderer, smoke_and_sparks(merged), whole);
        glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pictures[merged]);
    }
    assert_true(red_at(32, 32) > 50);
    for (size_t i = 0; i < sizeof *pictures; i++) assert_near(pictures[1][i], pictures[0][i], 1);
    mote_gl_destroy(renderer);
}

TEST(multisampling_takes_no_colour_beyond_a_fading_strips_own) {
    GLuint framebuffers[2], buffers[2];
    GLint usual;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &usual);
    glGenFramebuffers(2, framebuffers);
    glGenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[i]);
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4 * i, GL_RGBA16F, SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffers[i]);
    }
    for (int linear = 0; linear < 2; linear++) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[1]);
        mote_gl *renderer = create((mote_gl_options){.linear = linear});
        test_frame *drawn = flat_frame();
        for (int i = 0; i < 16; i++) {
            float x = 3.07F * (float)i - 24;
            add_strip(drawn, {{x, 0, 0}, 0, 18, HALF_WHITE, MOTE_STRIP_DRAWN}, {{x + 0.6F, 0, 0}, 1, 18});
        }
        draw(renderer, drawn, whole);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[0]);
        glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[0]);
        float row[SIDE][4], light = 0;
        glReadPixels(0, 32, SIDE, 1, GL_RGBA, GL_FLOAT, row);
        for (int x = 0; x < SIDE; x++) {
            assert_near(row[x][0], 0.5, 0.5);
            light += row[x][0];
        }
        assert_near(light, 16 * 0.6 * 0.25, 0.5);
        mote_gl_destroy(renderer);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)usual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_hides_and_softens),
        cmocka_unit_test(depth_may_be_reversed),
        cmocka_unit_test(the_hosts_matrices_win),
        cmocka_unit_test(linear_light_is_decoded_and_then_brightened),
        cmocka_unit_test(quads_with_weights_give_the_linear_light_of_separate_batches),
        cmocka_unit_test(multisampling_takes_no_colour_beyond_a_fading_strips_own),
    };
    return RUN_WITH_BOTH(tests);
}
