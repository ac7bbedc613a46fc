/* What an effect's `preview` says of light. Both read the preview's object, and give what mote_preview holds. */
#ifndef MOTE_COMPILE_PREVIEW_LIGHT_H
#define MOTE_COMPILE_PREVIEW_LIGHT_H

#include "language/compilation.h"

const mote_lighting *mote_read_lighting(compilation *c, const mote_node *preview);
const mote_finish *mote_read_finish(compilation *c, const mote_node *preview);

#endif
