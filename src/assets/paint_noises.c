/* Noise, and the built-in textures of it that tile. */
#include "assets/paint.h"

#include "base/hash.h"

typedef struct {
    uint32_t columns, rows; /* masks, which make it repeat */
    uint32_t seed;
} lattice;

static uint32_t hash_at(lattice of, int32_t column, int32_t row) {
    return hash_mix(((uint32_t)column & of.columns) + ((uint32_t)row & of.rows) * 0x9e3779b9U + of.seed * 0x85ebca6bU);
}

static float slope(lattice of, int32_t column, int32_t row, float x, float y) {
    uint32_t hash = hash_at(of, column, row);
    return x * ((float)(hash & 0xffff) / 32768 - 1) + y * ((float)(hash >> 16) / 32768 - 1);
}

float mote_plane_noise(float x, float y, int across, int up, uint32_t seed) {
    lattice of = {(uint32_t)across - 1, (uint32_t)up - 1, seed};
    int32_t column = (int32_t)(x + 256), row = (int32_t)(y + 256);
    x -= (float)(column - 256);
    y -= (float)(row - 256);
    float u = x * x * (3 - 2 * x), v = y * y * (3 - 2 * y);
    float below = slope(of, column, row, x, y) * (1 - u) + slope(of, column + 1, row, x - 1, y) * u;
    float above = slope(of, column, row + 1, x, y - 1) * (1 - u) + slope(of, column + 1, row + 1, x - 1, y - 1) * u;
    return 2 * (below * (1 - v) + above * v);
}

/* Noise with a whole number of cells each way across the picture. The seed shifts it, so that lattices do not line up.
 */
static float tile(float x, float y, int across, int up, uint32_t seed) {
    float shift = 0.618F * (float)seed;
    return mote_plane_noise(x * (float)across / 2 + shift, y * (float)up / 2 - 0.7F * shift, across, up, seed);
}

static float octaves(float x, float y, int across, int up, int count, uint32_t seed) {
    float sum = 0, weight = 1;
    for (int i = 0; i < count; i++) {
        sum += weight * tile(x, y, across << i, up << i, seed + (uint32_t)i);
        weight *= 0.5F;
    }
    return sum;
}

/* Spreads a sum of octaves about evenly from 0 to 1, so that a rising threshold erodes at a steady pace. */
static float evened(float sum) {
    float grown = sum * (1.6F + 1.3F * sum * sum);
    return 0.5F + 0.5F * grown / sqrtf(1 + grown * grown);
}

void mote_paint_noise(mote_spot at, float color[3]) {
    for (uint32_t i = 0; i < 3; i++) color[i] = evened(octaves(at.x, at.y, 4, 4, 4, 1 + 4 * i));
}

float mote_paint_mist(mote_spot at) {
    float x = at.x + 0.16F * octaves(at.x, at.y, 2, 2, 2, 20), y = at.y + 0.16F * octaves(at.x, at.y, 2, 2, 2, 22);
    return evened(0.9F * octaves(x, y, 2, 2, 5, 24));
}

/* Fine strands from left to right, which gather in bands and break off. */
float mote_paint_streaks(mote_spot at) {
    float y = at.y + 0.012F * tile(at.x, at.y, 2, 4, 30);
    return squared(evened(0.55F * tile(at.x, y, 2, 8, 31) + 0.9F * octaves(at.x, y, 2, 16, 3, 32) + 0.15F));
}

/* Red is the distance to the nearest of some scattered points, green is that to the border of its cell, and blue is a
 * random number for the cell. */
void mote_paint_cells(mote_spot at, float color[3]) {
    enum { CELLS = 8 };
    lattice of = {CELLS - 1, CELLS - 1, 40};
    float x = (at.x + 1) * CELLS / 2, y = (at.y + 1) * CELLS / 2, offsets[9][2], distances[9];
    int nearest = 0;
    for (int i = 0; i < 9; i++) {
        int32_t column = (int32_t)x + i % 3 - 1, row = (int32_t)y + i / 3 - 1;
        uint32_t hash = hash_at(of, column, row);
        offsets[i][0] = (float)column + 0.1F + (float)(hash & 0xff) / 320 - x;
        offsets[i][1] = (float)row + 0.1F + (float)(hash >> 8 & 0xff) / 320 - y;
        distances[i] = length_of(offsets[i][0], offsets[i][1]);
        if (distances[i] <= distances[nearest]) nearest = i, color[2] = (float)(hash >> 24) / 255;
    }
    color[0] = distances[nearest] / 0.85F;
    color[1] = 1;
    for (int i = 0; i < 9; i++) {
        float apart = length_of(offsets[i][0] - offsets[nearest][0], offsets[i][1] - offsets[nearest][1]);
        if (i != nearest) color[1] = lesser(color[1], (squared(distances[i]) - squared(distances[nearest])) / apart);
    }
}
