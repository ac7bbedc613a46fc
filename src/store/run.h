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

static inline void expect_job(worker *w, const span_job *next) {
    if (next->program) expect_columns(w, next->span, next->program->halves);
}

/* Has one lane of each column fetched now. The first loop has a constant length, so that it is unrolled. */
static inline void expect_lane(const span *s, int lane, int columns) {
    const float *place = s->data + lane;
    size_t stride = (size_t)s->stride;
    for (int k = 0; k < FIXED_COLUMNS; k++, place += stride) prefetch(place, 0, 1);
    for (int k = FIXED_COLUMNS; k < columns; k++, place += stride) prefetch(place, 0, 1);
}

/* Has what tells the dead from the living fetched now. In a small span they are among the first, who are the oldest. */
static inline void expect_check(const span *next) {
    if (next->capacity == PAGE)
        prefetch(span_column(next, COLUMN_LIFE), 0, (FIXED_COLUMNS - COLUMN_LIFE) * sizeof(float[PAGE]));
    for (int column = COLUMN_LIFE; column < FIXED_COLUMNS && next->capacity < PAGE; column++)
        prefetch(span_column(next, column), 0, (size_t)3 * CACHE_LINE);
}

#endif
