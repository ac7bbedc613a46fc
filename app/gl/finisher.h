/* What <mote/finish.h> does, on the GPU. It carries out the passes of finish.glsl. */
#ifndef MOTE_APP_GL_FINISHER_H
#define MOTE_APP_GL_FINISHER_H

#include "gl/attachment.h"
#include "mote/finish.h"

enum { GL_FINISHER_PASSES = 3, GL_FINISHER_LEVELS = 16 };

/* All that it holds goes with its context. */
typedef struct {
    const gl_functions *gl;
    GLuint programs[GL_FINISHER_PASSES], vertex_array, framebuffer;
    attachment levels[GL_FINISHER_LEVELS]; /* of bloom, from 1 */
} gl_finisher;

mote_status gl_finisher_open(gl_finisher *self, const gl_functions *gl, mote_error *error);

/* Fills the framebuffer `into`, which is as large as `light`, and leaves that bound. The exposure must be above 0. */
void gl_finisher_run(gl_finisher *self, const attachment *light, const mote_finish *finish, GLuint into);

#endif
