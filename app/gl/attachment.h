/* A texture to draw into, which gets new storage only when its size or format changes. It goes with its context. */
#ifndef MOTE_APP_GL_ATTACHMENT_H
#define MOTE_APP_GL_ATTACHMENT_H

#include "gl/functions.h"

/* All zero has no texture yet. */
typedef struct {
    GLuint texture;
    GLenum format;
    int width, height;
} attachment;

/* Attaches it to the framebuffer that is bound for drawing, as its depth or its colour by the format. `pixels` may be
 * NULL; they are 16-bit fractions for GL_RGBA16, and otherwise floats. */
void attach(const gl_functions *gl, attachment *self, GLenum format, int width, int height, const void *pixels);

#endif
