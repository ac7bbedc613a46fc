/* When an emitter's own births fall. Moments come from the clock and from running totals, and never from the length of
 * a step, so they are the same at any frame rate. */
#ifndef MOTE_SIM_SCHEDULE_H
#define MOTE_SIM_SCHEDULE_H

#include "sim/world.h"

/* A burst keeps at least one particle, unless the quality is 0. */
static inline double burst_at_quality(double count, double quality) {
    return count >= 1 && quality > 0 ? MAX(floor(count * quality + 0.5), 1) : 0;
}

/* The limit is far beyond any budget, and low enough that a count stays exact in a double. */
static inline double rate_at_quality(const emitter_state *state, double rate) {
    return MIN(rate * state->detail.quality, 1e12);
}

/* What each part adds to the world's work. The short way adds it too, so that playing ahead stops at the same moment.
 */
static inline uint64_t burst_search_work(const emission *emit) {
    return 4 * (uint64_t)emit->burst_count;
}

/* Adds `length` seconds of a rate to the running total, from a time within a cycle. Returns the births that fall due,
 * of which there may be none. */
static inline birth_run flow_for(schedule *plan, double rate, double cycle_start, double from, double length) {
    double lead = 0.5 - plan->owed;
    plan->owed += rate * length;
    int64_t births =
        plan->owed < 0.5 - TIME_TOLERANCE || !(rate > 0) ? 0 : (int64_t)(plan->owed + 0.5 + TIME_TOLERANCE);
    plan->owed -= (double)births;
    return (birth_run){cycle_start + from, MAX(lead, 0), 1 / rate, rate, 0, cycle_start, (uint64_t)births};
}

static inline bool flows_evenly(const instance *owner, const emitter_state *state) {
    const surroundings *around = &owner->around;
    return around->clock < state->even_until && around->start >= state->plan.next_due &&
           !(around->has_moved && emitter_of(state)->emit.flows_by_distance);
}

/* What mote_schedule_births would ask for, in a part that flows evenly. Its next_due is the start of its cycle. */
static inline birth_run even_flow(const instance *owner, emitter_state *state) {
    schedule *plan = &state->plan;
    double from = owner->around.start - plan->next_due, to = owner->around.clock - plan->next_due;
    return flow_for(plan, rate_at_quality(state, plan->rate), plan->next_due, from, to - from);
}

/* Starts the schedule afresh, from the moment at which the instance's emission began. */
void mote_schedule_start(mote_world *world, const instance *owner, emitter_state *state);

/* The same, and then passes over all that was due by the instance's clock. Lasting bursts are left to be made up. */
void mote_schedule_catch_up(mote_world *world, const instance *owner, emitter_state *state);

/* Takes in changed parameters. What has happened stands, and what is now overdue happens at once: so a changed delay,
 * duration or burst neither repeats a firing nor skips one, and a cycle keeps its place. */
void mote_schedule_retime(mote_world *world, const instance *owner, emitter_state *state);

/* Adds the births of the instance's open part to those that the world is asked for. */
void mote_schedule_births(mote_world *world, const instance *owner, emitter_state *state);

#endif
