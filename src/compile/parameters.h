/* An effect's `parameters`. */
#ifndef MOTE_COMPILE_PARAMETERS_H
#define MOTE_COMPILE_PARAMETERS_H

#include "language/compilation.h"

void mote_compile_parameters(compilation *c, const mote_node *object);

#endif
