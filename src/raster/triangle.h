/* A triangle on its way to the canvas. */
#ifndef MOTE_RASTER_TRIANGLE_H
#define MOTE_RASTER_TRIANGLE_H

#include "raster/paint.h"

typedef struct {
    const double *at[3];   /* its corners, in pixels */
    int left, top, height; /* its box, in the canvas */

    /* Where each row's samples meet the edges that run down, and those that run up. */
    int sides[TILE_HEIGHT][2][SAMPLES];

    /* Each value of a corner over w, and 1 / w, are what vary evenly. All are scaled to keep 1 / w near 1. */
    double weights[2][3]; /* the second and third corners' shares: at the box's first pixel, across, and down */
    double scales[2];     /* and their 1 / w */
    planes values[CORNER_VALUES], inverse_w;
    bool feathered[2], one_color, one_level;
    sampled_level level; /* if there is only one */
} triangle;

/* For a value at the three corners. */
WIDE_INLINE planes plane_through(const triangle *self, double first, double second, double third) {
    double terms[3], rises[2] = {second * self->scales[0] - first, third * self->scales[1] - first};
    for (int i = 0; i < 3; i++) terms[i] = rises[0] * self->weights[0][i] + rises[1] * self->weights[1][i];
    return (planes){wide_set((float)(first + terms[0])), wide_set((float)terms[1]), wide_set((float)terms[2])};
}

/* A place in each of the pixels in hand, from the first of the box. */
typedef struct {
    wide x, y, w;
} spot;

WIDE_INLINE wide plane_at_spot(const planes *value, const spot *here) {
    return wide_mul(plane_at(value, here->x, here->y), here->w);
}

WIDE_INLINE wide value_at(const triangle *self, int value, const spot *here) {
    return plane_at_spot(&self->values[value], here);
}

/* Times w squared, this is the square of how fast u or v changes for each pixel, where it is `t`. */
WIDE_INLINE wide square_gradient(const triangle *self, int axis, wide t) {
    const planes *value = &self->values[AT_U + axis];
    return wide_square_length(wide_sub(value->across, wide_mul(t, self->inverse_w.across)),
                              wide_sub(value->down, wide_mul(t, self->inverse_w.down)));
}

/* Up to WIDTH pixels of a row. A pixel's centre may lie outside a triangle that has some of its samples, and there a
 * thin triangle's values go far astray. So depth, colour and normal are taken at the mean of those samples. The texture
 * is read at the centre, so that it runs on unbroken from one triangle to the next. */
typedef struct {
    float *pixels;
    int count;
    spot center, inner;
    wide uv[2], coverage;
    wide_int samples;
} triangle_run;

/* The context of mote_paint_triangle, which serves as a triangle_sink. */
typedef struct {
    brush *tool;
    int32_t cell;
    struct fade fade;
    float weight; /* if the brush wants one */
} triangle_style;

void WIDE_NAME(mote_paint_triangle)(void *context, corner polygon[MOST_CORNERS]);

#endif
