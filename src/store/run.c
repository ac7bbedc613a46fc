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

/* The last of the jobs that can share the first one's run. */
static span_job *last_neighbour(span_job *first, const span_job *end) {
    int capacity = first->span->capacity;
    const float *place = first->span->data;
    span_job *last = first;
    while (!first->is_alone && last + 1 < end && capacity - last->span->count <= WIDEST_GAP) {
        const span_job *next = last + 1;
        place += capacity;
        if (next->program != first->program || next->is_alone) break;
        if (next->span->data != place || next->span->capacity != capacity) break;
        last++;
    }
    return last;
}

/* Binds the spans of neighbouring jobs as one mixed page. */
static void bind_neighbours(worker *w, const span_job *first, const span_job *last) {
    machine *m = &w->machine;
    size_t members = (size_t)(last - first) + 1, blocks = (size_t)first->span->capacity / BLOCK;
    /* Each set ends in empty blocks, which the next one replaces. */
    for (size_t member = 0; member < members; member++) {
        m->members[member] = first[member].cohort->sources;
        memcpy(w->alive + member * blocks, &first[member].span->alive, sizeof(lane_set));
    }
    memcpy(m->inputs, first->cohort->sources, sizeof first->cohort->sources);
    bind_span(w, first->span);
    m->member_count = (int)members, m->member_blocks = (int)blocks;
    m->count = (int)(last->span->data - first->span->data) + last->span->count;
    m->alive = w->alive;
    m->is_mixed = true;
    w->prepared = NULL;
}

span_job *mote_prepare_neighbours(worker *w, span_job *first, span_job *end) {
    span_job *last = last_neighbour(first, end);
    if (last == first) {
        bind_span(w, first->span);
        mote_prepare_program(w, first->program, first->cohort);
    } else {
        bind_neighbours(w, first, last);
        w->shop->kernels->prepare(&w->machine, first->program);
    }
    return last + 1;
}
