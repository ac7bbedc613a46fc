/* The renderer inside a host's own context: depth, state, the cache and failures. */
#include "offscreen/context.h"
#include "raster/frames.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

static offscreen_context context;
static offscreen_api api;
static struct { int draws, uploads, queries; } calls;

static void count_draw(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
    calls.draws++;
    glDrawArraysInstanced(mode, first, count, instances);
}

static void count_upload(GLsizei count, GLuint *names) {
    calls.uploads++;
    glGenTextures(count, names);
}

static void count_query(GLenum name, GLint *value) {
    calls.queries++;
    glGetIntegerv(name, value);
}

static void *counting_loader(const char *name) {
    if (strcmp(name, "glDrawArraysInstanced") == 0) return __extension__(void *) count_draw;
    if (strcmp(name, "glGenTextures") == 0) return __extension__(void *) count_upload;
    if (strcmp(name, "glGetIntegerv") == 0) return __extension__(void *) count_query;
    return context.loader(name);
}

static void attach(GLenum attachment, GLenum format) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static int open_context(__attribute__((unused)) void **state) {
    mote_error error;
    if (offscreen_context_open(&context, api, &error) != MOTE_OK) fail_with("%s", error.message);
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    glViewport(0, 0, SIDE, SIDE);
    return 0;
}

static int close_context(__attribute__((unused)) void **state) {
    offscreen_context_close(&context);
    return 0;
}

static void clear(float depth) {
    glClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 1});
    glClearBufferfv(GL_DEPTH, 0, &depth);
}

static mote_gl *create(mote_gl_options options) {
    mote_error error;
    mote_gl *renderer = mote_gl_create(counting_loader, &options, &error);
    if (!renderer) fail_with("%s", error.message);
    memset(&calls, 0, sizeof calls);
    clear(1);
    return renderer;
}

/* Counted from the bottom left. */
static int red_at(int x, int y) {
    uint8_t pixel[4];
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return pixel[0];
}

static const mote_gl_target whole = {SIDE, SIDE};

/* A red square of 16 units, seen in perspective from 100 units away. */
static test_frame *square(void) {
    test_frame *self = perspective_frame();
    self->frame.view.near_plane = 1;
    add_sprite(self, .width = 16, .height = 16, .color = RED);
    return self;
}

static mote_status draw(mote_gl *renderer, const test_frame *drawn, mote_gl_target target) {
    return mote_gl_draw(renderer, &drawn->frame, &target, NULL);
}

static GLuint depth_texture(float stored) {
    static float depths[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) depths[i] = stored;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, SIDE, SIDE, 0, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    return texture;
}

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

static GLint integer(GLenum name) {
    GLint value;
    glGetIntegerv(name, &value);
    return value;
}

/* Leaves OpenGL in a state that no draw could work with, and gives the scene's depth. */
static GLuint upset_state(void) {
    GLuint names[2], depth = depth_texture(1);
    glGenBuffers(2, names);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, names[0]);
    glBindBuffer(GL_ARRAY_BUFFER, names[1]);
    glGenVertexArrays(1, names);
    glBindVertexArray(names[0]);
    for (GLuint unit = 0; unit < 2; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGenTextures(2, names);
        glBindTexture(GL_TEXTURE_2D, names[0]);
        glBindTexture(GL_TEXTURE_2D_ARRAY, names[1]);
        glGenSamplers(1, names);
        glBindSampler(unit, names[0]);
    }
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 5);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glDisable(GL_DEPTH_TEST);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendEquationSeparate(GL_MIN, GL_MAX);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_DST_ALPHA, GL_ZERO, GL_SRC_COLOR);
    glActiveTexture(GL_TEXTURE5);
    glBindTexture(GL_TEXTURE_2D, depth);
    return depth;
}

