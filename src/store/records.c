#include "store/records.h"

#include "base/inline.h"
#include "store/outputs.h"
#include "store/run.h"
#include "store/strips.h"

void mote_records_start(record_writer *writer) {
    writer->jobs.count = writer->trail_points = 0;
    writer->size_bound = 0;
    writer->has_ribbons = false;
}

static const program *program_for(const record_writer *writer, const record_request *request, const cohort *c) {
    const drawing *of = request->drawing;
    bool flies = !PREFERS_SMALL_CODE && of->flying && c->mode == IN_FREE_FLIGHT && c->spans->stride == PAGE &&
                 !request->style && writer->axes == MOTE_AXES_Y_UP;
    const record_programs *ways = flies ? of->flying : &of->records[c->mode];
    return c->store->is_tinted ? &ways->tinted : c->store->is_scaled ? &ways->plain : &ways->unscaled;
}

/* Returns the end of the jobs that it has written from `job` on. */
static inline span_job *add_spans(const record_writer *writer, span_job *job, cohort *c, record_request *request,
                                  bool is_alone) {
    const program *p = program_for(writer, request, c);
    if (!PREFERS_SMALL_CODE && c->span_count == 1) {
        *job = (span_job){c, c->spans, p, request, 0, request->count = c->living, is_alone};
        return job + 1;
    }
    int count = 0;
    EACH_SPAN(s, c) {
        *job++ = (span_job){c, s, p, request, count, s->living, is_alone};
        count += s->living;
    }
    request->count = count;
    return job;
}

static span_job *add_strips(record_writer *writer, span_job *job, cohort *c, record_request *request) {
    const drawing *of = request->drawing;
    int points = of->type == DRAW_TRAIL ? c->held * (c->store->emitter->trail_samples + 1) : c->living;
    points *= records_of_point(of);
    writer->size_bound += (uint64_t)points * (of->sorted ? PIECE_POINTS : 1) * (uint64_t)request->stride;
    if (writer->size_bound > LARGEST_FRAME) return job;
    if (of->type == DRAW_TRAIL) {
        writer->trail_points += (size_t)points;
        return add_spans(writer, job, c, request, calls_host(c->store->shop, c->store->emitter));
    }
    writer->has_ribbons = true;
    request->count = mote_reserve_ribbons(writer, (size_t)c->living, (size_t)request->stride) ? points : 0;
    *job = (span_job){c, c->spans, NULL, request, 0, request->count};
    return job + 1;
}

/* Takes one request from each cohort that has any. */
static void add_drawing(record_writer *writer, store *st) {
    bool is_alone = calls_host(st->shop, st->emitter);
    bool has_room = writer->size_bound <= LARGEST_FRAME &&
                    array_reserve(writer->allocator, &writer->jobs, writer->jobs.count + st->shop->span_count + 1);
    span_job *job = has_room ? writer->jobs.items + writer->jobs.count : NULL;
    EACH_COHORT(seat, st) {
        cohort *c = *seat;
        record_request *request = c->requests;
        if (!request) continue;
        c->requests = request->next;
        if (!has_room) continue;
        if (request->kind == MOTE_BATCH_STRIPS) {
            job = add_strips(writer, job, c, request);
        } else {
            writer->size_bound += (uint64_t)c->living * (uint64_t)request->stride;
            job = add_spans(writer, job, c, request, is_alone);
        }
    }
    if (has_room) writer->jobs.count = (size_t)(job - writer->jobs.items);
}

void mote_records_add(record_writer *writer, store *st) {
    for (int k = 0; k < st->emitter->drawing_count; k++) add_drawing(writer, st);
}

static void count_trails(worker *w, void *context, size_t first, size_t count) {
    const record_writer *writer = context;
    for (span_job *job = writer->jobs.items + first; job < writer->jobs.items + first + count; job++) {
        if (job->request->drawing->type == DRAW_TRAIL) job->records = mote_write_trail_job(w, job, NULL);
    }
}

bool mote_records_count(record_writer *writer) {
    if (writer->size_bound > LARGEST_FRAME) return false;
    if (!writer->trail_points) return true;
    mote_share_work(writer->shop, writer->jobs.count, writer->trail_points, count_trails, writer);
    for (span_job *job = writer->jobs.items; job < writer->jobs.items + writer->jobs.count; job++) {
        job->first_record = job->span == job->cohort->spans ? 0 : job->request->count;
        job->request->count = job->first_record + job->records;
    }
    return true;
}

static char *place_of(const span_job *job) {
    return job->request->records + (size_t)job->first_record * (size_t)job->request->stride;
}

/* The first strand is fetched from the farthest page, so that each page is read from its start to its end. The pages
 * to come are taken to hold as many jobs as this one. Returns false if they are too few. */
