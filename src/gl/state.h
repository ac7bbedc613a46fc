/* The part of OpenGL's state that drawing changes. */
#ifndef MOTE_GL_STATE_H
#define MOTE_GL_STATE_H

#include "api.h"

#include "geometry/bindings.h"

enum { SWITCHES = 3, UNPACK_SETTINGS = 6 };

/* Each member is what glGetIntegerv gives. */
typedef struct {
    int program, vertex_array, array_buffer, unpack_buffer;
    int active_texture, units; /* only the first `units` are read and written */
    int textures[MOST_SLOTS], samplers[MOST_SLOTS];
    int switches[SWITCHES];                   /* depth test, blending and culling */
    int blend_equations[2], blend_factors[4]; /* colour and then alpha */
    int culled_face, front_face, depth_mask, depth_function;
    int unpacking[UNPACK_SETTINGS]; /* the alignment, and then those that start at 0 */
} gl_state;

/* What drawing starts from, and what <mote/gl.h> promises to a host whose own state is not kept. */
gl_state mote_gl_plain_state(bool reversed_depth, int units);

gl_state mote_gl_read_state(const gl_api *gl, int units);

/* Reads more texture units, up to this many. */
void mote_gl_read_units(const gl_api *gl, gl_state *state, int units);

void mote_gl_write_state(const gl_api *gl, const gl_state *state);

#endif