static GLuint hosts_program(void) {
    const char *parts[] = {api == OFFSCREEN_ES ? "#version 300 es\n" : "#version 330\n", "void main() {}"};
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, parts, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

enum { MOST_STATE = 32 };

static void read_state(GLint values[MOST_STATE]) {
    static const GLenum names[] = {GL_ACTIVE_TEXTURE,
                                   GL_CURRENT_PROGRAM,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_ARRAY_BUFFER_BINDING,
                                   GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                   GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_BLEND,
                                   GL_BLEND_EQUATION_RGB,
                                   GL_BLEND_EQUATION_ALPHA,
                                   GL_BLEND_SRC_RGB,
                                   GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,
                                   GL_BLEND_DST_ALPHA,
                                   GL_CULL_FACE,
                                   GL_CULL_FACE_MODE,
                                   GL_FRONT_FACE,
                                   GL_DEPTH_TEST,
                                   GL_DEPTH_WRITEMASK,
                                   GL_DEPTH_FUNC,
                                   GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_ALIGNMENT};
    size_t count = 0;
    for (; count < sizeof names / sizeof *names; count++) values[count] = integer(names[count]);
    for (GLuint unit = 0; unit < 2; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        values[count++] = integer(GL_TEXTURE_BINDING_2D);
        values[count++] = integer(GL_TEXTURE_BINDING_2D_ARRAY);
        values[count++] = integer(GL_SAMPLER_BINDING);
    }
    glActiveTexture((GLenum)values[0]);
}

TEST(any_state_goes_in_and_comes_out_as_it_was) {
    mote_effect *effect = mote_effect_parse("{mote: 1, emitters: [{emit: {bursts: [{time: 0, count: 1}]},"
                                            " init: [{type: 'size', value: 4}], draw: {type: 'mesh'}}]}",
                                            NULL, NULL);
    mote_world *world = mote_world_create(NULL, NULL);
    mote_play(world, effect, &(mote_play_options){.position = {20}});
    clear(1);
    mote_gl_target target = {SIDE, SIDE, .scene_depth = upset_state()};
    GLuint program = hosts_program();
    glUseProgram(program);
    GLint before[MOST_STATE] = {0}, after[MOST_STATE] = {0};
    read_state(before);

    mote_gl *renderer = create((mote_gl_options){0});
    draw(renderer, square(), target);
    mote_gl_draw_world(renderer, world, &(mote_camera){.position = {0, 0, 10}, .height = SIDE, .aspect = 1}, &target,
                       NULL);
    read_state(after);
    assert_memory_equal(before, after, sizeof before);
    assert_int_equal(red_at(32, 32) + red_at(52, 32), 2 * 255);

    glDeleteProgram(program);
    draw(renderer, square(), target);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    mote_gl_destroy(renderer);
    mote_world_destroy(world);
    mote_effect_release(effect);
    mote_gl_destroy(create((mote_gl_options){.resets_state = true})); /* for the tests that follow */
}

TEST(a_host_may_have_the_state_reset_instead) {
    mote_gl *renderer = create((mote_gl_options){.resets_state = true});
    GLuint depth = upset_state();
    test_frame *drawn = square();
    drawn->materials->blend = MOTE_BLEND_ADD;
    draw(renderer, drawn, (mote_gl_target){SIDE, SIDE, .scene_depth = depth});
    assert_int_equal(red_at(32, 32), 255);
    assert_int_equal(calls.queries, 0);

    static const GLenum promised[][2] = {
        {GL_CURRENT_PROGRAM, 0},
        {GL_VERTEX_ARRAY_BINDING, 0},
        {GL_ARRAY_BUFFER_BINDING, 0},
        {GL_ACTIVE_TEXTURE, GL_TEXTURE0},
        {GL_TEXTURE_BINDING_2D_ARRAY, 0},
        {GL_SAMPLER_BINDING, 0},
        {GL_BLEND, GL_FALSE},
        {GL_BLEND_EQUATION_RGB, GL_FUNC_ADD},
        {GL_BLEND_SRC_ALPHA, GL_ONE},
        {GL_BLEND_DST_RGB, GL_ONE_MINUS_SRC_ALPHA},
        {GL_CULL_FACE, GL_FALSE},
        {GL_DEPTH_TEST, GL_TRUE},
        {GL_DEPTH_WRITEMASK, GL_TRUE},
        {GL_DEPTH_FUNC, GL_LEQUAL},
        {GL_UNPACK_SKIP_ROWS, 0},
        {GL_PIXEL_UNPACK_BUFFER_BINDING, 0},
    };
    for (size_t i = 0; i < sizeof promised / sizeof *promised; i++) {
        assert_int_equal(integer(promised[i][0]), promised[i][1]);
    }
    glActiveTexture(GL_TEXTURE1);
    assert_int_equal(integer(GL_TEXTURE_BINDING_2D) + integer(GL_SAMPLER_BINDING), 0);
    glActiveTexture(GL_TEXTURE5);
    assert_int_equal(integer(GL_TEXTURE_BINDING_2D), depth);
    mote_gl_destroy(renderer);
}

TEST(the_cache_forgets_what_was_drawn_longest_ago) {
    enum { BYTES = 256 * 256 * 4 };
    static uint8_t pixels[BYTES];
    mote_gl *renderer = create((mote_gl_options){.cache_bytes = (size_t)3 * BYTES}); /* two, with their mipmaps */
    static const int ids_and_uploads[][2] = {{7, 1}, {3, 2}, {7, 2}, {5, 3}, {7, 3}, {5, 3}, {3, 4}};
    for (int i = 0; i < 7; i++) {
        int id = ids_and_uploads[i][0];
        memset(pixels, 255, sizeof pixels);
        for (int at = 0; at < BYTES; at += 4) pixels[at] = (uint8_t)(10 * id);
        mote_texture texture = {id, {256, 256, pixels}, 1, 1};
        test_frame *drawn = square();
        drawn->materials->texture = &texture;
        draw(renderer, drawn, whole);
        assert_int_equal(red_at(32, 32), 10 * id);
        assert_int_equal(calls.uploads, ids_and_uploads[i][1]);
    }
    mote_gl_destroy(renderer);

    renderer = create((mote_gl_options){.cache_bytes = 1});
    for (int i = 0; i < 3; i++) draw(renderer, square(), whole);
    assert_int_equal(calls.uploads, 1);
    mote_gl_destroy(renderer);
}

TEST(batches_that_cannot_be_drawn_leave_the_others) {
    static uint8_t pixels[100000 * 4];
    mote_texture wide = {2, {100000, 1, pixels}, 1, 1};
    test_frame *drawn = square();
    drawn->materials->texture = &wide;
    for (int i = 0; i < 2; i++) add_sprite(drawn, .width = 16, .height = 16, .color = RED);
    drawn->batches[1].kind = MOTE_BATCH_STRIPS + 1;
    mote_gl *renderer = create((mote_gl_options){0});
    mote_error error;
    assert_int_equal(mote_gl_draw(renderer, &drawn->frame, &whole, &error), MOTE_ERROR_UNSUPPORTED);
    assert_contains(error.message, "100000 x 1 pixels");
    assert_int_equal(red_at(32, 32), 255);
    assert_int_equal(calls.draws, 1);
    mote_gl_destroy(renderer);
}

TEST(instances_share_one_draw_call) {
    mote_effect *effect = mote_effect_parse("{mote: 1, emitters: [{emit: {bursts: [{time: 0, count: 50}]},"
                                            " init: [{type: 'size', value: 2}], draw: {texture: 'builtin:square'}}]}",
                                            NULL, NULL);
    mote_world *world = mote_world_create(NULL, NULL);
    mote_camera camera = {.position = {0, 0, 10}, .height = SIDE, .aspect = 1};
    mote_gl *renderer = create((mote_gl_options){0});
    assert_int_equal(mote_gl_draw_world(renderer, world, &camera, &whole, NULL), MOTE_OK);
    assert_int_equal(calls.draws, 0);

    for (int i = 0; i < 8; i++) mote_play(world, effect, &(mote_play_options){.position = {4.0 * i}});
    assert_int_equal(mote_gl_draw_world(renderer, world, &camera, &whole, NULL), MOTE_OK);
    assert_int_equal(calls.draws, 1);
    for (int x = 0; x < 32; x++) assert_int_equal(red_at(32 + x, 32), x % 4 == 0 || (x % 4 == 3 && x < 28) ? 255 : 0);

    mote_error error;
    camera.fov = NAN;
    assert_int_equal(mote_gl_draw_world(renderer, world, &camera, &whole, &error), MOTE_ERROR_ARGUMENT);
    assert_string_equal(error.message, mote_world_error(world)->message);
    mote_gl_destroy(renderer);
    mote_world_destroy(world);
    mote_effect_release(effect);
}

TEST(any_allocation_may_fail) {
    for (size_t fail_at = 1;; fail_at++) {
        counting_heap heap = {.fail_at = fail_at};
        mote_error error = {0};
        mote_gl *renderer =
            mote_gl_create(context.loader, &(mote_gl_options){.allocator = counting_allocator(&heap)}, &error);
        mote_status status = renderer ? draw(renderer, square(), whole) : error.status;
        bool failed = heap.calls >= fail_at;
        assert_int_equal(status, failed ? MOTE_ERROR_MEMORY : MOTE_OK);
        if (renderer) {
            clear(1);
            assert_int_equal(draw(renderer, square(), whole), MOTE_OK);
            assert_int_equal(red_at(32, 32), 255);
        }
        mote_gl_destroy(renderer);
        assert_int_equal(heap.live_bytes, 0);
        if (!failed) break;
    }
}

static void *loader_without_samplers(const char *name) {
    return strcmp(name, "glBindSampler") == 0 ? NULL : context.loader(name);
}

static const GLubyte *old_version(__attribute__((unused)) GLenum name) {
    return (const GLubyte *)(api == OFFSCREEN_ES ? "OpenGL ES 2.0" : "3.2.0");
}

static void *old_loader(const char *name) {
    return strcmp(name, "glGetString") == 0 ? __extension__(void *) old_version : context.loader(name);
}

static void assert_refused(mote_gl_loader *loader, mote_gl_options options, const char *reason) {
    mote_error error;
    assert_null(mote_gl_create(loader, &options, &error));
    assert_contains(error.message, reason);
}

TEST(wrong_calls_are_explained) {
    assert_refused(NULL, (mote_gl_options){0}, "loader is NULL");
    assert_refused(loader_without_samplers, (mote_gl_options){0}, "glBindSampler");
    assert_refused(old_loader, (mote_gl_options){0}, "ask for OpenGL 3.3");
    assert_refused(context.loader, (mote_gl_options){.log_depth_far = NAN}, "log_depth_far");
    assert_refused(context.loader, (mote_gl_options){.log_depth_far = 9, .reversed_depth = true}, "only one");

    mote_gl *renderer = create((mote_gl_options){0});
    mote_error error;
    assert_int_equal(mote_gl_draw(renderer, NULL, &whole, &error), MOTE_ERROR_ARGUMENT);
    assert_contains(error.message, "frame is NULL");
    assert_int_equal(mote_gl_draw(renderer, &(mote_frame){0}, &(mote_gl_target){0}, &error), MOTE_ERROR_ARGUMENT);
    assert_contains(error.message, "width and height");
    mote_gl_destroy(renderer);

    close_context(NULL);
    assert_refused(context.loader, (mote_gl_options){0}, "no OpenGL context is current");
    open_context(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_hides_and_softens),
        cmocka_unit_test(depth_may_be_reversed),
        cmocka_unit_test(the_hosts_matrices_win),
        cmocka_unit_test(linear_light_is_decoded_and_then_brightened),
        cmocka_unit_test(quads_with_weights_give_the_linear_light_of_separate_batches),
        cmocka_unit_test(multisampling_takes_no_colour_beyond_a_fading_strips_own),
        cmocka_unit_test(any_state_goes_in_and_comes_out_as_it_was),
        cmocka_unit_test(a_host_may_have_the_state_reset_instead),
        cmocka_unit_test(the_cache_forgets_what_was_drawn_longest_ago),
        cmocka_unit_test(batches_that_cannot_be_drawn_leave_the_others),
        cmocka_unit_test(instances_share_one_draw_call),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(wrong_calls_are_explained),
    };
    int failures = cmocka_run_group_tests_name("OpenGL", tests, open_context, close_context);
    api = OFFSCREEN_ES;
    return failures + cmocka_run_group_tests_name("OpenGL ES", tests, open_context, close_context);
}
