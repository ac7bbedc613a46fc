/* The GPU's share of a frame: the calls of sim/gpu_link.h that draw. Each of its batches has a buffer of its own, which
 * starts with the command that draws it. */
#ifndef MOTE_GPU_FRAMES_H
#define MOTE_GPU_FRAMES_H

#include "draw/drawer.h"
#include "gpu/device.h"

void mote_gpu_start_frame(drawer *d);
void mote_gpu_draw(drawer *d, const draw_item *item);
void mote_gpu_sort_layer(drawer *d, const draw_item *first, const draw_item *end);
void mote_gpu_draw_slice(drawer *d, size_t family, uint64_t depth);
light_run mote_gpu_read_lights(drawer *d, const cohort *c, const drawing *of);
const char *mote_gpu_end_frame(drawer *d);

/* Gives back the buffers of the latest frame, and frees the lists. */
void mote_gpu_free_frame(device *dev);

#endif
