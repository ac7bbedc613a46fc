/* A step: moving the particles that are not in free flight, and removing those that have died. */
#include "store/step.h"

#include "base/inline.h"
#include "store/forecast.h"
#include "store/logging.h"
#include "store/run.h"
#include "store/store.h"

/* Samples fall at even times that all of a cohort's particles share, so a trail is the same at any frame rate. */
void mote_store_plan_trails(cohort *c, float length) {
    int samples = c->store->emitter->trail_samples;
    trail_clock *trails = &c->trails;
    trails->length = length;
    trails->interval = MAX(length / (double)(samples - 1), 1e-6);
    double due = MAX(floor((c->around->clock - trails->last + TIME_TOLERANCE) / trails->interval), 0);
    trails->last += due * trails->interval;
    trails->fresh = (int)MIN(due, samples);
    trails->newest = (trails->newest + trails->fresh) % samples;
}

trail_history mote_trail_history(const cohort *c) {
    const emitter *e = c->store->emitter;
    trail_history history = {e->trail_column, e->trail_samples, e->trail_start_column, c->trails.newest,
                             COLUMN_POSITION};
    for (int back = 0; back < history.count; back++)
        history.ages[back] = (float)MAX(c->around->clock - c->trails.last + back * c->trails.interval, 0);
    return history;
}

void mote_plan_move(span_job *job, cohort *c, span *s, bool are_newborn) {
    const emitter *e = c->store->emitter;
    /* The dying stop at the moment of death only if somebody will see where that was. */
    unsigned wanted = wanted_events(c);
    bool is_exact = are_newborn || (wanted & ~(unsigned)MOTE_EVENT_BIRTH) || e->trail_samples;
    const program *whole = c->store->is_scaled ? &e->update : &e->unscaled_update;
    *job = (span_job){c, s, !is_moved(c) ? NULL : is_exact ? &e->exact_update : whole};
    job->is_alone = calls_host(c->store->shop, e) || e->trail_samples || wanted & (MOTE_EVENT_COLLISION | EVENT_ALIVE);
}

void mote_discard_overflowed(worker *w, span *s) {
    /* A trail that is draining has a head too. */
    lane_set sound = first_lanes(s->count);
    bind_span(w, s);
    if (!w->shop->kernels->discard_beyond(&w->machine, FLT_MAX, &sound)) return;
    for (int lane = 0; lane < s->count; lane++) {
        if (!lane_set_has(&sound, lane)) span_column(s, COLUMN_LIFE)[lane] = -INFINITY;
    }
    s->next_check = -INFINITY;
}

static void move_alone(worker *w, span_job *job) {
    cohort *c = job->cohort;
    span *s = job->span, before = {w->rows[0], .stride = PAGE};
    machine *m = &w->machine;
    const emitter *e = c->store->emitter;
    bool has_trails = e->trail_samples;
    if (has_trails) copy_lanes(&before, 0, s, 0, (s->count + BLOCK - 1) / BLOCK * BLOCK, COLUMN_VELOCITY);
    for (int k = 0; k < 3 && e->side_column != NO_COLUMN; k++)
        memcpy(w->rows[3 + k], span_column(s, e->side_column + k), (size_t)s->capacity * sizeof(float));
    m->contacts = wanted_events(c) & MOTE_EVENT_COLLISION ? w->contacts : NULL;
    m->contact_count = 0;
    run_program(w, job->program, c, s);
    mote_log_motion(w, c, s);
    m->contacts = NULL;
    if (!has_trails) return;
    trail_history history = mote_trail_history(c);
    const float *inputs = c->around->inputs;
    w->shop->kernels->sample_trails(m, inputs + INSTANCE_CLOCK, inputs[INSTANCE_DT], &history, c->trails.fresh,
                                    w->rows);
    if (e->side_column == NO_COLUMN) return;
    history.head_column = e->side_column, history.first_column += 3 * history.count;
    w->shop->kernels->sample_trails(m, inputs + INSTANCE_CLOCK, inputs[INSTANCE_DT], &history, c->trails.fresh,
                                    w->rows + 3);
}

