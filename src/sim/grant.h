/* Numbering births, and granting them room. This is done on one thread, in one order, so that who gets the last of a
 * budget never depends on timing. */
#ifndef MOTE_SIM_GRANT_H
#define MOTE_SIM_GRANT_H

#include "sim/world.h"

/* The most particles that the emitter may have alive, as it is now. */
double mote_capacity_of(mote_world *world, const instance *owner, const emitter_state *state);

/* Takes the births that the world has been asked for, and those that the events of the emitter's parents ask for. It
 * passes on to the store those that fit, and counts the rest as dropped. */
void mote_grant_births(mote_world *world, instance *owner, emitter_state *state);

/* Schedules and grants the births of a part that flows evenly, the short way if they all fit. */
void mote_grant_even_flow(mote_world *world, instance *owner, emitter_state *state);

#endif
