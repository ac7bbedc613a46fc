/* Curves: turning keys into the cheapest nodes that follow them, and following several at once. */
#ifndef MOTE_PROGRAM_CURVES_H
#define MOTE_PROGRAM_CURVES_H

#include "program/graph.h"

/* Ramps add up, so a small key beside a huge one would lose its digits. */
#define WIDEST_RAMP_RATIO 1e4F

/* A curve through `count` keys, in order, any of which may vary. `stride` separates the nodes in both arrays. */
node mote_graph_curve(graph *g, node over, const node *times, const node *values, int count, int stride, easing ease);

/* Finds runs of straight curves over one argument, such as the channels of a colour, and joins each run so that the
 * machine finds its place among their keys once. A division that gives the argument, as for `progress`, leads the run,
 * since it is slow and can then overlap the rest. If it divides the age by the life, the age leads too. A straight line
 * over the same argument may end the run. `curves` is the list that the instructions index. */
void mote_join_curves(graph *g, instruction *code, int count, curve *curves);

#endif
