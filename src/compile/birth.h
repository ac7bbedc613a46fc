/* An emitter's `init` program, which also settles what a particle stores. */
#ifndef MOTE_COMPILE_BIRTH_H
#define MOTE_COMPILE_BIRTH_H

#include "compile/plan.h"

/* The later stages must have been surveyed. */
void mote_compile_birth(compilation *c, emitter_layout *layout, const emitter_plan *plan);

#endif
