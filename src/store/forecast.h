/* Foreseeing deaths. A small cohort loses about one particle in a step, and finding that one in its columns costs far
 * more than removing it. So a check of a cohort in free flight also lists its next few deaths, which later steps take
 * without a look at its page. No result depends on this: whenever there is any doubt, there is a check. */
#ifndef MOTE_STORE_FORECAST_H
#define MOTE_STORE_FORECAST_H

#include "base/inline.h"
#include "store/logging.h"
#include "store/spans.h"

enum { FORESEEN_LANE = 0xff };

/* More seconds than a key's lane, or the rounding of an age, could move a death by. */
static inline float doubt_of(const emitter *e) {
    return e->longest_life * 2e-5F + 1e-5F;
}

/* Call it after a check of the cohort's only span, which is bound. */
void mote_foresee_deaths(worker *w, cohort *c);

/* Call it before the lanes or the lives of a cohort's particles change, other than in a check. */
static inline void forget_deaths(cohort *c) {
    if (PREFERS_SMALL_CODE) return;
    if (c->foreseen) c->spans->next_check = -INFINITY;
    c->foreseen = 0;
}

static inline float time_since_forecast(const cohort *c) {
    return (float)(c->around->clock - c->deaths.from);
}

/* Whether the next foreseen death, or a check, may have come. It takes no branch. */
static inline bool is_forecast_due(const cohort *c, float doubt) {
    bool has_death = time_since_forecast(c) + doubt >= bits_float(c->deaths.keys[c->foreseen]);
    return has_death | !(c->around->clock < c->spans->next_check);
}

/* For a forecast that is due: removes the particle whose death is next, or else asks for a check and returns false. */
static inline bool take_foreseen_death(cohort *c, float doubt) {
    span *s = c->spans;
    uint32_t key = c->deaths.keys[c->foreseen];
    bool is_sure = time_since_forecast(c) - doubt > bits_float(key) && c->around->clock < s->next_check;
    if (!is_sure || s->count - s->held >= most_holes(s) || wanted_events(c) & MOTE_EVENT_DEATH) {
        s->next_check = MIN(s->next_check, c->around->clock);
        return false;
    }
    lane_set_remove(&s->alive, key & FORESEEN_LANE);
    c->foreseen--, s->living--, s->held--;
    add_to_counts(c, -1, -1);
    return true;
}

#endif
