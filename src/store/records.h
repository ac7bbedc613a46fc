/* Drawing from stores: counting the records that cohorts make, and then writing each run of them to its place. */
#ifndef MOTE_STORE_RECORDS_H
#define MOTE_STORE_RECORDS_H

#include "base/sort.h"
#include "geometry/layouts.h"
#include "store/workshop.h"

/* One drawing of one cohort. Its records lie end to end, oldest particle first. */
typedef struct record_request {
    const drawing *drawing;
    const record_style *style; /* for a draw that joins others in one batch; else NULL */
    mote_batch_kind kind;      /* of its records: the drawing's, or quads if it has a style */
    int stride;
    float trail_length;
    int count;                   /* once they are counted */
    char *records;               /* where they go; NULL if they are not to be written yet */
    struct record_request *next; /* of the same cohort */
} record_request;

/* What is known of a ribbon's point beside its record. */
typedef struct {
    float along, wraps, side[3];
    bool is_joined; /* to the next older one */
} ribbon_note;

/* Set the first four members, and leave the rest zero. */
typedef struct {
    workshop *shop;
    const mote_allocator *allocator;
    mote_axes axes;        /* the host's, which records are in */
    const mote_view *view; /* the frame's */

    job_list jobs;
    size_t trail_points;
    uint64_t size_bound; /* in bytes, counting each trail as full */
    bool has_ribbons;

    /* Room for the largest cohort's ribbons, which run across spans and so are put in order here. */
    ARRAY(char) points;
    ARRAY(ribbon_note) notes;
    ARRAY(sort_entry) order;
} record_writer;

/* No frame is larger, however many drawings multiply a budget of particles. */
#define LARGEST_FRAME ((uint64_t)INT32_MAX)

void mote_records_start(record_writer *writer);

/* Takes the requests that have been made of a store's cohorts, which must last until the frame is written. */
void mote_records_add(record_writer *writer, store *st);

/* Gives each request its count. Returns false, without doing so, if the frame would be too large. */
bool mote_records_count(record_writer *writer);

/* Writes the requests that have a place, which hold about `count` records in all. */
void mote_records_write(record_writer *writer, size_t count);

void mote_records_free(record_writer *writer);

static inline record_request request_for(const drawing *of, bool is_joined) {
    const record_style *style = is_joined && of->joint ? &of->style : NULL;
    mote_batch_kind kind = style ? MOTE_BATCH_QUADS : of->kind;
    return (record_request){of, style, kind, (int)(record_size(kind) + (size_t)channels_of(of) * sizeof(float))};
}

/* The last `found->count` outputs of a drawing's program, which has just run. */
static inline void find_channels(const machine *m, const program *p, channel_streams *found) {
    for (int k = 0; k < found->count; k++) found->streams[k] = machine_output(m, p, p->output_count - found->count + k);
}

/* Make a cohort's requests in the same order as those of the others in its store, so that they can share runs. */
static inline void make_request(cohort *c, record_request *request) {
    request->next = c->requests;
    c->requests = request;
}

#endif
