/* A cohort's life on the GPU, and the operations of the store on it. */
#ifndef MOTE_GPU_COHORTS_H
#define MOTE_GPU_COHORTS_H

#include "gpu/segments.h"

/* Puts an empty cohort on the GPU. Returns false if memory has run out. */
bool mote_gpu_join(device *dev, instance *owner, cohort *c);

#endif
