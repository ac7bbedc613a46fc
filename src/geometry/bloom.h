/* The shape of bloom, which the CPU and the GPU share.
 *
 * Level 0 is the light above the threshold. Each further level is the one before, blurred and halved, so it spreads
 * light twice as far. The glow is an even mix of the levels within BLOOM_OCTAVES of the one that spreads as far as
 * the radius. That is seldom a whole level, so the mix tapers off over an octave on each side of it: this is what makes
 * the glow the same at any size of picture. */
#ifndef MOTE_GEOMETRY_BLOOM_H
#define MOTE_GEOMETRY_BLOOM_H

#include "base/numbers.h"
#include "base/wide_math.h"
#include "mote/finish.h"

enum { BLOOM_OCTAVES = 5, MOST_BLOOM_LEVELS = 16 };

/* Level k, enlarged again, has a standard deviation of about this many pixels times 2 to the k. */
#define BLOOM_SPREAD 0.8165F

typedef struct {
    int last_level;
    /* The glow at level k is its own light, mixed toward the enlarged glow of level k + 1 by this much. */
    float from_next[MOST_BLOOM_LEVELS];
} bloom_plan;

static inline bloom_plan plan_bloom(const mote_bloom *bloom, int height) {
    bloom_plan plan = {0};
    if (bloom->strength == 0) return plan;
    float widest = wide_log(MAX(bloom->radius * (float)height / BLOOM_SPREAD, 0.5F)) * 1.44269504F;
    for (float left = BLOOM_OCTAVES; plan.last_level + 1 < MOST_BLOOM_LEVELS; plan.last_level++) {
        float above = widest - (float)plan.last_level - 0.5F;
        if (above <= -1) break;
        float beyond = above < 1 ? (above + 1) * (above + 1) / 4 : MIN(above, BLOOM_OCTAVES);
        plan.from_next[plan.last_level] = beyond / left;
        left = beyond;
    }
    return plan;
}

/* The width or height of a level. Its pixel x covers pixels 2x and 2x + 1 of the level before. */
static inline int bloom_side(int picture_side, int level) {
    return ((picture_side - 1) >> level) + 1;
}

#endif
