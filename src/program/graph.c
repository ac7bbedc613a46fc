#include "program/graph.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "program/kernels.h"

static node append(graph *g, graph_node made) {
    if (g->nodes.count >= MAX_NODES) g->too_large = true;
    if (g->too_large || g->out_of_memory) return ZERO;
    g->out_of_memory = !array_push(&g->arena->allocator, &g->nodes, made);
    return g->out_of_memory ? ZERO : (node)g->nodes.count - 1;
}

/* Only recent nodes are shared, which also bounds how long a shared one can hold a register. */
static node share(graph *g, graph_node made) {
    uint32_t hash = hash_join(made.op, made.detail);
    for (int i = 0; i < made.in_count; i++) hash = hash * 31 + (uint32_t)made.in[i];
    node *recent = &g->recent[hash_mix(hash) % RECENT_NODES];
    const graph_node *old = graph_at(g, *recent);
    if (old->op != made.op || old->detail != made.detail || old->table != made.table ||
        memcmp(old->in, made.in, sizeof made.in) != 0) {
        *recent = append(g, made);
    }
    return *recent;
}

static graph_node constant_node(float value) {
    return (graph_node){.op = OP_CONSTANT, .detail = float_bits(value), .low = value, .high = value};
}

bool mote_graph_start(graph *g) {
    g->nodes.count = g->arguments.count = 0;
    memset(g->recent, 0, sizeof g->recent);
    if (!array_reserve(&g->arena->allocator, &g->nodes, 256)) {
        g->out_of_memory = true;
        return false;
    }
    g->nodes.items[g->nodes.count++] = constant_node(0);
    g->nodes.items[g->nodes.count++] = constant_node(1);
    return true;
}

void mote_graph_free(graph *g) {
    mote_free(&g->arena->allocator, g->nodes.items);
    mote_free(&g->arena->allocator, g->arguments.items);
}

void *mote_graph_take(graph *g, size_t count, size_t size) {
    void *memory = mote_arena_take(g->arena, count, size);
    if (!memory) g->out_of_memory = true;
    return memory;
}

node mote_graph_constant(graph *g, float value) {
    if (value == 0 || value == 1) return value == 0 ? ZERO : ONE;
    /* Machines disagree about the sign of a NaN. */
    return share(g, constant_node(value == value ? value : NAN));
}

node mote_graph_leaf(graph *g, operation op, int number, float low, float high) {
    return share(g, (graph_node){.op = op, .detail = (uint32_t)number, .varies = op != OP_INPUT, low, high});
}

typedef struct {
    float low, high;
} range;

static bool is_bounded(const graph_node *n) {
    return n->low >= -FLT_MAX && n->high <= FLT_MAX;
}

static range product_range(const graph_node *a, const graph_node *b) {
    float corners[] = {a->low * b->low, a->low * b->high, a->high * b->low, a->high * b->high};
    return (range){MIN(MIN(corners[0], corners[1]), MIN(corners[2], corners[3])),
                   MAX(MAX(corners[0], corners[1]), MAX(corners[2], corners[3]))};
}

static range sum_range(range a, range b) {
    return (range){a.low + b.low, a.high + b.high};
}

