/* A draw's shader. */
#ifndef MOTE_COMPILE_SHADER_H
#define MOTE_COMPILE_SHADER_H

#include "compile/figure.h"

/* Where a draw only adds light, its particles' intensities can be shares of the greatest, and go in their opacities.
 * This does that if it can, and leaves the figure's intensity at 1. Any other intensity needs a shader. */
void mote_place_intensity(stage *s, figure *of);

/* Gives the draw's material its shader, if it needs one, and adds the channels to the stage's outputs. */
void mote_compile_shader(stage *s, const figure *of);

#endif
