/* What comes back from the GPU: a report of all the counters after each part, events, and copies of particles. */
#ifndef MOTE_GPU_REPORTS_H
#define MOTE_GPU_REPORTS_H

#include "gpu/segments.h"

/* Asks for a report, if anything has changed, with the events that the host wants of the part that is open. */
void mote_gpu_ask_for_report(device *dev, bool ends_part);

/* Asks for a cohort's late copy, or for its box, which has just been measured. */
void mote_gpu_ask_for_copy(gpu_cohort *g, int which, gpu_buffer from, uint32_t words);
void mote_gpu_ask_for_box(gpu_cohort *g);

/* Runs the passes so far, and takes in what has arrived. Returns whether that is all. */
bool mote_gpu_collect(device *dev, bool waits);

/* Runs the passes so far, and waits for two neighbouring counters. It leaves the counts of cohorts as they are. */
void mote_gpu_peek(device *dev, uint32_t address, uint32_t found[2]);

/* What is on its way for this cohort is no longer wanted; or with NULL, nothing is. */
void mote_gpu_forget_readings(device *dev, const gpu_cohort *g);

#endif
