#include "store/strips.h"

#include "store/run.h"
#include "store/step.h"

enum { STRIP_GEOMETRY = 5 };

/* What a strip's program has just output. */
static strip_streams streams_of(const machine *m, const program *p) {
    strip_streams made = {.width = machine_output(m, p, 3), .cell = machine_output(m, p, STRIP_GEOMETRY + RECORD_CELL)};
    EACH_AXIS(axis) made.position[axis] = machine_output(m, p, axis);
    for (int k = 0; k < 4; k++) made.color[k] = machine_output(m, p, STRIP_GEOMETRY + RECORD_COLOR + k);
    return made;
}

int mote_write_trail_job(const record_writer *writer, worker *w, const span_job *job, char *to) {
    static const float unmoved[12] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const cohort *c = job->cohort;
    const float *inputs = c->around->inputs, *frame = c->store->emitter->is_local ? inputs + INSTANCE_FRAME : unmoved;
    trail_history history = mote_trail_history(c);
    lane_set all = first_lanes(job->span->count);
    strip_streams heads = {0};
    bind_span(w, job->span);
    if (to) {
        run_program(w, job->program, c, job->span);
        heads = streams_of(&w->machine, job->program);
    }
    return w->shop->kernels->write_trails(&w->machine, inputs + INSTANCE_CLOCK, job->request->trail_length, &history,
                                          frame, &heads, &all, &writer->strips, (void *)to);
}

/* Ribbons run across spans, so their points are first gathered, and put in order: by strip, and newest first. */
enum { X, WIDTH = 3, COLOR, CELL = COLOR + 4, AGE, WRAPS, GATHERED, U = GATHERED, JOINED, ARRAYS };

/* Fills the arrays newest first, and the entries with each point's strip. */
static void gather(const cohort *c, const drawing *of, float *const arrays[GATHERED], sort_entry *entries) {
    const emitter *e = c->store->emitter;
    const program *p = &of->record[c->mode];
    worker *w = mote_own_worker(c->store->shop);
    uint32_t at = (uint32_t)c->living;
    EACH_SPAN(each, c) {
        run_program(w, p, c, each);
        strip_streams s = streams_of(&w->machine, p);
        const stream from[] = {s.position[0], s.position[1], s.position[2], s.width, s.color[0],
                               s.color[1],    s.color[2],    s.color[3],    s.cell};
        for (int lane = 0; lane < each->count; lane++) {
            if (!lane_set_has(&each->alive, lane)) continue;
            at--;
            for (int k = 0; k < AGE; k++) arrays[k][at] = stream_at(from[k], (size_t)lane);
            arrays[AGE][at] = (float)(c->around->clock - span_column(each, COLUMN_BIRTH_HIGH)[lane] -
                                      span_column(each, COLUMN_BIRTH_LOW)[lane]);
            arrays[WRAPS][at] = e->wraps_column == NO_COLUMN ? 0 : span_column(each, e->wraps_column)[lane];
            entries[at] = (sort_entry){float_bits(span_column(each, e->strip_column)[lane]), at};
        }
    }
}

/* The texture runs by age, so that it does not jump at each birth; or by count, along a strip born all at once. */
static void join_strips(float *const arrays[ARRAYS], const sort_entry *order, size_t count) {
    for (size_t head = 0, tail = 0; head < count; head = ++tail) {
        while (tail + 1 < count && order[tail + 1].key == order[head].key) tail++;
        float seconds = arrays[AGE][tail] - arrays[AGE][head];
        for (size_t i = head; i <= tail; i++) {
            arrays[U][i] = seconds > 0 ? (arrays[AGE][i] - arrays[AGE][head]) / seconds
                                       : (float)(i - head) / (float)MAX(tail - head, 1);
            arrays[JOINED][i] = i < tail && arrays[WRAPS][i] == arrays[WRAPS][i + 1] ? 1 : 0;
        }
    }
}

int mote_build_ribbons(record_writer *writer, const cohort *c, record_request *request) {
    size_t count = (size_t)c->living, stride = 1 + count + BLOCK + 1;
    if (!count || !array_reserve(writer->allocator, &writer->points, (GATHERED + ARRAYS) * stride) ||
        !array_reserve(writer->allocator, &writer->order, 2 * count) ||
        !array_reserve(writer->allocator, &writer->built, writer->built.count + count)) {
        return 0;
    }
    memset(writer->points.items, 0, ARRAYS * stride * sizeof(float));
    float *arrays[ARRAYS], *gathered[GATHERED];
    for (size_t k = 0; k < ARRAYS; k++) arrays[k] = writer->points.items + k * stride + 1;
    for (size_t k = 0; k < GATHERED; k++) gathered[k] = writer->points.items + (ARRAYS + k) * stride;
    gather(c, request->drawing, gathered, writer->order.items);
    const sort_entry *order = mote_sort(writer->order.items, count);
    for (size_t k = 0; k < GATHERED; k++) {
        for (size_t i = 0; i < count; i++) arrays[k][i] = gathered[k][order[i].value];
    }
    join_strips(arrays, order, count);

    ribbon_points points = {(int)count,    {arrays[X], arrays[X + 1], arrays[X + 2]},
                            arrays[WIDTH], {arrays[COLOR], arrays[COLOR + 1], arrays[COLOR + 2], arrays[COLOR + 3]},
                            arrays[CELL],  arrays[U],
                            arrays[JOINED]};
    request->first_built = writer->built.count;
    int made =
        writer->shop->kernels->write_ribbons(&points, &writer->strips, writer->built.items + writer->built.count);
    writer->built.count += (size_t)made;
    return made;
}
