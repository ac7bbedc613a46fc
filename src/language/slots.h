/* Reading and writing a particle's numbers while a stage is built. Position and velocity are in the stage's
 * present space.
 *
 * What follows from age alone is not stepped. The angle, the spin and the rotation are stored as they were at age 0,
 * and so are the position and velocity of a particle in free flight. */
#ifndef MOTE_LANGUAGE_SLOTS_H
#define MOTE_LANGUAGE_SLOTS_H

#include "language/stage.h"

node mote_read_slot(stage *s, int index);
term mote_read_slots(stage *s, int first, int components);
void mote_write_slots(stage *s, int first, int components, term value);
void mote_write_checked(stage *s, int first, int components, term value); /* finite, and within its range */

static inline bool slot_is_written(const stage *s, int index) {
    return s->slots[index].written != NO_NODE;
}

/* What is in a slot's column, or the constant that stands for one. */
node mote_stored_slot(stage *s, int index);

/* The slots that hold a slot's rate of change, and the growth of that rate. Either may be -1. */
typedef struct {
    int rate, growth;
} slot_rates;

slot_rates mote_rates_of(int index);

/* How much has been gained since age 0, at a rate that began as `rate` and grows by `growth`. */
node mote_gain_since_birth(stage *s, node rate, node growth);

/* What a particle's sizes and accelerations are multiplied by, in the space that it is kept in. */
node mote_birth_scale(stage *s);

#endif
