/* What a shaded draw reads of a frame's camera and lights, as floats. program/shader.h lists them. */
#ifndef MOTE_GEOMETRY_SURROUNDINGS_H
#define MOTE_GEOMETRY_SURROUNDINGS_H

#include "mote/frame.h"

#define MOTE_SURROUNDINGS 92

/* The core does not export it. A renderer outside the core finds the floats in the block of mote_shader_uniforms. */
void mote_frame_surroundings(const mote_frame *frame, float surroundings[MOTE_SURROUNDINGS]);

#endif
