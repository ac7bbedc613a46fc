/* An effect's `parameters`. */
#ifndef MOTE_COMPILE_PARAMETERS_H
#define MOTE_COMPILE_PARAMETERS_H

#include "language/compilation.h"

void mote_compile_parameters(compilation *c, const mote_node *object);

/* For when all the rest has been compiled, with no error. */
void mote_warn_of_unused_parameters(compilation *c, const mote_node *object);

#endif
