/* One cohort's part of a step on the GPU. It does what sim/part.h describes, in this order:
 *
 *   1. list the births that its parents' events ask for, and make room for the most that there can be
 *   2. move the particles that are there, and remove the dead
 *   3. number the births, and grant them that room
 *   4. give birth, move the newborns for the rest of the part, and remove those that have already died */
#ifndef MOTE_GPU_PART_H
#define MOTE_GPU_PART_H

#include "sim/world.h"

void mote_gpu_take_part(mote_world *world, instance *owner, emitter_state *state);

#endif
