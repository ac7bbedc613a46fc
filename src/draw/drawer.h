/* From a world's particles to a frame: which instances show, in what order, and their records. */
#ifndef MOTE_DRAW_DRAWER_H
#define MOTE_DRAW_DRAWER_H

#include "geometry/layouts.h"
#include "sim/step.h"

/* One drawing of one emitter of one instance. Its records lie end to end. */
typedef struct {
    instance *owner;
    emitter_state *state;
    const drawing *drawing;
    uint32_t material; /* among the frame's */
    int count;
    float trail_length;

    size_t offset;        /* in the frame, or among the unsorted records if it is to be sorted */
    size_t first_segment; /* of a ribbon, among the drawer's */
} draw_item;

/* A page of an item; or the whole of it, for a ribbon. */
typedef struct {
    draw_item *item;
    const page *page;
    int count;
    char *records;
} draw_job;

typedef struct {
    size_t offset;
    const draw_item *item;
} unsorted_record;

typedef struct drawer {
    mote_world *world;
    mote_frame frame;
    viewpoint camera;
    float inputs[WORLD_INPUTS];
    strip_view strips;

    ARRAY(mote_effect *) effects; /* held for as long as the frame points into them */
    ARRAY(mote_material) materials;
    ARRAY(mote_batch) batches;
    ARRAY(char) records, unsorted;

    ARRAY(instance *) visible;
    ARRAY(draw_item) items;
    ARRAY(draw_job) jobs;
    ARRAY(sort_entry) sorting;
    ARRAY(unsorted_record) places;
    ARRAY(float) points;
    ARRAY(mote_segment) segments;
} drawer;

/* Has a worker's programs see the camera that is being drawn for. */
static inline worker *drawing_worker(const drawer *d, worker *w) {
    w->machine.inputs[FROM_WORLD] = d->inputs;
    return w;
}

/* bounds.c: false only if nothing of the instance can be seen. */
bool mote_may_be_seen(drawer *d, instance *owner);

/* order.c: lists the items, in the order of drawing but for sorting by depth. */
void mote_list_items(drawer *d, bool culls);

/* records.c: two work_functions over the jobs. The first gives those of trails their counts. */
void mote_count_segments(worker *w, void *context, size_t first, size_t count);
void mote_write_jobs(worker *w, void *context, size_t first, size_t count);

/* What a strip's program has just output. */
strip_streams mote_strip_streams(const machine *m, const program *p);

/* ribbons.c: builds an item's segments among the drawer's, and counts them. */
void mote_build_ribbon(drawer *d, draw_item *item);

/* batches.c: once the records are written, sorts those that ask for it into the frame, and lists the batches. */
void mote_make_batches(drawer *d, char *records);

#endif
