/* A graph of scalar operations, from which programs are linked. It simplifies as it grows: constants fold, repeats
 * are shared, and the range of each node is tracked so that a clamp which cannot act is left out. */
#ifndef MOTE_PROGRAM_GRAPH_H
#define MOTE_PROGRAM_GRAPH_H

#include "base/memory.h"
#include "program/program.h"

/* An index into the graph. */
typedef int node;

enum { ZERO = 0, ONE = 1, NO_NODE = -1, MAX_NODES = 1 << 21, RECENT_NODES = 1024 };

/* How often a node must be computed: as often as the most changeable of its operands. The linker parts a program by
 * this. */
typedef enum { PER_EFFECT, PER_INSTANCE, PER_PARTICLE } node_rate;

typedef struct {
    operation op;
    value_type type;
    int in_count;
    node in[MAX_OPERANDS];
    uint32_t detail; /* a constant's bits, the number of an input or column, or the index of a curve, lookup or call */
    node_rate rate;
    float low, high; /* infinite when it may be anything, NaN included; always so for an integer */
} graph_node;

typedef struct {
    call made;
    size_t first_argument;
} graph_call;

typedef struct {
    mote_arena *arena; /* for tables and programs, which outlive the graph */
    ARRAY(graph_node) nodes;
    ARRAY(curve) curves;
    ARRAY(lookup) lookups;
    ARRAY(graph_call) calls;
    ARRAY(node) arguments; /* of the calls */
    node recent[RECENT_NODES];
    node unit; /* unless this is ZERO, linking takes it to be 1, and leaves out multiplications by it */
    /* After either, every new node is ZERO, so that a caller may check once, at its end. */
    bool out_of_memory, too_large;
} graph;

/* Empties the graph, whose arena must be set. Returns false if there is no memory for even that. */
bool mote_graph_start(graph *g);
void mote_graph_free(graph *g);

/* From now on, no node that has been made is shared. */
void mote_graph_forget(graph *g);

/* Zeroed memory from the arena, or NULL. */
void *mote_graph_take(graph *g, size_t count, size_t size);

static inline bool graph_has_failed(const graph *g) {
    return g->out_of_memory || g->too_large;
}

/* Appends to an array from the graph's allocator. Yields false, and marks the graph, if memory runs out. */
#define graph_push(g, array, ...)                                                                                      \
    (array_push(&(g)->arena->allocator, array, __VA_ARGS__) || ((g)->out_of_memory = true, false))

node mote_graph_constant(graph *g, float value);
node mote_graph_integer(graph *g, uint32_t value);

/* An input, a lane or a column: one that holds a number from `low` to `high`, or one that holds an integer. */
node mote_graph_leaf(graph *g, operation op, int number, float low, float high);
node mote_graph_integer_leaf(graph *g, operation op, int number);

/* The operands must be as many, and of the types, that operation_table.h says. */
node mote_graph_apply(graph *g, operation op, const node *in, int count);
#define APPLY(g, op, ...) mote_graph_apply(g, op, (node[]){__VA_ARGS__}, COUNT_OF(((node[]){__VA_ARGS__})))

/* A copy that has an array of its own, even if it is the same for all particles. */
node mote_graph_spread(graph *g, node n);

/* Records what is known of a node's range for the particles that matter: those that are alive. */
node mote_graph_assume(graph *g, node n, float low, float high);

/* `n`, or 0 where it is not finite, held within a range. */
node mote_graph_limit(graph *g, node n, float low, float high);

/* Adds a call, which must give its kind, counts and settings. Fills `results`, and returns the call's own node. */
node mote_graph_call(graph *g, call made, const node *arguments, node *results);

static inline const graph_node *graph_at(const graph *g, node n) {
    return &g->nodes.items[n];
}

static inline bool graph_is_constant(const graph *g, node n) {
    return graph_at(g, n)->op == OP_CONSTANT;
}

static inline bool graph_varies(const graph *g, node n) {
    return graph_at(g, n)->rate == PER_PARTICLE;
}

/* A constant's value. */
static inline float graph_value(const graph *g, node n) {
    return graph_at(g, n)->low;
}

static inline value_range graph_range(const graph *g, node n) {
    return (value_range){graph_at(g, n)->low, graph_at(g, n)->high};
}

/* These three take arrays that outlive the graph. The curve's values run from `low` to `high`. */
node mote_graph_follow(graph *g, node over, curve keys, float low, float high);
node mote_graph_lookup(graph *g, node index, lookup table);       /* the entry at floor(index) */
node mote_graph_grid(graph *g, const node place[3], lookup grid); /* trilinear; the place is counted in entries */

/* What a program is for: a node to store in a column, to give as an output, or only to run. */
typedef struct {
    node value;
    int column;
} graph_root;

enum { ROOT_OUTPUT = -1, ROOT_RUN = -2 };

/* The least program that serves the roots. All columns are read before any is overwritten. */
program mote_graph_link(graph *g, const graph_root *roots, int count);

#endif
