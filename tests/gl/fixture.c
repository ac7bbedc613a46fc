#include "fixture.h"

offscreen_context context;
offscreen_api api;
struct call_counts calls;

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

static void count_compile(GLuint shader) {
    calls.compiles++;
    glCompileShader(shader);
}

static void *counting_loader(const char *name) {
    if (strcmp(name, "glCompileShader") == 0) return __extension__(void *) count_compile;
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

int open_context(__attribute__((unused)) void **state) {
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

int close_context(__attribute__((unused)) void **state) {
    offscreen_context_close(&context);
    return 0;
}

void clear(float depth) {
    glClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 1});
    glClearBufferfv(GL_DEPTH, 0, &depth);
}

mote_gl *create(mote_gl_options options) {
    mote_error error;
    mote_gl *renderer = mote_gl_create(counting_loader, &options, &error);
    if (!renderer) fail_with("%s", error.message);
    memset(&calls, 0, sizeof calls);
    clear(1);
    return renderer;
}

int red_at(int x, int y) {
    uint8_t pixel[4];
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return pixel[0];
}

const mote_gl_target whole = {SIDE, SIDE};

test_frame *square(void) {
    test_frame *self = perspective_frame();
    self->frame.view.near_plane = 1;
    add_sprite(self, .width = 16, .height = 16, .color = RED);
    return self;
}

mote_status draw(mote_gl *renderer, const test_frame *drawn, mote_gl_target target) {
    return mote_gl_draw(renderer, &drawn->frame, &target, NULL);
}

GLuint depth_texture(float stored) {
    static float depths[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) depths[i] = stored;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, SIDE, SIDE, 0, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    return texture;
}
