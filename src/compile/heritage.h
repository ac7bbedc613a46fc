/* What an emitter records so that its particles can be handed to an edited one. */
#ifndef MOTE_COMPILE_HERITAGE_H
#define MOTE_COMPILE_HERITAGE_H

#include "compile/plan.h"

/* Call it once the birth has given each slot its column. */
void mote_record_heritage(compilation *c, const emitter_layout *layout, const emitter_plan *plan);

#endif
