/* The part of a graph that some roots need, with chains of operations fused. The graph itself is left as it is, since
 * several programs may be linked from it. */
#ifndef MOTE_PROGRAM_PRUNE_H
#define MOTE_PROGRAM_PRUNE_H

#include "program/graph.h"

/* Nodes keep their order, and their `detail`. A call's results follow it, whether they are needed or not. */
typedef struct {
    graph_node *nodes;
    int count;
    node *renamed; /* for each node of the graph that is kept, or that equals one, its index here */
} pruned_graph;

/* Returns false if memory runs out. Free it either way. */
bool mote_prune(const graph *g, const graph_root *roots, int count, pruned_graph *made);
void mote_pruned_free(const graph *g, pruned_graph *pruned);

#endif
