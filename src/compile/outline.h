/* The emitters as a family: their names, who is whose parent, and the order that they step in. */
#ifndef MOTE_COMPILE_OUTLINE_H
#define MOTE_COMPILE_OUTLINE_H

#include "language/compilation.h"

/* Returns false if they cannot be ordered. */
bool mote_outline_emitters(compilation *c, const mote_node *list);

#endif
