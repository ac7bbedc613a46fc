/* The things that rows compare. Each plays in steps of 1/60 s, and starts with its fountain already full. */
#ifndef MOTE_BENCH_SIDES_H
#define MOTE_BENCH_SIDES_H

#include "bench.h"

#ifdef __cplusplus
extern "C" {
#endif

#define STEP (1.0F / 60)

enum {
    WARM_STEPS = 180, /* longer than any particle lives */
    MEAN_LIFE = 2     /* seconds */
};

typedef struct {
    int instances;
    int particles; /* alive in each, on average */

    /* The rest is for the engine alone. */
    const char *workload;                  /* "fountain" */
    const char *const *edits;              /* see bench_workload */
    void (*add_ground)(mote_world *world); /* none */
    int threads;                           /* 1 */
    int plays; /* new instances in each frame, for an effect that ends by itself and has no `rate` */
    bool step_only, paused;
    bool count_instances; /* as the items of a frame, in place of particles */
} bench_scene;

/* The same hills, as a height map of 1,024 by 1,024 and as 100,352 triangles. Each is a body of the world. */
void add_hills_as_heights(mote_world *world);
void add_hills_as_triangles(mote_world *world);

/* Each takes a scene as its setup. */
bench_task start_engine(const void *setup);
bench_task start_plain_loop(const void *setup);
bench_task start_osg(const void *setup);
bench_task start_stream(const void *setup);

#ifdef __cplusplus
}
#endif

#endif
