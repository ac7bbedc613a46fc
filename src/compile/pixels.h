/* What a shaded draw does for each pixel, as nodes of its look's graph. */
#ifndef MOTE_COMPILE_PIXELS_H
#define MOTE_COMPILE_PIXELS_H

#include "compile/figure.h"

typedef struct {
    node first; /* no earlier node depends on the pixel */
    node outputs[SHADED_OUTPUTS];
    bool is_lit, refracts, stays_within_texture;
} shaded_pixel;

/* Runs the draw's modules. It leaves the stage as it was, in the scene's space. */
shaded_pixel mote_build_pixel(stage *s, const figure *of);

#endif
