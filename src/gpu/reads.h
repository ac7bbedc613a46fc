/* The host's reads of particles on the GPU, and of the box round them: see mote_waiting. */
#ifndef MOTE_GPU_READS_H
#define MOTE_GPU_READS_H

#include "store/store.h"

int mote_gpu_read(const cohort *c, const particle_arrays *to, bool as_drawn);
void mote_gpu_enclose(const cohort *c, scene_box *box);

#endif
