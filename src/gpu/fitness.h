/* Whether an effect can play on the GPU, and whether it is worth it. */
#ifndef MOTE_GPU_FITNESS_H
#define MOTE_GPU_FITNESS_H

#include "gpu/device.h"

/* Each gives the reason to stay on the CPU, or NULL. The second is for MOTE_SIMULATE_AUTO. */
const char *mote_gpu_obstacle(const device *dev, const mote_effect *effect);
const char *mote_gpu_drawback(mote_world *world, const instance *owner);

#endif
