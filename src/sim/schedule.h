/* When an emitter's own births fall. Moments come from the clock and from running totals, and never from the length of
 * a step, so they are the same at any frame rate. */
#ifndef MOTE_SIM_SCHEDULE_H
#define MOTE_SIM_SCHEDULE_H

#include "sim/world.h"

/* Starts the schedule afresh, at a clock of 0. */
void mote_schedule_start(mote_world *world, const instance *owner, emitter_state *state);

/* Takes in changed parameters. What has happened stands, and what is now overdue happens at once: so a changed delay,
 * duration or burst neither repeats a firing nor skips one, and a cycle keeps its place. */
void mote_schedule_retime(mote_world *world, const instance *owner, emitter_state *state);

/* Adds the births of the instance's open part to those that the world is asked for. */
void mote_schedule_births(mote_world *world, const instance *owner, emitter_state *state);

#endif
