/* What the built-in textures are painted with. Each is a function from a point to its alpha. */
#ifndef MOTE_ASSETS_PAINT_H
#define MOTE_ASSETS_PAINT_H

#include <math.h>
#include <stdbool.h>

typedef struct {
    float x, y;  /* from -1 to 1 across the cell, with y up */
    float phase; /* in a sheet: 0 in the first cell, rising toward 1 */
} mote_spot;

typedef float mote_painter(mote_spot at);

mote_painter mote_paint_snowflake, mote_paint_snowflake2, mote_paint_snowflake3, mote_paint_leaf, mote_paint_wordmark;
mote_painter mote_paint_smoke, mote_paint_puffs, mote_paint_flames;

static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

static inline float saturate(float x) {
    return lesser(greater(x, 0), 1);
}

static inline float squared(float x) {
    return x * x;
}

static inline float length_of(float x, float y) {
    return sqrtf(x * x + y * y);
}

/* Rises smoothly from 0 at `from` to 1 at `to`, which may be the lower. */
static inline float ramp(float from, float to, float x) {
    float t = saturate((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

/* 1 at 0, falling smoothly to nothing at `reach` on either side. */
static inline float bell(float x, float reach) {
    return squared(saturate(1 - squared(x / reach)));
}

#endif
