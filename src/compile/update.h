/* The programs that change particles: a step, a landing from free flight, and a host's write. */
#ifndef MOTE_COMPILE_UPDATE_H
#define MOTE_COMPILE_UPDATE_H

#include "compile/plan.h"

/* Returns what the calls of a step are worth, in plain operations. */
int mote_compile_update(compilation *c, emitter_layout *layout, const emitter_plan *plan);

#endif