span_job *mote_move_neighbours(worker *w, span_job *first, span_job *end) {
    const emitter *e = first->cohort->store->emitter;
    span_job *stop = first->is_alone ? first + 1 : mote_prepare_neighbours(w, first, end);
    if (stop < end) expect_columns(w, stop->span, halves_of_job(stop));
    if (first->is_alone) {
        move_alone(w, first);
    } else {
        machine_run(w->shop->kernels, &w->machine, first->program);
    }
    lane_set lanes;
    memcpy(lanes.blocks, w->machine.alive, sizeof lanes);
    if (e->trail_samples) lanes = first_lanes(w->machine.count);
    bool has_overflowed = w->shop->kernels->discard_beyond(&w->machine, FLT_MAX, &lanes);
    for (span_job *job = first; (has_overflowed || e->can_kill || e->trail_samples) && job < stop; job++) {
        if (has_overflowed) mote_discard_overflowed(w, job->span);
        job->span->next_check = -INFINITY;
    }
    return stop;
}

static void close_holes(worker *w, const cohort *c, span *s, const lane_set *held) {
    int columns = c->store->emitter->column_count;
    lane_set kept = *held;
    if (!PREFERS_SMALL_CODE) lane_set_add(&kept, s->count, c->early), w->machine.count += c->early;
    w->shop->kernels->compact(&w->machine, &kept, columns);
    lane_set alive = first_lanes(s->held);
    for (int lane = 0, place = 0; s->living < s->held && lane < s->count; lane++) {
        if (!lane_set_has(held, lane)) continue;
        if (!lane_set_has(&s->alive, lane)) lane_set_remove(&alive, place);
        place++;
    }
    s->alive = alive;
    w->machine.count = s->count = s->held;
}

static inline void close_holes_if_many(worker *w, const cohort *c, span *s, const lane_set *held) {
    /* A host's module may act on what it sees, so it is shown no holes. */
    int most = calls_host(w->shop, c->store->emitter) ? 0 : most_holes(s);
    if (s->held && s->count - s->held > most) close_holes(w, c, s, held);
}

void mote_close_holes(worker *w, const cohort *c, span *s, const lane_set *held) {
    close_holes_if_many(w, c, s, held);
}

/* The dead stay until their trails have drained. Returns all that are still held. */
static lane_set drain_trails(worker *w, const cohort *c, span *s) {
    lane_set held = first_lanes(s->count);
    w->shop->kernels->expire(&w->machine, c->around->inputs + INSTANCE_CLOCK, c->trails.length, 0, &held);
    for (int block = 0; block < PAGE_BLOCKS; block++) held.blocks[block] |= s->alive.blocks[block];
    s->held = (int16_t)lane_set_count(&held, s->count);
    /* A trail that has drained stays so, even if the length grows. */
    for (int lane = 0; s->held < s->count && lane < s->count; lane++) {
        if (!lane_set_has(&held, lane)) span_column(s, COLUMN_LIFE)[lane] = -INFINITY;
    }
    return held;
}

static void remove_dead(worker *w, span_job *job) {
    cohort *c = job->cohort;
    span *s = job->span;
    const emitter *e = c->store->emitter;
    int was_living = s->living, was_held = s->held;
    lane_set dead = s->alive, held;
    bind_span(w, s);
    /* A check that was forced may find a life that has been cut shorter than any could be at birth. */
    float shortest_life = s->next_check == -INFINITY ? 0 : c->shortest_life;
    s->next_check = c->around->clock + w->shop->kernels->expire(&w->machine, c->around->inputs + INSTANCE_CLOCK, 0,
                                                                shortest_life, &s->alive);
    s->held = s->living = (int16_t)lane_set_count(&s->alive, s->count);
    if (wanted_events(c) & MOTE_EVENT_DEATH) {
        for (int block = 0; block < PAGE_BLOCKS; block++) dead.blocks[block] ^= s->alive.blocks[block];
        mote_log_deaths(w, c, s, &dead);
    }
    if (e->trail_samples) held = drain_trails(w, c, s);
    job->has_lost = s->living != was_living || s->held != was_held;
    close_holes_if_many(w, c, s, e->trail_samples ? &held : &s->alive);
    if (PREFERS_SMALL_CODE || s->capacity == PAGE) return;
    c->foreseen = 0;
    if (c->mode == IN_FREE_FLIGHT && s->held) mote_foresee_deaths(w, c);
}

