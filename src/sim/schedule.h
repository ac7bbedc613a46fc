/* When an emitter's own births fall. Moments come from the clock and from running totals, and never from the length of
 * a step, so they are the same at any frame rate. */
#ifndef MOTE_SIM_SCHEDULE_H
#define MOTE_SIM_SCHEDULE_H

#include "sim/world.h"

/* A burst keeps at least one particle, unless the quality is 0. */
static inline double burst_at_quality(double count, double quality) {
    return count >= 1 && quality > 0 ? MAX(floor(count * quality + 0.5), 1) : 0;
}

/* Starts the schedule afresh, from the moment at which the instance's emission began. */
void mote_schedule_start(mote_world *world, const instance *owner, emitter_state *state);

/* The same, and then passes over all that was due by the instance's clock. Lasting bursts are left to be made up. */
void mote_schedule_catch_up(mote_world *world, const instance *owner, emitter_state *state);

/* Takes in changed parameters. What has happened stands, and what is now overdue happens at once: so a changed delay,
 * duration or burst neither repeats a firing nor skips one, and a cycle keeps its place. */
void mote_schedule_retime(mote_world *world, const instance *owner, emitter_state *state);

/* Adds the births of the instance's open part to those that the world is asked for. */
void mote_schedule_births(mote_world *world, const instance *owner, emitter_state *state);

#endif
