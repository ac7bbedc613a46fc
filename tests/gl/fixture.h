/* A context that a host made, with a framebuffer of SIDE pixels a side, for the renderer to work in. */
#ifndef MOTE_TESTS_GL_FIXTURE_H
#define MOTE_TESTS_GL_FIXTURE_H

#include "offscreen/context.h"
#include "raster/frames.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

extern offscreen_context context;
extern offscreen_api api;

/* What the renderer has asked of OpenGL since `create`. */
extern struct call_counts { int draws, uploads, queries, compiles; } calls;

int open_context(void **state);
int close_context(void **state);

/* Runs the tests with OpenGL, and again with OpenGL ES. */
#define RUN_WITH_BOTH(tests)                                                                                           \
    (cmocka_run_group_tests_name("OpenGL", tests, open_context, close_context) ||                                      \
     (api = OFFSCREEN_ES, cmocka_run_group_tests_name("OpenGL ES", tests, open_context, close_context)))

/* To black, and this stored depth. */
void clear(float depth);

/* It also clears the framebuffer. */
mote_gl *create(mote_gl_options options);

/* Counted from the bottom left. */
int red_at(int x, int y);

extern const mote_gl_target whole;

/* A red square of 16 units, seen in perspective from 100 units away. */
test_frame *square(void);

mote_status draw(mote_gl *renderer, const test_frame *drawn, mote_gl_target target);

/* Makes one with this stored depth everywhere, and leaves it bound. */
GLuint depth_texture(float stored);

#endif
