/* Carrying out an instance's controls: its tint and fade, its quality, and its sleep. */
#ifndef MOTE_SIM_UPKEEP_H
#define MOTE_SIM_UPKEEP_H

#include "sim/world.h"

static inline void set_pause(instance *owner, unsigned reason, bool holds) {
    owner->pauses = (uint8_t)(holds ? owner->pauses | reason : owner->pauses & ~reason);
}

/* Brings up to date how the instance is drawn. */
void mote_apply_look(instance *owner);

/* Brings up to date all that follows from the instance's controls and the world's, except its particles. */
void mote_apply_controls(mote_world *world, instance *owner);

/* Thins the instance's weather to its quality, and makes up what its lasting bursts are short of. */
void mote_settle_population(mote_world *world, instance *owner);

/* Comes before a step of `dt`, if the world needs it. It ends the instances that have faded out. */
void mote_do_upkeep(mote_world *world, double dt);

#endif
