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

/* Runs the first job's program over its span, and over as many of the next jobs' as lie beside it in its page and have
 * the same program. Returns the end of those jobs. Their spans are then bound as one. */
span_job *mote_run_neighbours(worker *w, span_job *first, span_job *end);

/* Has a span's first columns fetched, a little at a time, while the one before it is worked on. */
static inline void expect_columns(worker *w, const span *next, int columns) {
    size_t size = (size_t)columns * (size_t)next->stride * sizeof(float);
    w->machine.ahead = (lookahead){next->data, 0, size / HALF_COLUMN * HALF_COLUMN};
}

static inline void expect_job(worker *w, const span_job *next) {
    if (!next->program) return;
    expect_columns(w, next->span, next->program->columns);
    if (next->span->stride == PAGE) w->machine.ahead.unread = next->program->unread_columns;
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
