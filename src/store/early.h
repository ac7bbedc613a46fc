/* Early births. A small cohort gains about one particle in a step, and that one touches a cache line in every column.
 * While its instance does not change, and `init` does not read the time, a particle is the same whenever it is born. So
 * a block of them is made at once, in the lanes after its seat's last, and a birth gives the next one its moment. */
#ifndef MOTE_STORE_EARLY_H
#define MOTE_STORE_EARLY_H

#include "base/inline.h"
#include "store/logging.h"
#include "store/spans.h"
#include "store/store.h"

/* Call it when something that `init` could read has changed, or the lanes after the span's last are wanted or lost. */
static inline void forget_early_births(cohort *c) {
    if (!PREFERS_SMALL_CODE) c->early = c->calm = 0;
}

/* Makes all the births of a run out of early ones, of which there must be enough. Returns false if they will not do. */
static ALWAYS_INLINE bool bear_early(cohort *c, const birth_run *run, uint32_t first_id) {
    double now = c->around->clock;
    if (c->early_id != first_id || wanted_events(c) & MOTE_EVENT_BIRTH || first_possible_death(c, run->start) <= now)
        return false;
    span *s = c->spans;
    int count = (int)run->count;
    for (int i = 0; i < count; i++) set_birth_moment(s, s->count + i, moment_of_birth(run, (uint32_t)i, now));
    c->early = (uint8_t)(c->early - count), c->early_id += (uint32_t)count;
    take_lanes(c, s, count, run->start);
    return true;
}

/* Does what mote_store_add_flow would, but only for one birth with more early ones to come. Else it returns false. */
static ALWAYS_INLINE bool store_add_single(cohort *c, const birth_run *run, uint32_t id) {
    return run->count == 1 && c->early > 1 && bear_early(c, run, id);
}

#endif
