/* Terms: the numbers and vectors of formulas, as nodes of a graph. */
#ifndef MOTE_LANGUAGE_TERM_H
#define MOTE_LANGUAGE_TERM_H

#include "program/graph.h"

/* All three nodes of a number are the same; a pair repeats its first as its third. */
typedef struct {
    node c[3];
    int count;
} term;

static inline term number_term(node n) {
    return (term){{n, n, n}, 1};
}

static inline term vector_term(node x, node y, node z) {
    return (term){{x, y, z}, 3};
}

static inline term truth_term(bool holds) {
    return number_term(holds ? ONE : ZERO);
}

static inline node constant(graph *g, double value) {
    return mote_graph_constant(g, (float)value);
}

static inline term constant_term(graph *g, double value) {
    return number_term(constant(g, value));
}

#define ZERO_VECTOR vector_term(ZERO, ZERO, ZERO)

term mote_constant_vector(graph *g, const float components[3]);

/* Applies an operation to each component. A number goes with every component of a vector. */
term mote_combine(graph *g, operation op, const term *operands, int count);
#define COMBINE(g, op, ...) mote_combine(g, op, (term[]){__VA_ARGS__}, COUNT_OF(((term[]){__VA_ARGS__})))

term mote_dot(graph *g, term a, term b);
term mote_length(graph *g, term of);
term mote_mix(graph *g, term from, term to, term share);

/* As mote_graph_limit, for each component. */
term mote_limit(graph *g, term value, float low, float high);

#endif
