/* Running programs over spans. */
#ifndef MOTE_STORE_RUN_H
#define MOTE_STORE_RUN_H

#include "base/prefetch.h"
#include "store/spans.h"

/* Points the worker's machine at one span. */
static inline void bind_span(worker *w, const span *s) {
    w->machine.banks[BANK_COLUMN] = s->data;
    w->machine.strides[BANK_COLUMN] = (size_t)s->stride;
    w->machine.count = s->count;
    w->machine.alive = s->alive.blocks;
}

/* Runs the uniform part of a program for one cohort, unless the worker has just done so. */
void mote_prepare_program(worker *w, const program *p, const cohort *c);

/* Over one span, which is then bound. */
static inline void run_program(worker *w, const program *p, const cohort *c, const span *s) {
    bind_span(w, s);
    mote_prepare_program(w, p, c);
    machine_run(w->shop->kernels, &w->machine, p);
}

/* Binds the first job's span as one with as many of the next jobs' as lie beside it in its page and have the same
 * program, and prepares that program. Returns the end of those jobs. */
span_job *mote_prepare_neighbours(worker *w, span_job *first, span_job *end);

/* Has some of a span's columns fetched, a little at a time, while others are worked on. A small page is left to itself.
 */
static inline void expect_columns(worker *w, const span *s, uint64_t halves) {
    w->machine.ahead = (lookahead){s->data, s->stride == PAGE ? halves : 0};
}

static inline uint64_t halves_of_job(const span_job *job) {
    return job->program ? job->program->halves : 0;
}

/* Has one lane of each column fetched now. The first loop has a constant length, so that it is unrolled. */
static inline void expect_lane(const span *s, int lane, int columns) {
    const float *place = s->data + lane;
    size_t stride = (size_t)s->stride;
    for (int k = 0; k < FIXED_COLUMNS; k++, place += stride) prefetch(place, 0, 1);
    for (int k = FIXED_COLUMNS; k < columns; k++, place += stride) prefetch(place, 0, 1);
}

/* Has what tells the dead from the living fetched for the jobs after this one. In a small span they are among the
 * first, who are the oldest. Each column of a page is asked for twice, since a busy processor drops some requests. */
static inline void expect_checks(worker *w, const span_job *job, const span_job *end) {
    enum { CHECKED = FIXED_COLUMNS - COLUMN_LIFE };
    if (job->span->capacity == PAGE && end - job > STRANDS) {
        for (int k = 0; k < STRANDS; k++) w->strands[k] = span_column(job[STRANDS - k].span, COLUMN_LIFE + k % CHECKED);
        w->machine.ahead = (lookahead){.parts = UINT16_MAX, .strands = w->strands};
    } else if (end - job > 2) {
        w->machine.ahead = (lookahead){job[1].span->data}; /* which is fetched if this one closes its holes */
        for (int k = 0; k < CHECKED; k++)
            prefetch(span_column(job[2].span, COLUMN_LIFE + k), 0, (size_t)3 * CACHE_LINE);
    }
}

#endif
