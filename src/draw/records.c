/* Writing the records of a frame, a page at a time. */
#include "draw/drawer.h"

enum { STRIP_GEOMETRY = 5 };

strip_streams mote_strip_streams(const machine *m, const program *p) {
    strip_streams made = {.width = machine_output(m, p, 3), .cell = machine_output(m, p, STRIP_GEOMETRY + RECORD_CELL)};
    EACH_AXIS(axis) made.position[axis] = machine_output(m, p, axis);
    for (int k = 0; k < 4; k++) made.color[k] = machine_output(m, p, STRIP_GEOMETRY + RECORD_COLOR + k);
    return made;
}

/* With no `records`, it only counts. */
static int write_trails(const drawer *d, worker *w, const draw_job *job) {
    static const float unmoved[12] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const draw_item *item = job->item;
    const float *inputs = item->owner->saved.inputs;
    const program *p = &item->drawing->record[STEPPED];
    trail_history history = mote_trail_history(item->owner, item->state);
    lane_set all = first_lanes(job->page->count);
    strip_streams heads = {0};
    bind_page(w, job->page);
    if (job->records) {
        run_program(w, p, item->owner, item->state);
        heads = mote_strip_streams(&w->machine, p);
    }
    return d->world->kernels->write_trails(&w->machine, inputs + INSTANCE_CLOCK, item->trail_length, &history,
                                           item->state->rules->is_local ? inputs + INSTANCE_FRAME : unmoved, &heads,
                                           &all, &d->strips, (void *)job->records);
}

void mote_count_segments(worker *w, void *context, size_t first, size_t count) {
    const drawer *d = context;
    for (draw_job *job = d->jobs.items + first; job < d->jobs.items + first + count; job++) {
        if (job->item->drawing->type == DRAW_TRAIL) job->count = write_trails(d, w, job);
    }
}

/* The simulation's (x, y, z) is the host's (x, -z, y). */
static void turn_z_up(worker *w, const program *p, stream *streams) {
    for (int k = 0; k + 3 <= p->output_count - RECORD_TAIL; k += 3) {
        stream y = machine_output(&w->machine, p, k + 1), z = machine_output(&w->machine, p, k + 2);
        float *negated = w->rows[k / 3];
        for (size_t lane = 0, lanes = z.varies ? machine_lanes(&w->machine) : BLOCK; lane < lanes; lane++)
            negated[lane] = -z.data[lane];
        streams[k + 1] = (stream){negated, z.varies};
        streams[k + 2] = y;
    }
}

static void write_page(const drawer *d, worker *w, const draw_job *job) {
    const draw_item *item = job->item;
    const program *p = &item->drawing->record[item->state->saved.mode];
    machine *m = &w->machine;
    bind_page(w, job->page);
    run_program(w, p, item->owner, item->state);
    stream streams[MAX_GEOMETRY + RECORD_TAIL];
    for (int k = 0; k < p->output_count; k++) streams[k] = machine_output(m, p, k);
    if (m->z_up) turn_z_up(w, p, streams);
    d->world->kernels->write_records(m, streams, p->output_count, &job->page->alive, job->count, job->records);
}

void mote_write_jobs(worker *w, void *context, size_t first, size_t count) {
    const drawer *d = context;
    const draw_job *end = d->jobs.items + first + count;
    drawing_worker(d, w);
    for (const draw_job *job = d->jobs.items + first; job < end; job++) {
        if (!job->count) continue;
        if (job + 1 < end && job[1].page) expect_page(w, job[1].page, 0, job[1].item->state->rules->column_count);
        if (!job->page) {
            memcpy(job->records, d->segments.items + job->item->first_segment,
                   (size_t)job->count * sizeof(mote_segment));
        } else if (job->item->drawing->type == DRAW_TRAIL) {
            write_trails(d, w, job);
        } else {
            write_page(d, w, job);
        }
    }
}
