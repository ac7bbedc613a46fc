/* Early births. A small cohort gains about one particle in a step, and that one touches a cache line in every column.
 * While its instance does not change, and `init` does not read the time, a particle is the same whenever it is born. So
 * a block of them is made at once, in the lanes after its seat's last, and a birth gives the next one its moment. */
#ifndef MOTE_STORE_EARLY_H
#define MOTE_STORE_EARLY_H

#include "store/cohort.h"

/* Call it when something that `init` could read has changed, or the lanes after the span's last are wanted or lost. */
static inline void forget_early_births(cohort *c) {
    c->early = c->calm = 0;
}

#endif