/* Rounding never reverses an order, so the same arithmetic on the ends gives ends that hold exactly. */
static range range_of(const graph *g, const graph_node *made) {
    const range any = {-INFINITY, INFINITY};
    const graph_node *in[MAX_OPERANDS];
    bool bounded = true;
    for (int i = 0; i < MAX_OPERANDS; i++) {
        in[i] = graph_at(g, made->in[i]);
        bounded = bounded && is_bounded(in[i]);
    }
    range a = {in[0]->low, in[0]->high}, b = {in[1]->low, in[1]->high}, c = {in[2]->low, in[2]->high};
    switch (made->op) {
    case OP_LESS:
    case OP_AT_MOST:
    case OP_EQUAL:
    case OP_RANDOM: return (range){0, 1};
    case OP_SIN:
    case OP_COS:
    case OP_NOISE: return (range){-1.001F, 1.001F};
    case OP_FROM_INT: return (range){0, 4294967296.0F};

    case OP_FINITE: return bounded ? (range){MIN(a.low, 0), MAX(a.high, 0)} : (range){-FLT_MAX, FLT_MAX};
    case OP_SELECT:
        return is_bounded(in[1]) && is_bounded(in[2]) ? (range){MIN(b.low, c.low), MAX(b.high, c.high)} : any;
    case OP_CLAMP: return is_bounded(in[1]) && is_bounded(in[2]) ? (range){MIN(b.low, c.low), c.high} : any;
    default: break;
    }
    if (!bounded) return any;
    switch (made->op) {
    case OP_ADD: return sum_range(a, b);
    case OP_SUB: return sum_range(a, (range){-b.high, -b.low});
    case OP_MUL: return product_range(in[0], in[1]);
    case OP_MUL_ADD: return sum_range(product_range(in[0], in[1]), c);
    case OP_DOT:
        return sum_range(sum_range(product_range(in[0], in[3]), product_range(in[1], in[4])),
                         product_range(in[2], in[5]));
    case OP_DIV:
        return b.low > 0 ? (range){MIN(a.low / b.low, a.low / b.high), MAX(a.high / b.low, a.high / b.high)} : any;
    case OP_MIN: return (range){MIN(a.low, b.low), MIN(a.high, b.high)};
    case OP_MAX: return (range){MAX(a.low, b.low), MAX(a.high, b.high)};
    case OP_ABS: return (range){0, MAX(-a.low, a.high)};
    case OP_FLOOR: return (range){floorf(a.low), floorf(a.high)};
    case OP_SQRT: return a.low >= 0 ? (range){sqrtf(a.low), sqrtf(a.high)} : any;
    default: return any;
    }
}

/* A constant is computed by the kernel that would have computed it later, so folding changes no bit. */
static node fold(graph *g, const graph_node *made) {
    float blocks[MAX_OPERANDS + 1][BLOCK];
    instruction step = {.op = made->op, .out = OPERAND(BANK_CONSTANT, MAX_OPERANDS), .table = made->table};
    for (int i = 0; i < made->in_count; i++) {
        step.in[i] = OPERAND(BANK_CONSTANT, i);
        for (int lane = 0; lane < BLOCK; lane++) blocks[i][lane] = graph_value(g, made->in[i]);
    }
    machine m = {.banks = {(float *)blocks}, .strides = {BLOCK}};
    mote_kernels_for(MOTE_SIMD_SCALAR)->execute(&m, &step, 1, BLOCK);
    return mote_graph_constant(g, blocks[MAX_OPERANDS][0]);
}

static node simplify_sum(graph *g, node a, node b) {
    if (a == ZERO || b == ZERO) return a == ZERO ? b : a;
    /* One pass over the page in place of two. */
    for (int side = 0; side < 2; side++) {
        graph_node product = *graph_at(g, side ? a : b);
        if (product.op == OP_MUL && product.varies)
            return APPLY(g, OP_MUL_ADD, product.in[0], product.in[1], side ? b : a);
    }
    return NO_NODE;
}

static node simplify_product(graph *g, node a, node b) {
    if (a == ZERO || b == ONE) return a;
    if (b == ZERO || a == ONE) return b;
    /* Two uniform factors are multiplied once, where their product cannot overflow. */
    graph_node inner = *graph_at(g, a);
    if (inner.op != OP_MUL || !inner.varies || graph_at(g, inner.in[1])->varies || graph_at(g, b)->varies)
        return NO_NODE;
    node both = APPLY(g, OP_MUL, inner.in[1], b);
    return is_bounded(graph_at(g, both)) ? APPLY(g, OP_MUL, inner.in[0], both) : NO_NODE;
}

static node simplify_dot(graph *g, const node *in) {
    bool sparse = false;
    for (int i = 0; i < 6; i++) sparse = sparse || in[i] == ZERO;
    if (!sparse) return NO_NODE;
    node sum = ZERO;
    EACH_AXIS(i) sum = APPLY(g, OP_ADD, sum, APPLY(g, OP_MUL, in[i], in[i + 3]));
    return sum;
}

