#include "store/run.h"

/* Running a program again costs about as much as running it over this many more lanes. */
enum { WIDEST_GAP = 3 * BLOCK };

void mote_prepare_program(worker *w, const program *p, const cohort *c) {
    if (w->prepared == p && w->prepared_for == c) return;
    machine *m = &w->machine;
    memcpy(m->inputs, c->sources, sizeof c->sources);
    m->is_mixed = false;
    m->time = c->around->clock;
    m->instance_user = c->around->user;
    w->prepared = p;
    w->prepared_for = c;
    w->shop->kernels->prepare(m, p);
}

static bool can_join(const span_job *job, const span_job *next) {
    const span *s = job->span;
    return next->program == job->program && !job->is_alone && !next->is_alone &&
           next->span->data == s->data + s->capacity && next->span->capacity == s->capacity &&
           s->capacity - s->count <= WIDEST_GAP;
}

span_job *mote_run_neighbours(worker *w, span_job *first, span_job *end) {
    span_job *last = first;
    while (last + 1 < end && can_join(last, last + 1)) last++;
    if (last + 1 < end) expect_job(w, last + 1);
    if (last == first) {
        run_program(w, first->program, first->cohort, first->span);
        return last + 1;
    }
    machine *m = &w->machine;
    m->member_count = (int)(last - first) + 1;
    m->member_blocks = first->span->capacity / BLOCK;
    w->alive = (lane_set){{0}};
    for (int member = 0, block = 0; member < m->member_count; member++) {
        m->members[member] = first[member].cohort->sources;
        for (int own = 0; own < m->member_blocks; own++)
            w->alive.blocks[block++] = first[member].span->alive.blocks[own];
    }
    memcpy(m->inputs, first->cohort->sources, sizeof first->cohort->sources);
    bind_span(w, first->span);
    m->count = (int)(last->span->data - first->span->data) + last->span->count;
    m->alive = w->alive.blocks;
    m->is_mixed = true;
    w->prepared = NULL;
    w->shop->kernels->prepare(m, first->program);
    machine_run(w->shop->kernels, m, first->program);
    return last + 1;
}
