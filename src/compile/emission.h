/* An emitter's `emit`: rates, bursts, and the counts of its events. */
#ifndef MOTE_COMPILE_EMISSION_H
#define MOTE_COMPILE_EMISSION_H

#include "language/layout.h"

void mote_compile_emission(compilation *c, emitter_layout *layout);

#endif
