/* The renderer works whatever state the host left OpenGL in, and leaves what it promises. */
#include "fixture.h"

/* The texture units that the renderer may use. */
enum { UNITS = 11 };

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
    for (GLuint unit = 0; unit < UNITS; unit++) {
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
    glActiveTexture(GL_TEXTURE0 + UNITS);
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

enum { MOST_STATE = 32 + 3 * UNITS };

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
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        values[count++] = integer(GL_TEXTURE_BINDING_2D);
        values[count++] = integer(GL_TEXTURE_BINDING_2D_ARRAY);
        values[count++] = integer(GL_SAMPLER_BINDING);
    }
    glActiveTexture((GLenum)values[0]);
}

TEST(any_state_goes_in_and_comes_out_as_it_was) {
    mote_effect *effect = mote_effect_parse("{mote: 1, emitters: [{emit: {bursts: [{time: 0, count: 1}]},"
                                            " init: [{type: 'size', value: 4}], draw: {type: 'mesh',"
                                            " shade: [{type: 'mask', map: 'builtin:square'}]}}]}",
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
    assert_int_equal(mote_gl_prepare(renderer, effect, NULL), MOTE_OK);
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
    glActiveTexture(GL_TEXTURE0 + UNITS);
    assert_int_equal(integer(GL_TEXTURE_BINDING_2D), depth);
    mote_gl_destroy(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_state_goes_in_and_comes_out_as_it_was),
        cmocka_unit_test(a_host_may_have_the_state_reset_instead),
    };
    return RUN_WITH_BOTH(tests);
}
