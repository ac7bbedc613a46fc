#include "language/term.h"

#include "base/numbers.h"

term mote_constant_vector(graph *g, const float components[3]) {
    term made = {.count = 3};
    EACH_AXIS(axis) made.c[axis] = constant(g, components[axis]);
    return made;
}

term mote_combine(graph *g, operation op, const term *operands, int count) {
    term result = {.count = 1};
    for (int i = 0; i < count; i++) result.count = MAX(result.count, operands[i].count);
    EACH_AXIS(axis) {
        node in[MAX_OPERANDS] = {0};
        for (int i = 0; i < count; i++) in[i] = operands[i].c[axis];
        result.c[axis] = axis < result.count ? mote_graph_apply(g, op, in, count) : result.c[0];
    }
    return result;
}

term mote_dot(graph *g, term a, term b) {
    if (a.count == 1 && b.count == 1) return COMBINE(g, OP_MUL, a, b);
    return number_term(APPLY(g, OP_DOT, a.c[0], a.c[1], a.c[2], b.c[0], b.c[1], b.c[2]));
}

term mote_length(graph *g, term of) {
    return COMBINE(g, OP_SQRT, mote_dot(g, of, of));
}

term mote_mix(graph *g, term from, term to, term share) {
    term span = COMBINE(g, OP_SUB, to, from);
    return COMBINE(g, OP_ADD, from, COMBINE(g, OP_MUL, span, share));
}

term mote_limit(graph *g, term value, float low, float high) {
    EACH_AXIS(axis) value.c[axis] = axis < value.count ? mote_graph_limit(g, value.c[axis], low, high) : value.c[0];
    return value;
}
