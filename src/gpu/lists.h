/* Scans and sorts in the work buffer: see shaders/lists.glsl. */
#ifndef MOTE_GPU_LISTS_H
#define MOTE_GPU_LISTS_H

#include "gpu/device.h"

/* A scan is of at least two numbers. This many words hold all its levels. */
uint32_t mote_gpu_scan_words(uint32_t count);

/* Adds one level of a scan, whose first is `first`, with no barrier. Returns false if it has no such level. */
bool mote_gpu_scan_level(device *dev, scan_job first, int level, gpu_buffer masks, gpu_buffer work);

/* Sorts up to `room` items of `width` words, whose number is in a counter. They start at `items`, with as much room
 * again after them. Returns where they end up. */
uint32_t mote_gpu_sort(device *dev, gpu_buffer work, uint32_t items, uint32_t room, uint32_t width, uint32_t counter);

#endif
