/* The memory that tiles are painted in. Each part is allocated when a frame first needs it, and then kept. */
#ifndef MOTE_RASTER_EASELS_H
#define MOTE_RASTER_EASELS_H

#include "base/memory.h"
#include "raster/edges.h"

/* All zero is empty. */
typedef struct {
    ARRAY(canvas) canvases;    /* one a thread; or one a tile if the frame refracts, since it is painted in rounds */
    ARRAY(edge_samples) edges; /* one a thread */
    ARRAY(float) machines;     /* `machine_floats` a thread */
    ARRAY(float) behind;
    size_t machine_floats;
    bool smooths, refracts; /* any pass of the frame in hand does */
} easels;

/* Makes room to draw a frame. False when the allocator refuses. */
bool mote_easels_reserve(easels *self, const mote_allocator *allocator, const drawing *job, int threads);

easel mote_easel_for(const easels *self, const drawing *job, int tile, int thread);

void mote_easels_free(easels *self, const mote_allocator *allocator);

#endif
