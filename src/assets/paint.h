/* What the built-in textures are painted with. Most are a function from a point to its alpha. */
#ifndef MOTE_ASSETS_PAINT_H
#define MOTE_ASSETS_PAINT_H

#include "mote/effect.h"

#include <math.h>

typedef struct {
    float x, y;  /* from -1 to 1 across the cell, with y up */
    float phase; /* in a sheet: 0 in the first cell, rising toward 1 */
} mote_spot;

typedef float mote_painter(mote_spot at);

mote_painter mote_paint_snowflake, mote_paint_snowflake2, mote_paint_snowflake3, mote_paint_leaf, mote_paint_wordmark;
mote_painter mote_paint_smoke, mote_paint_puffs, mote_paint_flames;
mote_painter mote_paint_mist, mote_paint_streaks;

/* A map that is opaque, and holds numbers in its red, green and blue. */
typedef void mote_map_painter(mote_spot at, float color[3]);

mote_map_painter mote_paint_noise, mote_paint_cells;

/* The pictures of one cloud, each of which takes the whole of it into account. Returns false if memory runs out. */
typedef enum { BILLOW_ALPHA = 1, BILLOW_NORMAL, BILLOW_POSITIVE, BILLOW_NEGATIVE } billow_picture;
enum { BILLOW_SIDE = 128 };

bool mote_paint_billow(billow_picture which, uint8_t *pixels, const mote_allocator *allocator);

/* Gradient noise, from about -1 to 1, for coordinates above -256. It repeats after `across` and `up`, which are powers
 * of two, or 0 for never. */
float mote_plane_noise(float x, float y, int across, int up, uint32_t seed);

static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

static inline float saturate(float x) {
    return lesser(greater(x, 0), 1);
}

static inline void put_pixel(uint8_t pixel[4], const float color[3], float alpha) {
    for (int i = 0; i < 4; i++) pixel[i] = (uint8_t)(saturate(i < 3 ? color[i] : alpha) * 255 + 0.5F);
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
