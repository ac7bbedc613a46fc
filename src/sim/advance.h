/* Moving instances through time: cutting a step into parts, playing ahead, and ending those that are done. */
#ifndef MOTE_SIM_ADVANCE_H
#define MOTE_SIM_ADVANCE_H

#include "base/hash.h"
#include "sim/world.h"

/* A sweep looks back over one step, so after this many with no change it holds nothing that moves. */
enum { RESTLESS_STEPS = 3 };

#define LONGEST_STEP 1.0

/* How much of a step of the world an instance takes. */
static inline double own_step(const instance *owner, double dt) {
    return owner->pauses ? 0 : MIN(dt * owner->time_scale, LONGEST_STEP);
}

static inline uint32_t seed_of(const instance *owner, const emitter_state *state) {
    return hash_join(hash_mix(owner->seed), emitter_of(state)->name_hash);
}

/* Ends an instance within a step, and tells the host if it asked. */
void mote_finish_instance(mote_world *world, instance *owner);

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
