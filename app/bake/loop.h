/* --loop. Playing the births of one period anew in every period gives a picture that repeats exactly, once as many
 * periods have passed as those particles live. There are two exceptions, where the picture is cross-faded from one
 * period to the one before. Particles that never die would pile up, so they are played only once. And an effect that
 * would tear (see tear.h) is not repeated at all, but plays on as usual. */
#ifndef MOTE_APP_BAKE_LOOP_H
#define MOTE_APP_BAKE_LOOP_H

#include "bake/clip.h"

/* All zero is no loop. */
typedef struct {
    double period;
    int settling_periods;    /* that are played before the clip */
    mote_document *repeated; /* with no prewarm, and none of the particles that never die; NULL if it would tear */
    bool cross_fades;
} loop_plan;

/* Free the plan even if it fails. */
bool loop_plan_make(loop_plan *self, const clip *wanted);
void loop_plan_free(loop_plan *self);

#endif
