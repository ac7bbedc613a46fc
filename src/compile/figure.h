/* A particle as one drawing shows it: its appearance, times the values of that draw. */
#ifndef MOTE_COMPILE_FIGURE_H
#define MOTE_COMPILE_FIGURE_H

#include "compile/appearance.h"

typedef struct {
    const drawing_plan *draw;
    const appearance *shown;
    term width, height, depth; /* of a light: its range and its intensity */
    term widest;               /* the width, or a strip's greatest */
    term color, opacity;
    term intensity; /* 1, unless the draw has one for each particle */
    term repeats;   /* of a tiled strip's texture, in each unit of length */
} figure;

/* For the emitter's `index`th draw. The stage is in the scene's space before and after. If the draw is a strip, the
 * stage's `along` is then set. */
figure mote_measure_figure(stage *s, const drawing_plan *draw, const appearance *shown, int index);

#endif
