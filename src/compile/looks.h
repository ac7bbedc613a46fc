/* The programs that read particles and change nothing: for frames, for bounds, for hosts and for children. */
#ifndef MOTE_COMPILE_LOOKS_H
#define MOTE_COMPILE_LOOKS_H

#include "compile/plan.h"

void mote_compile_looks(compilation *c, emitter_layout *layout, const emitter_plan *plan);

#endif
