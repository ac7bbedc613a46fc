/* Moving instances through time: cutting a step into parts, playing ahead, and ending those that are done. */
#ifndef MOTE_SIM_ADVANCE_H
#define MOTE_SIM_ADVANCE_H

#include "sim/world.h"

/* A sweep looks back over one step, so after this many with no change it holds nothing that moves. */
enum { RESTLESS_STEPS = 3 };

/* Takes every instance through a step of the world. Those that are done are ended. */
void mote_step_instances(mote_world *world, double dt);

/* Empties an instance, and plays it from its seed to the end of its prewarm. */
void mote_start_instance(mote_world *world, instance *owner, bool tells_events);

/* `time` is from the end of the prewarm. */
void mote_seek_instance(mote_world *world, instance *owner, double time);

void mote_emit_now(mote_world *world, instance *owner, const emitter_state *into, const particle_arrays *arrays);

/* Puts an instance at its goal at once. */
void mote_jump_to_goal(const mote_world *world, instance *owner);

#endif