/* What the ranges of its operands settle, or NO_NODE. */
static node settle_order(const graph *g, operation op, const node *in) {
    const graph_node *a = graph_at(g, in[0]), *b = graph_at(g, in[1]);
    if (op == OP_LESS && b->op == OP_CONSTANT && b->low == INFINITY) return ONE;
    if (!is_bounded(a) || !is_bounded(b)) return NO_NODE;
    if (op == OP_LESS) return a->high < b->low ? ONE : a->low >= b->high ? ZERO : NO_NODE;
    if (a->high <= b->low) return in[op == OP_MAX];
    return b->high <= a->low ? in[op == OP_MIN] : NO_NODE;
}

/* Something simpler that gives the same, or NO_NODE. */
static node simplify(graph *g, operation op, const node *in) {
    const graph_node *a = graph_at(g, in[0]), *b = graph_at(g, in[1]), *c = graph_at(g, in[2]);
    switch (op) {
    case OP_ADD: return simplify_sum(g, in[0], in[1]);
    case OP_SUB: return in[1] == ZERO ? in[0] : NO_NODE;
    case OP_MUL: return simplify_product(g, in[0], in[1]);
    case OP_DIV: return in[1] == ONE || in[0] == ZERO ? in[0] : NO_NODE;
    case OP_DOT: return simplify_dot(g, in);
    case OP_MIN:
    case OP_MAX:
    case OP_LESS: return settle_order(g, op, in);
    case OP_CLAMP: return is_bounded(a) && a->low >= b->high && a->high <= c->low ? in[0] : NO_NODE;
    case OP_SELECT: return a->op == OP_CONSTANT ? in[in[0] == ZERO ? 2 : 1] : in[1] == in[2] ? in[1] : NO_NODE;
    default: return NO_NODE;
    }
}

node mote_graph_apply(graph *g, operation op, const node *in, int count, const void *table) {
    graph_node made = {.op = op, .in_count = count, .table = table};
    bool constant = true;
    for (int i = 0; i < count; i++) {
        made.in[i] = in[i];
        made.varies = made.varies || graph_at(g, in[i])->varies;
        constant = constant && graph_is_constant(g, in[i]);
    }
    /* What is uniform goes second, which is where the kernels' tighter loops expect it. */
    if ((op == OP_ADD || op == OP_MUL) && made.varies && !graph_at(g, in[0])->varies)
        made.in[0] = in[1], made.in[1] = in[0];
    if (op == OP_COPY) {
        made.varies = true;
    } else if (constant && op != OP_HASH) {
        return fold(g, &made);
    }
    node simpler = simplify(g, op, made.in);
    if (simpler != NO_NODE) return simpler;
    range known = range_of(g, &made);
    bool bounded = known.low >= -FLT_MAX && known.high <= FLT_MAX;
    made.low = bounded ? known.low : -INFINITY;
    made.high = bounded ? known.high : INFINITY;
    return share(g, made);
}

node mote_graph_assume(graph *g, node n, float low, float high) {
    graph_node *known = &g->nodes.items[n];
    if (known->op != OP_CONSTANT) {
        known->low = MAX(known->low, low);
        known->high = MIN(known->high, high);
    }
    return n;
}

node mote_graph_limit(graph *g, node n, float low, float high) {
    if (!is_bounded(graph_at(g, n))) n = APPLY(g, OP_FINITE, n);
    const graph_node *known = graph_at(g, n);
    if (known->low >= low && known->high <= high) return n;
    float top = MIN(high, MAX(known->high, low)), bottom = MAX(low, MIN(known->low, high));
    node floor = mote_graph_constant(g, bottom);
    return APPLY(g, OP_CLAMP, n, floor, mote_graph_constant(g, top));
}

node mote_graph_call(graph *g, call made, const node *arguments, node *results) {
    call *kept = mote_graph_take(g, 1, sizeof *kept);
    size_t first = g->arguments.count;
    for (int i = 0; i < made.argument_count; i++) {
        if (!array_push(&g->arena->allocator, &g->arguments, arguments[i])) g->out_of_memory = true;
    }
    if (kept) *kept = made;
    graph_node result = {.op = OP_CALL, .detail = (uint32_t)first, .table = kept, true, -INFINITY, INFINITY};
    node whole = append(g, result);
    /* The linker finds the results just after their call. */
    result.op = OP_RESULT;
    result.in[result.in_count++] = whole;
    for (int i = 0; i < made.result_count; i++) results[i] = append(g, result);
    return whole;
}
