/* An effect's `preview`. */
#ifndef MOTE_COMPILE_PREVIEW_H
#define MOTE_COMPILE_PREVIEW_H

#include "language/compilation.h"

void mote_compile_preview(compilation *c, const mote_node *object);

#endif
