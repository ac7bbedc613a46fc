/* Removing particles before their time. */
#include "base/hash.h"
#include "store/forecast.h"
#include "store/remote.h"
#include "store/run.h"
#include "store/step.h"
#include "store/store.h"

void mote_store_thin(cohort *c, int count) {
    count = MIN(count, c->living);
    if (count > 0 && c->remote) c->remote->calls->thin(c, count);
    if (count <= 0 || c->remote) return;
    forget_deaths(c);
    worker *w = mote_own_worker(c->store->shop);
    /* Each particle adds `count` to a sum, and goes if that carries. The sum starts anywhere, so that taking a few at
     * a time does not always take the same part of the cohort. */
    int64_t all = c->living, sum = hash_mix((uint32_t)all) % all;
    EACH_SPAN(s, c) {
        if (sum + (int64_t)count * s->living < all) {
            sum += (int64_t)count * s->living;
            continue;
        }
        for (int lane = 0; lane < s->count; lane++) {
            if (!lane_set_has(&s->alive, lane)) continue;
            sum += count;
            if (sum < all) continue;
            sum -= all;
            lane_set_remove(&s->alive, lane);
            span_column(s, COLUMN_LIFE)[lane] = -INFINITY;
            s->living--, s->held--;
        }
        lane_set held = s->alive;
        for (int lane = 0; s->held > s->living && lane < s->count; lane++) {
            if (span_column(s, COLUMN_LIFE)[lane] > -INFINITY) lane_set_add(&held, lane, 1);
        }
        bind_span(w, s);
        mote_close_holes(w, c, s, &held);
    }
    mote_spans_tidy(c);
}

void mote_store_end_oldest(cohort *c, int count) {
    forget_deaths(c);
    EACH_SPAN(s, c) {
        for (int lane = 0; lane < s->count && count > 0; lane++) {
            if (!lane_set_has(&s->alive, lane)) continue;
            span_column(s, COLUMN_LIFE)[lane] = age_in_lane(c, s, lane);
            s->next_check = -INFINITY;
            count--;
        }
    }
    mote_add_checks(c);
    mote_stores_step(c->store->shop);
}
