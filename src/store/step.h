/* The pieces of a step that newborns go through too. */
#ifndef MOTE_STORE_STEP_H
#define MOTE_STORE_STEP_H

#include "store/workshop.h"

/* Not while it is in free flight, or the part has no length. */
static inline bool is_moved(const cohort *c) {
    return c->mode == STEPPED && c->around->is_stepping;
}

/* Fills in the job of moving a span. It has no program unless the cohort is moved. */
void mote_plan_move(span_job *job, cohort *c, span *s, bool are_newborn);

/* Runs the first job's update, and that of any neighbours that can share the run. Returns the end of those jobs. */
span_job *mote_move_neighbours(worker *w, span_job *first, span_job *end);

/* Marks for removal the particles whose position or velocity has overflowed. */
void mote_discard_overflowed(worker *w, span *s);

/* If the span, which is bound, has enough holes to be worth it. `held` are all its lanes that are not holes. */
void mote_close_holes(worker *w, const cohort *c, span *s, const lane_set *held);

/* Asks for the dead to be removed from those of a cohort's spans that may have any, without moving it. */
void mote_add_checks(cohort *c);

trail_history mote_trail_history(const cohort *c);

#endif
