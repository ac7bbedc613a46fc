/* Terrains and the world's bodies, as shaders/terrains.glsl and shaders/bodies.glsl find them. Their arrays are
 * uploaded once, and each of these adds the few numbers that describe them to the jobs, and returns their address. */
#ifndef MOTE_GPU_BODIES_H
#define MOTE_GPU_BODIES_H

#include "gpu/device.h"

/* The version is 0 for an effect's own. */
uint32_t mote_gpu_put_terrain(device *dev, const terrain *of, uint64_t version);

/* The list of the bodies that can be hit. */
uint32_t mote_gpu_put_solids(device *dev);

/* The list of those that particles can be born on: the one with this id, or all if it is negative. */
uint32_t mote_gpu_put_surfaces(device *dev, int id);

#endif
