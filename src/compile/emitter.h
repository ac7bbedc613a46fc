/* One emitter, from its object to its programs. */
#ifndef MOTE_COMPILE_EMITTER_H
#define MOTE_COMPILE_EMITTER_H

#include "language/compilation.h"

/* Its parents must have been compiled. */
void mote_compile_emitter(compilation *c, emitter_outline *outline);

#endif