static bool is_due(const cohort *c, const span *s) {
    return !(c->around->clock < s->next_check);
}

static void step_spans(worker *w, void *context, size_t first, size_t count) {
    (void)context;
    span_job *job = w->shop->jobs.items + first, *end = job + count;
    while (job < end) {
        span_job *stop = job->program ? mote_move_neighbours(w, job, end) : job + 1;
        if (!PREFERS_SMALL_CODE && !job->program) expect_checks(w, job, end);
        for (; job < stop; job++) {
            if (is_due(job->cohort, job->span)) remove_dead(w, job);
        }
    }
}

static span_job *add_job(workshop *shop, const span *s) {
    shop->job_particles += (size_t)s->count;
    return &shop->jobs.items[shop->jobs.count++];
}

static inline void add_checks(cohort *c) {
    EACH_SPAN(s, c) {
        if (is_due(c, s)) *add_job(c->store->shop, s) = (span_job){c, s};
    }
}

/* Takes one death from each cohort in turn, and keeps those that are still due. A loop over the deaths of each would
 * guess wrong about once for each. */
static void take_deaths(cohort **due, size_t count, float doubt) {
    for (size_t kept = 0; count; count = kept, kept = 0) {
        for (size_t i = 0; i < count; i++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a count grows by at most 1 for each entry */
            cohort *c = due[kept] = due[i];
            if (take_foreseen_death(c, doubt)) {
                kept += is_forecast_due(c, doubt);
            } else {
                add_checks(c);
            }
        }
    }
}

static inline void add_step(cohort *c) {
    if (is_moved(c)) {
        EACH_SPAN(s, c) mote_plan_move(add_job(c->store->shop, s), c, s, false);
    } else if (c->around->is_stepping) {
        add_checks(c);
    }
}

void mote_add_checks(cohort *c) {
    add_checks(c);
}

void mote_store_add_step(cohort *c) {
    float doubt = doubt_of(c->store->emitter);
    if (!PREFERS_SMALL_CODE && c->foreseen && c->around->is_stepping) {
        take_deaths(&c, is_forecast_due(c, doubt), doubt);
    } else {
        add_step(c);
    }
}

void mote_store_add_steps(store *st) {
    cohort *due[64];
    size_t count = 0;
    float doubt = doubt_of(st->emitter);
    EACH_COHORT_UP_TO(seat, st, sources) {
        cohort *c = *seat;
        if (PREFERS_SMALL_CODE || !c->foreseen || !c->around->is_stepping) {
            add_step(c);
            continue;
        }
        due[count] = c;
        count += is_forecast_due(c, doubt);
        if (count == COUNT_OF(due)) take_deaths(due, count, doubt), count = 0;
    }
    take_deaths(due, count, doubt);
}

void mote_stores_step(workshop *shop) {
    size_t count = shop->jobs.count;
    mote_events_deliver(shop, mote_share_work(shop, count, shop->job_particles, step_spans, NULL));
    const cohort *tidied = NULL;
    for (size_t i = 0; i < count; i++) {
        const span_job *job = &shop->jobs.items[i];
        if (!job->has_lost || job->cohort == tidied) continue;
        mote_spans_tidy(job->cohort);
        tidied = job->cohort;
    }
    shop->jobs.count = shop->job_particles = 0;
}
