/* A draw's shader. */
#ifndef MOTE_COMPILE_SHADER_H
#define MOTE_COMPILE_SHADER_H

#include "compile/figure.h"

/* In a draw that only adds light, intensity and opacity have the same effect. So the material can hold the greatest
 * intensity, and each particle's opacity its share of that. This does so where it can, and leaves the figure's
 * intensity at 1. Any other intensity that differs between particles needs a shader. */
void mote_place_intensity(stage *s, figure *of);

/* Gives the draw's material its shader, if it needs one, and adds the channels to the stage's outputs. */
void mote_compile_shader(stage *s, const figure *of);

#endif
