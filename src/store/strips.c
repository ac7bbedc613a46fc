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

int mote_write_trail_job(worker *w, const span_job *job, char *to) {
    const cohort *c = job->cohort;
    const float *inputs = c->around->inputs, *frame = c->store->emitter->is_local ? inputs + INSTANCE_FRAME : NULL;
    trail_history history = mote_trail_history(c);
    lane_set all = first_lanes(job->span->count);
    strip_streams heads = {0};
    bind_span(w, job->span);
    if (to) {
        run_program(w, job->program, c, job->span);
        heads = streams_of(&w->machine, job->program);
        find_channels(&w->machine, job->program, job->request->drawing, &heads.channels);
    }
    return w->shop->kernels->write_trails(&w->machine, inputs + INSTANCE_CLOCK, job->request->trail_length, &history,
                                          frame, &heads, &all, to);
}

bool mote_reserve_ribbons(record_writer *writer, size_t count, size_t stride) {
    return array_reserve(writer->allocator, &writer->points, count * stride) &&
           array_reserve(writer->allocator, &writer->wraps, count) &&
           array_reserve(writer->allocator, &writer->order, 2 * count);
}

static mote_strip_point *gathered_point(const record_writer *writer, size_t stride, uint32_t index) {
    return (void *)(writer->points.items + index * stride);
}

/* Lists the points newest first, each with its strip as its key. Each one's `u` takes its age, for now. */
static void list_points(record_writer *writer, const cohort *c, size_t stride) {
    const emitter *e = c->store->emitter;
    uint32_t index = 0, last = (uint32_t)c->living - 1;
    EACH_SPAN(s, c) {
        for (int lane = 0; lane < s->count; lane++) {
            if (!lane_set_has(&s->alive, lane)) continue;
            gathered_point(writer, stride, index)->u = (float)(c->around->clock - birth_moment(s, lane));
            writer->wraps.items[index] = e->wraps_column == NO_COLUMN ? 0 : span_column(s, e->wraps_column)[lane];
            writer->order.items[last - index] = (sort_entry){float_bits(span_column(s, e->strip_column)[lane]), index};
            index++;
        }
    }
}

/* The texture runs by age, so that it does not jump at each birth; or by count, along a strip born all at once. */
static void write_strip(const record_writer *writer, const sort_entry *order, size_t last, size_t stride, char *to) {
    const float *wraps = writer->wraps.items;
    float youngest = gathered_point(writer, stride, order[0].value)->u;
    float seconds = gathered_point(writer, stride, order[last].value)->u - youngest;
    for (size_t i = 0; i <= last; i++, to += stride) {
        const mote_strip_point *gathered = gathered_point(writer, stride, order[i].value);
        mote_strip_point point = *gathered;
        point.u = seconds > 0 ? (point.u - youngest) / seconds : (float)i / (float)MAX(last, 1);
        bool is_joined = i < last && wraps[order[i].value] == wraps[order[i + 1].value];
        point.link = is_joined ? MOTE_STRIP_DRAWN : MOTE_STRIP_END;
        memcpy(to, &point, sizeof point);
        if (stride > sizeof point) memcpy(to + sizeof point, gathered + 1, stride - sizeof point);
    }
}

void mote_join_ribbons(record_writer *writer, const cohort *c, const record_request *request) {
    size_t count = (size_t)c->living, stride = (size_t)request->stride;
    list_points(writer, c, stride);
    const sort_entry *order = mote_sort(writer->order.items, count);
    for (size_t head = 0, tail = 0; head < count; head = ++tail) {
        while (tail + 1 < count && order[tail + 1].key == order[head].key) tail++;
        write_strip(writer, order + head, tail - head, stride, request->records + head * stride);
    }
}
