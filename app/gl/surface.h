/* What the command and the viewer draw on with OpenGL: a framebuffer, Mote's renderers, and the copies of the depth and
 * the picture that softness and refraction read. Depth is logarithmic, which suits a scene of any size. */
#ifndef MOTE_APP_GL_SURFACE_H
#define MOTE_APP_GL_SURFACE_H

#include "gl/attachment.h"

#define SURFACE_FARTHEST 1e12f

typedef struct {
    GLuint name;
    attachment color, depth;
} framebuffer;

typedef struct {
    gl_functions gl;
    mote_gl_loader *loader;
    mote_gl *renderers[2]; /* for sRGB, and for linear light once that has been asked for */
    mote_gl *renderer;     /* the one in use */
    framebuffer picture, copy;
    bool has_scene; /* the depth began with something in it */
} surface;

/* The context must be current, and stay so. Close the surface, before the context, even if this fails. */
mote_status surface_open(surface *self, mote_gl_loader *loader, mote_error *error);
void surface_close(surface *self);

/* Chooses the renderer for what follows. Unless `effect` is NULL, it also compiles the effect's shaders. */
mote_status surface_prepare(surface *self, bool linear, const mote_effect *effect, mote_error *error);

/* Binds the framebuffer, with this size and format. `colors` are as `attach` takes them, and `depths` are as stored.
 * With no colours it keeps what was there, and with no depths it is cleared. */
void surface_begin(surface *self, GLenum format, int width, int height, const void *colors, const float *depths);

/* As mote_gl_draw. As in the CPU renderer, each batch is softened by, and refracts, all that was drawn before it. */
mote_status surface_draw(surface *self, const mote_frame *frame, bool upside_down, mote_error *error);

#endif
