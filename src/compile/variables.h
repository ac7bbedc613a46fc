/* An emitter's `variables`, and those of its parents that it reads. */
#ifndef MOTE_COMPILE_VARIABLES_H
#define MOTE_COMPILE_VARIABLES_H

#include "language/stage.h"

/* Names them, and gives them their slots. */
void mote_declare_variables(compilation *c, emitter_layout *layout);

/* At a birth. */
void mote_set_variables(stage *s);

/* Tells each trigger where its parent keeps what the emitter reads. */
void mote_map_parent_variables(compilation *c, const emitter_layout *layout);

#endif
