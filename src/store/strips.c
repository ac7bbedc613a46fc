#include "store/strips.h"

#include "base/axes.h"
#include "store/run.h"
#include "store/step.h"

/* What a strip's program outputs. */
static strip_streams streams_of(const machine *m, const program *p, const drawing *of) {
    strip_streams made = {.width = machine_output(m, p, STRIP_WIDTH),
                          .repeats = machine_output(m, p, STRIP_REPEATS),
                          .cell = machine_output(m, p, STRIP_GEOMETRY + RECORD_CELL),
                          .is_tiled = of->is_tiled,
                          .is_blade = of->is_blade};
    EACH_AXIS(axis) made.position[axis] = machine_output(m, p, axis);
    for (int k = 0; k < 4; k++) made.color[k] = machine_output(m, p, STRIP_GEOMETRY + RECORD_COLOR + k);
    for (int k = 0; k < 3 && of->is_blade; k++) made.side[k] = machine_output(m, p, STRIP_SIDE + k);
    if (of->is_tiled || of->is_blade || p->lane_count) made.shaper = p;
    made.channels.count = channels_of(of);
    find_channels(m, p, &made.channels);
    return made;
}

int mote_write_trail_job(worker *w, const span_job *job, char *to) {
    const cohort *c = job->cohort;
    const float *inputs = c->around->inputs, *frame = c->store->emitter->is_local ? inputs + INSTANCE_FRAME : NULL;
    trail_history history = mote_trail_history(c);
    lane_set all = first_lanes(job->span->count);
    strip_streams heads = {0};
    bind_span(w, job->span);
    const drawing *of = job->request->drawing;
    if (to) {
        mote_prepare_program(w, job->program, c);
        heads = streams_of(&w->machine, job->program, of);
        if (!heads.shaper) machine_run(w->shop->kernels, &w->machine, job->program);
    }
    return records_of_point(of) * w->shop->kernels->write_trails(&w->machine, inputs + INSTANCE_CLOCK,
                                                                 job->request->trail_length, &history, frame, &heads,
                                                                 &all, to);
}

bool mote_reserve_ribbons(record_writer *writer, size_t count, size_t stride) {
    return array_reserve(writer->allocator, &writer->points, count * stride) &&
           array_reserve(writer->allocator, &writer->notes, count) &&
           array_reserve(writer->allocator, &writer->order, 2 * count);
}

/* Lists the points newest first, each with its strip as its key. Each one's `along` takes its age, for now. */
static void list_points(record_writer *writer, const cohort *c) {
    const emitter *e = c->store->emitter;
    uint32_t index = 0, last = (uint32_t)c->living - 1;
    EACH_SPAN(s, c) {
        for (int lane = 0; lane < s->count; lane++) {
            if (!lane_set_has(&s->alive, lane)) continue;
            writer->notes.items[index].along = (float)(c->around->clock - birth_moment(s, lane));
            writer->notes.items[index].wraps = e->wraps_column == NO_COLUMN ? 0 : span_column(s, e->wraps_column)[lane];
            writer->order.items[last - index] = (sort_entry){float_bits(span_column(s, e->strip_column)[lane]), index};
            index++;
        }
    }
}

/* The texture runs by age, so that it does not jump at each birth; or by count, along a strip born all at once. */
static void measure_strip(ribbon_note *notes, const sort_entry *order, size_t last) {
    float youngest = notes[order[0].value].along, seconds = notes[order[last].value].along - youngest;
    for (size_t i = 0; i <= last; i++) {
        ribbon_note *own = &notes[order[i].value];
        own->along = seconds > 0 ? (own->along - youngest) / seconds : (float)i / (float)MAX(last, 1);
        own->is_joined = i < last && own->wraps == notes[order[i + 1].value].wraps;
    }
}

const sort_entry *mote_order_ribbons(record_writer *writer, const cohort *c) {
    size_t count = (size_t)c->living;
    list_points(writer, c);
    const sort_entry *order = mote_sort(writer->order.items, count);
    for (size_t head = 0, tail = 0; head < count; head = ++tail) {
        while (tail + 1 < count && order[tail + 1].key == order[head].key) tail++;
        measure_strip(writer->notes.items, order + head, tail - head);
    }
    return order;
}

void mote_give_along(const record_writer *writer, worker *w, const span_job *job) {
    const ribbon_note *next = writer->notes.items + job->first_record;
    float *along = machine_register(&w->machine, 0);
    for (int lane = 0; job->program->lane_count && lane < job->span->capacity; lane++)
        along[lane] = lane < job->span->count && lane_set_has(&job->span->alive, lane) ? next++->along : 0;
}

void mote_take_sides(record_writer *writer, const worker *w, const span_job *job) {
    ribbon_note *next = writer->notes.items + job->first_record;
    for (int lane = 0; job->request->drawing->is_blade && lane < job->span->count; lane++) {
        if (!lane_set_has(&job->span->alive, lane)) continue;
        EACH_AXIS(axis)
            next->side[axis] = stream_at(machine_output(&w->machine, job->program, STRIP_SIDE + axis), (size_t)lane);
        floats_to_host_axes(writer->axes, next->side, next->side);
        next++;
    }
}

/* `gathered` has the point's channels after it. Returns where it ends. */
static char *put_point(char *to, const mote_strip_point *point, const mote_strip_point *gathered, size_t stride) {
    memcpy(to, point, sizeof *point);
    if (stride > sizeof *point) memcpy(to + sizeof *point, gathered + 1, stride - sizeof *point);
    return to + stride;
}

static char *put_edges(char *to, const mote_strip_point *gathered, float u, const ribbon_note *note, size_t stride) {
    for (int edge = 0; edge < 2; edge++) {
        mote_strip_point point = *gathered;
        EACH_AXIS(axis) point.position[axis] += note->side[axis] * gathered->width * (edge ? -0.5F : 0.5F);
        point.u = u, point.width = 0;
        point.link = !edge ? MOTE_STRIP_HIDDEN : note->is_joined ? MOTE_STRIP_BLADE : MOTE_STRIP_END;
        to = put_point(to, &point, gathered, stride);
    }
    return to;
}

static double distance_between(const float a[3], const float b[3]) {
    double way[3] = {(double)a[0] - b[0], (double)a[1] - b[1], (double)a[2] - b[2]};
    return sqrt(dot3(way, way));
}

void mote_join_ribbons(const record_writer *writer, const sort_entry *order, const record_request *request) {
    const drawing *of = request->drawing;
    size_t count = (size_t)(request->count / records_of_point(of)), stride = (size_t)request->stride;
    char *to = request->records;
    const mote_strip_point *before = NULL;
    double distance = 0;
    for (size_t i = 0; i < count; i++) {
        const mote_strip_point *gathered = (const void *)(writer->points.items + order[i].value * stride);
        const ribbon_note *note = &writer->notes.items[order[i].value];
        mote_strip_point point = *gathered;
        if (of->is_tiled) distance = before ? distance + distance_between(before->position, point.position) : 0;
        point.u = of->is_tiled ? (float)MIN(distance * gathered->u, FLT_MAX) : note->along;
        point.link = note->is_joined ? MOTE_STRIP_DRAWN : MOTE_STRIP_END;
        to = of->is_blade ? put_edges(to, gathered, point.u, note, stride) : put_point(to, &point, gathered, stride);
        before = note->is_joined ? gathered : NULL;
    }
}
