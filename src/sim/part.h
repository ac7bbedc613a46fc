/* One part of a step, for all the instances that have opened one. For each generation of emitters, parents first:
 *
 *   1. move the particles that are there, and remove the dead       on all threads
 *   2. schedule births, and grant them room                         on one
 *   3. give birth, and move the newborns for the rest of the part   on all
 *   4. remove those of them that have already died                  on all
 *
 * Then the host is told of the events that it asked for. */
#ifndef MOTE_SIM_PART_H
#define MOTE_SIM_PART_H

#include "sim/world.h"

/* Births that the host makes itself. */
typedef struct {
    const emitter_state *into;
    const particle_arrays *arrays;
} host_births;

/* Takes the world's active instances through their parts. With `is_everyone`, no other instance is stepping. */
void mote_take_part(mote_world *world, bool is_everyone, const host_births *emitted);

#endif
