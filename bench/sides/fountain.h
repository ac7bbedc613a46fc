/* What the hand-written fountains share: their random numbers, and packing a record as the engine does. */
#ifndef MOTE_BENCH_FOUNTAIN_H
#define MOTE_BENCH_FOUNTAIN_H

#include "sides.h"

#define GRAVITY (-9.8F)

/* Marsaglia's xorshift: about the cheapest generator that a game would use. `state` is never 0. */
static inline float random_between(uint32_t *state, float low, float high) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return low + (high - low) * (float)(*state >> 8) * (1.0F / 16777216);
}

static inline uint16_t pack_fraction(float fraction) {
    return (uint16_t)(fraction * 65535 + 0.5F); // NOLINT(bugprone-incorrect-roundings): never negative
}

static inline void pack_sprite(mote_sprite *sprite, const float position[3], float size, const float color[3],
                               float opacity, float degrees) {
    for (int i = 0; i < 3; i++) {
        sprite->position[i] = position[i];
        sprite->color[i] = pack_fraction(color[i] * opacity);
    }
    sprite->color[3] = pack_fraction(opacity);
    sprite->width = sprite->height = size;
    sprite->angle = (uint16_t)(int32_t)(degrees * (65536.0F / 360));
    sprite->cell = 0;
}

#endif
