/* Smooth edges for meshes, by multisampling: a pixel is shaded once for each triangle, and blended into each of its
 * four samples that the triangle covers. Triangles that share an edge share out the samples, so there are no seams.
 *
 * The canvas holds the first sample. The other three exist only in the groups of pixels that an edge has crossed, which
 * are said to be split. The mean of four equal samples is exact, so splitting more than is needed changes no bit. */
#ifndef MOTE_RASTER_EDGES_H
#define MOTE_RASTER_EDGES_H

#include "raster/drawing.h"

enum { SAMPLES = 4, ALL_SAMPLES = (1 << SAMPLES) - 1, GROUP_PIXELS = 8 };

/* Where the samples lie, in pixels from the centre. It is the pattern that GPUs use. */
#define SAMPLE_REACH 0.375F
static const float sample_offsets[SAMPLES][2] = {
    {-0.125F, -SAMPLE_REACH}, {SAMPLE_REACH, -0.125F}, {-SAMPLE_REACH, 0.125F}, {0.125F, SAMPLE_REACH}};

/* Between tiles, all but `rows` is zero. */
typedef struct edge_samples {
    canvas_row rows[TILE_HEIGHT][SAMPLES - 1];
    uint32_t split[TILE_HEIGHT]; /* a bit for each group */
    bool any_is_split;
    bool holds_depth; /* a mesh has written depth to them, so later passes must be blended by sample too */
} edge_samples;

#endif
