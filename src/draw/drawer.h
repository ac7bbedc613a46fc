/* What is kept from one frame to the next, and what the steps of making a frame hand to each other. */
#ifndef MOTE_DRAW_DRAWER_H
#define MOTE_DRAW_DRAWER_H

#include "sim/gpu_link.h"
#include "store/records.h"

typedef struct {
    instance *owner;
    const troupe *troupe;
    int layer;
    uint32_t depth; /* as a key that rises toward the camera */
    float place[3]; /* in the frame */
} visible_instance;

/* A request for records, in its place in the order of drawing. */
typedef struct draw_item {
    record_request request;
    uint32_t material; /* among the frame's */
    int layer;
    uint32_t depth;       /* its instance's; 0 for an opaque draw */
    bool is_sorted;       /* each of its records takes its own place, by its own depth */
    size_t offset;        /* of its records: in the frame, or among the unsorted ones */
    const cohort *on_gpu; /* NULL unless its particles are there; its request then has no records */
} draw_item;

/* One drawing of an effect that shows, with what its items have in common. */
typedef struct {
    record_request request;
    const mote_material *material; /* NULL if it varies */
    int emitter;
    bool is_sorted;
    const char *name; /* if the host keeps it apart: the name that it asked by */
} item_form;

/* A record that is sorted by depth. */
typedef struct {
    size_t from, to; /* its offsets among the unsorted records, and in the frame */
    const draw_item *item;
} sorted_record;

typedef struct drawer {
    mote_world *world;
    ledger memory;
    tide tide;
    mote_frame frame;
    mote_lighting lighting;
    viewpoint camera;
    record_writer writer;

    ARRAY(mote_effect *) effects; /* held for as long as the frame points into them */
    ARRAY(mote_material) materials;
    ARRAY(mote_batch) batches;
    ARRAY(char) records, unsorted;

    ARRAY(visible_instance) visible;
    ARRAY(sort_entry) by_depth; /* their indices, kept for the next frame; with room for twice as many */
    bool has_sorted;            /* some effect that shows has a drawing that is sorted by depth */
    ARRAY(item_form) forms;
    ARRAY(draw_item) items;
    ARRAY(sort_entry) sorting;
    ARRAY(sorted_record) sorted;
    ARRAY(uint32_t) group_depths; /* of each family of records that the GPU has sorted in this layer */

    ARRAY(record_request) light_requests;
    ARRAY(mote_sprite) light_records;
    ARRAY(light_run) gpu_lights;
    ARRAY(mote_point_light) lights;
} drawer;

/* These yield false if memory has run out, which the drawer's ledger then remembers. */
#define drawer_reserve(d, array, wanted) array_reserve(&(d)->memory.allocator, array, wanted)
#define drawer_push(d, array, ...) array_push(&(d)->memory.allocator, array, __VA_ARGS__)

#endif
