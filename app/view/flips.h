/* Parameters that were flipped by hand. Each flip is kept with its moment, so that going back, and loading the file
 * again, play it out as it happened. */
#ifndef MOTE_APP_VIEW_FLIPS_H
#define MOTE_APP_VIEW_FLIPS_H

#include "stage.h"

/* All zero is empty. */
typedef struct {
    mote_cue *items; /* in order of time; each owns its name */
    int count;
    mote_cue *cues; /* for the player: the stage's own, merged with the flips */
    int cue_count;
} flips;

/* Makes `cues` anew. Flips of parameters that the effect lacks are left out. */
bool flips_merge(flips *self, const stage *loaded);

/* Flips a parameter between the value that it started with and the far end of its range, and forgets later flips.
 * Merge afterwards. */
bool flips_add(flips *self, const stage *loaded, const mote_parameter_info *parameter, double time);

/* Makes the flips up to `time` hold from the start, and forgets the rest. Merge afterwards. */
void flips_rewind(flips *self, double time);

/* The three numbers that a parameter has at `time`. */
const float *flips_value(const flips *self, const mote_parameter_info *parameter, double time);

void flips_free(flips *self);

#endif
