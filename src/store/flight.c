#include "store/flight.h"

#include "store/early.h"
#include "store/forecast.h"
#include "store/remote.h"
#include "store/run.h"
#include "store/store.h"

static const float strongest_pull = 5e11F;

void mote_land(cohort *c) {
    if (c->mode == STEPPED) return;
    forget_deaths(c);
    forget_early_births(c);
    worker *w = mote_own_worker(c->store->shop);
    if (c->remote) c->remote->calls->land(c);
    EACH_SPAN(s, c) run_program(w, &c->store->emitter->land, c, s);
    c->mode = STEPPED;
}

void mote_store_review(cohort *c) {
    const emitter *e = c->store->emitter;
    forget_early_births(c);
    if (!e->can_fly || (c->mode == STEPPED && c->held)) return;
    worker *w = mote_own_worker(c->store->shop);
    mote_prepare_program(w, &e->acceleration, c);
    float wanted[3], *present = c->inputs + EMITTER_PULL;
    bool is_same = true, is_gentle = true;
    EACH_AXIS(axis) {
        wanted[axis] = *machine_array(&w->machine, e->acceleration.outputs[axis]) / 2;
        is_same = is_same && wanted[axis] == present[axis];
        is_gentle = is_gentle && fabsf(wanted[axis]) <= strongest_pull;
    }
    if (!is_gentle || (!is_same && c->held)) {
        mote_land(c);
    } else if (!c->held) {
        c->mode = IN_FREE_FLIGHT;
        memcpy(present, wanted, sizeof wanted);
    }
}
