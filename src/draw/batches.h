/* Laying the items out as a frame's batches. Records that are sorted take their places among the other items of their
 * layer: each comes after the instances that are at least as far away as it is. */
#ifndef MOTE_DRAW_BATCHES_H
#define MOTE_DRAW_BATCHES_H

#include "draw/drawer.h"

/* Writes the counted requests, and lists the batches. `source` gives the memory, unless the frame is empty. */
void mote_make_batches(drawer *d, mote_buffer_source *source, void *user);

#endif
