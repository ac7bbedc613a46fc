/* Parting a graph in two: what each pixel must work out, and the channels that its particle works out for it. */
#ifndef MOTE_PROGRAM_SPLIT_H
#define MOTE_PROGRAM_SPLIT_H

#include "program/graph.h"
#include "program/shader.h"

/* An input of program/shader.h, in the graph of a look. `source` is FROM_PIXEL or FROM_WORLD. */
node mote_graph_pixel_input(graph *g, input_source source, int index, value_range known);

/* Reads a texture at (u, v). The split works out the footprint. */
void mote_graph_sample(graph *g, int map, node u, node v, node cell, node results[SAMPLE_RESULTS]);

typedef struct {
    node channels[MOTE_MAX_CHANNELS]; /* of the look's graph */
    int channel_count;                /* may be above the limit, and then the rest is no use */
    int sample_count;
    uint64_t hash; /* equal for equal programs */
    program pixel;
} split_graph;

/* Links the pixel's program for `outputs`, with only the first `point_lights` lights. No node before `first` may
 * depend on a pixel. The channels are the same for any number of lights. */
split_graph mote_graph_split(graph *g, node first, const node outputs[SHADED_OUTPUTS], mote_batch_kind kind,
                             int point_lights);

#endif
