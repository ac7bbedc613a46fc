/* The births that one part asks of a cohort: its own, which the CPU has scheduled, and those that its parents' events
 * ask for, which only the GPU knows of. */
#ifndef MOTE_GPU_BIRTHS_H
#define MOTE_GPU_BIRTHS_H

#include "gpu/segments.h"

typedef struct {
    uint64_t own;
    uint32_t most, likely; /* in all */

    /* For an emitter with parents, they are listed here in their order. */
    gpu_buffer work;
    births_job list; /* its members that describe that list */
} asked_of_gpu;

/* Counts them, and lists them if need be. It may run the passes so far. Give the buffer back afterward. */
asked_of_gpu mote_gpu_list_births(gpu_cohort *g, emitter_state *state);

/* Adds the emitter's own runs to the jobs, and describes them in `job`. */
void mote_gpu_put_runs(const gpu_cohort *g, const asked_of_gpu *asked, births_job *job);

#endif