static bool expect_strands(worker *w, const record_outputs *outputs, const span_job *first, const span_job *stop,
                           const span_job *end) {
    ptrdiff_t jobs = stop - first;
    if (end - first <= STRANDS * jobs || first[STRANDS * jobs].program != first->program) return false;
    for (int k = 0; k < STRANDS; k++) {
        const span *later = first[(STRANDS - k) * jobs].span;
        w->strands[k] = span_column(later, outputs->strands[k]);
    }
    /* The curves take half of the turns to fetch, and the writer the others. */
    bool is_hurried = !first->program->curve_count;
    w->machine.ahead = (lookahead){NULL, is_hurried ? 0x55555555 : UINT32_MAX, 0, is_hurried, w->strands};
    return true;
}

/* A page of large seats waits for few cohorts at a time, so those are fetched some jobs early. */
static void expect_seats(const span_job *first, const span_job *stop, const span_job *end) {
    enum { EARLY = 4 };
    if (stop - first > EARLY || first->span->capacity == PAGE || end - stop < EARLY) return;
    for (const span_job *later = first + EARLY; later < stop + EARLY; later++)
        prefetch(later->span, 0, 1), prefetch(later->cohort->sources, 0, 1);
}

/* Writes the first job, and any neighbours that can share its run of the program. Returns the end of those. */
static span_job *write_neighbours(const record_writer *writer, worker *w, record_outputs *outputs, span_job *first,
                                  span_job *end) {
    const program *p = first->program;
    if (outputs->program != p) mote_plan_outputs(writer, first, outputs);
    span_job *stop = mote_prepare_neighbours(w, first, end);
    if (!PREFERS_SMALL_CODE) expect_seats(first, stop, end);
    bool has_strands = !PREFERS_SMALL_CODE && outputs->job.is_large && expect_strands(w, outputs, first, stop, end);
    if (!has_strands) expect_columns(w, first->span, outputs->fetched_late);
    machine_run(w->shop->kernels, &w->machine, p);
    mote_find_outputs(w, outputs);
    if (!has_strands && stop < end)
        expect_columns(w, stop->span, stop->program == p ? outputs->fetched_early : halves_of_job(stop));
    record_run *run = outputs->job.runs;
    int lane = 0;
    for (const span_job *each = first; each < stop; each++, lane += first->span->capacity)
        *run++ = (record_run){place_of(each), lane, each->records};
    outputs->job.run_count = (int)(stop - first);
    w->shop->kernels->write_records(&w->machine, &outputs->job);
    return stop;
}

static void write_ribbons(record_writer *writer, const span_job *whole) {
    cohort *c = whole->cohort;
    record_request gathered = request_for(whole->request->drawing, false);
    gathered.records = writer->points.items;
    worker *w = mote_own_worker(writer->shop);
    const sort_entry *order = mote_order_ribbons(writer, c);
    record_outputs outputs;
    outputs.program = NULL;
    EACH_SPAN(s, c) {
        span_job job = {c, s, program_for(writer, &gathered, c), &gathered, gathered.count, s->living};
        mote_give_along(writer, w, &job);
        write_neighbours(writer, w, &outputs, &job, &job + 1);
        mote_take_sides(writer, w, &job);
        gathered.count += s->living;
    }
    mote_join_ribbons(writer, order, whole->request);
}

static void expect_whole(worker *w, const span_job *job) {
    int columns = job->cohort->store->emitter->column_count * job->span->stride / PAGE;
    w->machine.ahead = (lookahead){job->span->data, halves_before(columns), columns - FETCHED_COLUMNS};
}

static void write_jobs(worker *w, void *context, size_t first, size_t count) {
    const record_writer *writer = context;
    record_outputs outputs;
    outputs.program = NULL;
    for (span_job *job = writer->jobs.items + first, *end = job + count; job < end;) {
        const record_request *request = job->request;
        if (!request->records || !job->records || request->drawing->type == DRAW_RIBBON) {
            job++;
        } else if (request->drawing->type == DRAW_TRAIL) {
            if (job + 1 < end) expect_whole(w, job + 1);
            mote_write_trail_job(w, job, place_of(job));
            job++;
        } else {
            job = write_neighbours(writer, w, &outputs, job, end);
        }
    }
    if (!PREFERS_SMALL_CODE) w->shop->kernels->finish_records();
}

void mote_records_write(record_writer *writer, size_t count) {
    if (!count) return;
    mote_share_work(writer->shop, writer->jobs.count, count, write_jobs, writer);
    for (const span_job *job = writer->jobs.items; writer->has_ribbons && job < writer->jobs.items + writer->jobs.count;
         job++) {
        const record_request *request = job->request;
        if (request->records && job->records && request->drawing->type == DRAW_RIBBON) write_ribbons(writer, job);
    }
}

void mote_records_free(record_writer *writer) {
    array_free(writer->allocator, &writer->jobs);
    array_free(writer->allocator, &writer->points);
    array_free(writer->allocator, &writer->order);
    array_free(writer->allocator, &writer->notes);
}
