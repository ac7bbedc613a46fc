/* What a world asks of its GPU. src/gpu fills this in, and nothing else calls that folder, so a program that never
 * gives a world a GPU links none of it. What is asked of one cohort there is in store/remote.h. */
#ifndef MOTE_SIM_GPU_LINK_H
#define MOTE_SIM_GPU_LINK_H

#include "sim/world.h"

struct drawer;
struct draw_item;

/* The records of a `light` draw of one cohort. */
typedef struct {
    const drawing *drawing;
    const mote_sprite *records;
    int count;
} light_run;

#define NO_GPU "the world has no GPU"
#define CANNOT_PLAY_ON_GPU "the effect cannot play on the GPU: %s"

typedef struct gpu_link {
    /* Puts a new instance's empty cohorts on the GPU, as its `simulate` asks. Returns NULL, or why it has not. */
    const char *(*place)(mote_world *world, instance *owner);

    /* Takes one emitter through its instance's open part, with the births that the world has been asked for. */
    void (*take_part)(mote_world *world, instance *owner, emitter_state *state);
    void (*end_part)(mote_world *world);

    /* Takes in the counts and events that have arrived. If the GPU has failed, it ends the instances there, and then
     * returns that failure, once. */
    mote_status (*catch_up)(mote_world *world);

    void (*destroy)(mote_world *world);

    /* These add to a frame: see draw/batches.c. The last returns NULL, or why the frame cannot be drawn. */
    void (*start_frame)(struct drawer *d);
    void (*draw)(struct drawer *d, const struct draw_item *item);
    void (*sort_layer)(struct drawer *d, const struct draw_item *first, const struct draw_item *end);
    void (*draw_slice)(struct drawer *d, size_t family, uint64_t depth);
    light_run (*read_lights)(struct drawer *d, const cohort *c, const drawing *of);
    const char *(*end_frame)(struct drawer *d);

    mote_gpu_stats stats;
} gpu_link;

/* Decides where an instance that has no particles yet will play. Returns false, with the world's error set, if it must
 * be on the GPU and cannot. */
bool mote_place_instance(mote_world *world, instance *owner);

#endif
