/* Checking what a host gives as controls. */
#ifndef MOTE_SIM_CONTROLS_H
#define MOTE_SIM_CONTROLS_H

#include "sim/world.h"

#define DEFAULT_CONTROLS ((mote_controls){.tint = {1, 1, 1}, .opacity = 1, .quality = 1, .groups = 1})

/* What is wrong with them, or NULL. */
const char *mote_controls_fault(const mote_controls *of);

/* Each returns the emitter's index; or -1, with the world's error set. */
int mote_find_emitter(mote_world *world, const mote_effect *effect, const char *name);
int mote_check_emitter_controls(mote_world *world, const mote_effect *effect, const mote_emitter_controls *controls);

/* Call mote_apply_controls afterward. */
void mote_take_emitter_controls(instance *owner, emitter_state *state, bool is_off, unsigned events);

#endif
