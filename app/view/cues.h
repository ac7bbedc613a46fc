/* Parameters that were flipped by hand. Each flip is kept with its moment, so that going back, and loading the file
 * again, play it out as it happened. */
#ifndef MOTE_APP_VIEW_CUES_H
#define MOTE_APP_VIEW_CUES_H

#include "stage.h"

/* All zero is empty. */
typedef struct {
    parameter_change *flips; /* in order of time; each owns its name */
    int count;
    stage cued; /* what a player should follow: the loaded stage, borrowed, with its own lists of parameters */
} cues;

/* Makes `cued` anew. Flips of parameters that the effect lacks are left out. */
bool cues_apply(cues *self, const stage *loaded);

/* Flips a parameter between the value that it started with and the far end of its range, and forgets later flips. */
bool cues_flip(cues *self, const stage *loaded, const mote_parameter_info *parameter, double time);

/* Makes the flips up to `time` hold from the start, and forgets the rest. Apply the cues afterwards. */
void cues_rewind(cues *self, double time);

/* The three numbers that a parameter has at `time`. */
const float *cues_value(const stage *shown, const mote_parameter_info *parameter, double time);

void cues_free(cues *self);

#endif
