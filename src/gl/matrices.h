/* A frame's camera as OpenGL's matrices, column by column. */
#ifndef MOTE_GL_MATRICES_H
#define MOTE_GL_MATRICES_H

#include "mote/frame.h"

void mote_gl_view_matrix(const mote_view *view, float matrix[16]);
void mote_gl_projection_matrix(const mote_view *view, bool reversed_depth, float matrix[16]);

/* Whether a triangle that is counter-clockwise to the eye is clockwise in the window. */
bool mote_gl_mirrors(const float view[16], const float projection[16]);

#endif
