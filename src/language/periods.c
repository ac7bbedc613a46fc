/* After a month a float `time` moves in jumps of a quarter of a second, and so would sin(time * 6 + id). The clock has
 * the missing digits in a second float. So a sum like that one is taken apart into its terms, each large term is
 * multiplied out with extra digits, and its whole periods are dropped before the terms are added up again. */
#include "language/periods.h"

/* A float holds anything below this to a ten-thousandth. */
static const float large = 1024;

/* The sum of two floats, good to about 35 bits. */
typedef struct {
    node high, low;
} long_number;

/* What a term is multiplied by. The part that all particles share is kept apart, so that it is worked out once. */
typedef struct {
    long_number shared, own;
} factor;

typedef struct {
    stage *s;
    double period;
    int visits_left; /* shared nodes could make a sum of endless terms */
} sum_walk;

enum { HAS_TIME = 1, HAS_COUNT = 2, MOST_VISITS = 512 };

/* The leading 12 bits of a float, by Veltkamp's split. A product of two such numbers is exact. */
static node leading_bits(stage *s, node x) {
    node raised = APPLY(s->g, OP_MUL, x, constant(s->g, 4097));
    return APPLY(s->g, OP_SUB, raised, APPLY(s->g, OP_SUB, raised, x));
}

static node rounded(stage *s, long_number x) {
    return APPLY(s->g, OP_ADD, x.high, x.low);
}

static long_number multiply(stage *s, long_number x, long_number y) {
    graph *g = s->g;
    if (x.high == ONE && x.low == ZERO) return y;
    if (y.high == ONE && y.low == ZERO) return x;
    node x_lead = leading_bits(s, x.high), x_rest = APPLY(g, OP_ADD, APPLY(g, OP_SUB, x.high, x_lead), x.low);
    node y_lead = leading_bits(s, y.high), y_rest = APPLY(g, OP_ADD, APPLY(g, OP_SUB, y.high, y_lead), y.low);
    node high = APPLY(g, OP_MUL, x_lead, y_lead), across = APPLY(g, OP_MUL, x_lead, y_rest);
    return (long_number){high, APPLY(g, OP_ADD, APPLY(g, OP_MUL, x_rest, rounded(s, y)), across)};
}

static long_number reciprocal(stage *s, node x) {
    graph *g = s->g;
    node guess = APPLY(g, OP_DIV, ONE, x);
    long_number back = multiply(s, (long_number){guess, ZERO}, (long_number){x, ZERO});
    return (long_number){guess, APPLY(g, OP_MUL, APPLY(g, OP_SUB, APPLY(g, OP_SUB, ONE, back.high), back.low), guess)};
}

static factor times(stage *s, factor by, long_number more) {
    long_number *part = graph_varies(s->g, more.high) ? &by.own : &by.shared;
    *part = multiply(s, *part, more);
    return by;
}

/* x times a factor, less the nearest whole number of periods. */
static node reduce_term(const sum_walk *w, long_number x, factor by) {
    stage *s = w->s;
    graph *g = s->g;
    node nearest = constant(s->g, 1 / w->period);
    by = times(s, by, (long_number){nearest, constant(s->g, 1 / w->period - (float)(1 / w->period))});
    long_number laps = multiply(s, multiply(s, x, by.shared), by.own);
    node whole = APPLY(g, OP_FLOOR, APPLY(g, OP_ADD, rounded(s, laps), constant(s->g, 0.5)));
    node rest = APPLY(g, OP_ADD, APPLY(g, OP_SUB, laps.high, whole), laps.low);
    return APPLY(g, OP_MUL, rest, constant(s->g, w->period));
}

/* The digits that a float `time` lacks, or NO_NODE if the node is not `time`. */
static node rest_of_time(stage *s, graph_node n) {
    if (n.op != OP_INPUT && n.op != OP_LANE) return NO_NODE;
    if (n.detail == INPUT(FROM_EMITTER, EMITTER_TIME)) return mote_input(s, FROM_EMITTER, EMITTER_TIME_LOW);
    return n.detail == INPUT(FROM_INSTANCE, INSTANCE_CLOCK) ? mote_input(s, FROM_INSTANCE, INSTANCE_CLOCK + 1)
                                                            : NO_NODE;
}

/* Which kinds of large term a sum has: times, which include an age that can grow large, and counts, such as `id`. */
static unsigned large_terms(sum_walk *w, node of) {
    graph_node n = *graph_at(w->s->g, of);
    if (--w->visits_left < 0) return 0;
    switch (n.op) {
    case OP_ELAPSED: return w->s->layout->made->longest_life >= large ? HAS_TIME : 0;
    case OP_FROM_INTEGER:
    case OP_COLUMN: return n.high >= large && n.high < FLT_MAX ? HAS_COUNT : 0;
    case OP_DIV:
    case OP_FINITE: return large_terms(w, n.in[0]);
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_MUL_ADD: {
        unsigned found = 0;
        for (int i = 0; i < n.in_count; i++) found |= large_terms(w, n.in[i]);
        return found;
    }
    default: return rest_of_time(w->s, n) == NO_NODE ? 0 : HAS_TIME;
    }
}

static node reduce_sum(sum_walk *w, node of, factor by);

/* A time is the side to take apart, and failing that a count. */
static node reduce_product(sum_walk *w, const node sides[2], factor by) {
    unsigned first = large_terms(w, sides[0]), second = large_terms(w, sides[1]);
    int side = !(first & HAS_TIME) && ((second & HAS_TIME) || !first);
    return reduce_sum(w, sides[side], times(w->s, by, (long_number){sides[!side], ZERO}));
}

static node reduce_sum(sum_walk *w, node of, factor by) {
    stage *s = w->s;
    graph *g = s->g;
    graph_node n = *graph_at(g, of);
    if (!large_terms(w, of)) {
        node shared = APPLY(g, OP_MUL, of, rounded(s, by.shared));
        return APPLY(g, OP_MUL, shared, rounded(s, by.own));
    }
    node first;
    switch (n.op) {
    case OP_FINITE: return reduce_sum(w, n.in[0], by);
    case OP_DIV: return reduce_sum(w, n.in[0], times(s, by, reciprocal(s, n.in[1])));
    case OP_MUL: return reduce_product(w, n.in, by);
    case OP_MUL_ADD: first = reduce_product(w, n.in, by); return APPLY(g, OP_ADD, first, reduce_sum(w, n.in[2], by));
    case OP_ADD:
    case OP_SUB: first = reduce_sum(w, n.in[0], by); return APPLY(g, n.op, first, reduce_sum(w, n.in[1], by));
    case OP_ELAPSED:
        first = reduce_term(w, (long_number){n.in[0], n.in[1]}, by);
        return APPLY(g, OP_SUB, first, reduce_term(w, (long_number){n.in[2], n.in[3]}, by));
    default: first = rest_of_time(s, n); return reduce_term(w, (long_number){of, first == NO_NODE ? ZERO : first}, by);
    }
}

term mote_drop_periods(stage *s, term value, double period) {
    EACH_AXIS(axis) {
        sum_walk w = {s, period, MOST_VISITS};
        if (axis >= value.count) {
            value.c[axis] = value.c[0];
        } else if (large_terms(&w, value.c[axis]) & HAS_TIME) {
            value.c[axis] = reduce_sum(&w, value.c[axis], (factor){{ONE, ZERO}, {ONE, ZERO}});
        }
    }
    return value;
}
