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

/* Adds to the events that the host is to be told, for which there must be room. `time` is on the instance's clock. */
static inline mote_event *add_event(mote_world *world, const instance *owner, unsigned type, int index, double time) {
    /* Cleared whole, since any padding goes into a snapshot. */
    mote_event *told = memset(&world->untold.items[world->untold.count++], 0, sizeof *told);
    told->type = (mote_event_type)type;
    told->emitter = index;
    told->instance = owner->id;
    told->user = owner->around.user;
    told->time = time - owner->clock_zero;
    return told;
}

/* Returns how many of `wanted` events the host's list has room for. */
int mote_room_to_tell(mote_world *world, int wanted);

/* Adds a particle's event to that list. `state` has its TOLD_NUMBERS. */
void mote_tell_event(mote_world *world, const instance *owner, unsigned type, int index, double time, uint32_t id,
                     const float *state);

/* Takes the world's active instances through their parts. With `is_everyone`, no other instance is stepping. */
void mote_take_part(mote_world *world, bool is_everyone, const host_births *emitted);

#endif
