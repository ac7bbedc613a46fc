/* A frame's camera as matrices, column by column. */
#ifndef MOTE_SHADER_DRAWING_MATRICES_H
#define MOTE_SHADER_DRAWING_MATRICES_H

#include "mote/frame.h"

void mote_view_matrix(const mote_view *view, float matrix[16]);

/* It takes the near and far planes to these depths in clip space. */
void mote_projection_matrix(const mote_view *view, double near_clip, double far_clip, float matrix[16]);

#endif
