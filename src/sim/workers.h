/* Running an emitter's programs on a thread, and spreading pages over threads. */
#ifndef MOTE_SIM_WORKERS_H
#define MOTE_SIM_WORKERS_H

#include "base/hash.h"
#include "sim/world.h"

bool mote_workers_create(mote_world *world);
void mote_workers_free(mote_world *world);

/* Makes every worker's scratch space large enough for an effect. */
bool mote_workers_fit(mote_world *world, const mote_effect *effect);

/* The calling thread's worker, with nothing prepared. */
worker *mote_own_worker(mote_world *world);

/* Does items `first` to `first + count - 1` of something. Events go to w->log. */
typedef void work_function(worker *w, void *context, size_t first, size_t count);

/* Shares out `count` items that hold about `particles` in all, if that is enough to be worth it. Their events are then
 * added to the world's log, in the order of the items. */
void mote_share_work(mote_world *world, size_t count, size_t particles, work_function *function, void *context);

/* Makes room in w->log, from any thread. */
bool mote_log_reserve(worker *w, size_t events, size_t values);

/* Runs the uniform part of a program, unless it is the last that this worker prepared. */
void mote_prepare_program(worker *w, const program *p, const instance *owner, const emitter_state *state);

static inline void bind_columns(worker *w, float *data, size_t stride, int count) {
    w->machine.banks[BANK_COLUMN] = data;
    w->machine.strides[BANK_COLUMN] = stride;
    w->machine.count = count;
}

static inline void bind_page(worker *w, const page *of) {
    bind_columns(w, of->data, (size_t)of->capacity, of->count);
}

/* Has a page's columns from `first` up to `end` fetched while the page before it is worked on. */
static inline void expect_page(worker *w, const page *next, int first, int end) {
    w->machine.ahead = (const char *)page_column(next, first);
    w->machine.ahead_size = page_bytes(end - first, next->capacity);
}

/* Over the page that is bound. */
static inline void run_program(worker *w, const program *p, const instance *owner, const emitter_state *state) {
    if (w->prepared != p || w->prepared_for != state) mote_prepare_program(w, p, owner, state);
    machine_run(w->world->kernels, &w->machine, p);
}

/* A moment at which a setting is read. The key is for a count's own random draws. */
typedef struct {
    double time, cycle_time;
    uint32_t key;
} setting_moment;

/* On the calling thread. A parent's state, if it reads one, must be in the first worker's `parent`. */
double mote_evaluate(mote_world *world, const program *varying, const instance *owner, setting_moment at);

static inline double setting_at(mote_world *world, const setting *of, const instance *owner, setting_moment at) {
    return of->varying ? mote_evaluate(world, of->varying, owner, at) : of->constant;
}

/* For a setting that cannot read the time. */
static inline double steady_setting(mote_world *world, const setting *of, const instance *owner) {
    return setting_at(world, of, owner, (setting_moment){.key = hash_mix(owner->saved.seed)});
}

/* The moment, on the instance's clock, at which the cycle that holds `time` began. */
double mote_cycle_start(mote_world *world, const instance *owner, const emitter *rules, double time);

/* For a setting at the instance's present. */
double mote_setting_now(mote_world *world, const setting *of, const instance *owner, const emitter *rules);

#endif
