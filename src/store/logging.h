/* Logging the events of one span, on any thread. */
#ifndef MOTE_STORE_LOGGING_H
#define MOTE_STORE_LOGGING_H

#include "store/events.h"

static inline unsigned told_events(const cohort *c) {
    return c->told & c->around->told;
}

/* The events of a cohort's particles that anybody wants. */
static inline unsigned wanted_events(const cohort *c) {
    return c->store->emitter->listened | told_events(c);
}

void mote_log_births(worker *w, cohort *c, const span *newborns);
void mote_log_deaths(worker *w, cohort *c, const span *s, const lane_set *dead);

/* Collisions and "alive", just after the emitter's exact update has run over this span alone. */
void mote_log_motion(worker *w, cohort *c, const span *s);

#endif
