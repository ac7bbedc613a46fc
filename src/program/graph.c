#include "program/graph.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "program/kernels.h"

#include <assert.h>

static node append(graph *g, graph_node made) {
    if (g->nodes.count >= MAX_NODES) g->too_large = true;
    return !graph_has_failed(g) && graph_push(g, &g->nodes, made) ? (node)g->nodes.count - 1 : ZERO;
}

/* Only recent nodes are shared, which also bounds how long a shared one can hold a register. */
static node share(graph *g, graph_node made) {
    uint32_t hash = hash_join(made.op, made.detail);
    for (int i = 0; i < made.in_count; i++) hash = hash * 31 + (uint32_t)made.in[i];
    node *recent = &g->recent[hash_mix(hash) % RECENT_NODES];
    const graph_node *old = graph_at(g, *recent);
    if (old->op != made.op || old->detail != made.detail || old->type != made.type ||
        memcmp(old->in, made.in, sizeof made.in) != 0) {
        *recent = append(g, made);
    }
    return *recent;
}

static graph_node constant_node(float value) {
    return (graph_node){.op = OP_CONSTANT, .detail = float_bits(value), .low = value, .high = value};
}

void mote_graph_forget(graph *g) {
    memset(g->recent, 0, sizeof g->recent);
}

bool mote_graph_start(graph *g) {
    g->nodes.count = g->curves.count = g->lookups.count = g->calls.count = g->arguments.count = 0;
    mote_graph_forget(g);
    if (!array_reserve(&g->arena->allocator, &g->nodes, 256)) {
        g->out_of_memory = true;
        return false;
    }
    g->nodes.items[g->nodes.count++] = constant_node(0);
    g->nodes.items[g->nodes.count++] = constant_node(1);
    return true;
}

void mote_graph_free(graph *g) {
    void *blocks[] = {g->nodes.items, g->curves.items, g->lookups.items, g->calls.items, g->arguments.items};
    for (int i = 0; i < COUNT_OF(blocks); i++) mote_free(&g->arena->allocator, blocks[i]);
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

node mote_graph_integer(graph *g, uint32_t value) {
    return share(g, (graph_node){OP_CONSTANT, TYPE_INTEGER, .detail = value, PER_EFFECT, -INFINITY, INFINITY});
}

static node_rate leaf_rate(operation op) {
    return op == OP_INPUT ? PER_INSTANCE : PER_PARTICLE;
}

node mote_graph_leaf(graph *g, operation op, int number, float low, float high) {
    return share(g, (graph_node){op, TYPE_NUMBER, .detail = (uint32_t)number, leaf_rate(op), low, high});
}

node mote_graph_integer_leaf(graph *g, operation op, int number) {
    return share(g, (graph_node){op, TYPE_INTEGER, .detail = (uint32_t)number, leaf_rate(op), -INFINITY, INFINITY});
}

static bool is_bounded(const graph_node *n) {
    return range_is_bounded((value_range){n->low, n->high});
}

/* A constant is computed by the kernel that would have computed it later, so folding changes no bit. */
static node fold(graph *g, const graph_node *made) {
    float blocks[MAX_OPERANDS + 1][BLOCK];
    instruction step = {.op = made->op, .out = OPERAND(BANK_CONSTANT, MAX_OPERANDS), .resource = (int)made->detail};
    for (int i = 0; i < made->in_count; i++) {
        step.in[i] = OPERAND(BANK_CONSTANT, i);
        for (int lane = 0; lane < BLOCK; lane++)
            memcpy(&blocks[i][lane], &graph_at(g, made->in[i])->detail, sizeof(float));
    }
    machine m = {.banks = {(float *)blocks}, .strides = {BLOCK}};
    program alone = {.instructions = &step, .curves = g->curves.items, .lookups = g->lookups.items};
    mote_kernels_for(MOTE_SIMD_SCALAR)->execute(&m, &alone, 0, 1, BLOCK);
    uint32_t bits;
    memcpy(&bits, blocks[MAX_OPERANDS], sizeof bits);
    return made->type == TYPE_INTEGER ? mote_graph_integer(g, bits) : mote_graph_constant(g, bits_float(bits));
}

static node simplify_sum(graph *g, node a, node b) {
    if (a == ZERO || b == ZERO) return a == ZERO ? b : a;
    /* One pass over the page in place of two. */
    for (int side = 0; side < 2; side++) {
        graph_node product = *graph_at(g, side ? a : b);
        if (product.op == OP_MUL && product.rate == PER_PARTICLE)
            return APPLY(g, OP_MUL_ADD, product.in[0], product.in[1], side ? b : a);
    }
    return NO_NODE;
}

static node simplify_product(graph *g, node a, node b) {
    if (a == ZERO || b == ONE) return a;
    if (b == ZERO || a == ONE) return b;
    /* Two uniform factors are multiplied once, where their product cannot overflow. */
    graph_node inner = *graph_at(g, a);
    if (inner.op != OP_MUL || !graph_varies(g, a) || graph_varies(g, inner.in[1]) || graph_varies(g, b)) return NO_NODE;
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

static node apply(graph *g, operation op, const node *in, size_t resource) {
    if (graph_has_failed(g)) return ZERO;
    const operation_info *info = &mote_operations[op];
    graph_node made = {op, info->result, info->operand_count, .detail = (uint32_t)resource};
    for (int i = 0; i < made.in_count; i++) {
        assert(graph_at(g, in[i])->type == operand_type(op, i));
        made.in[i] = in[i];
        made.rate = MAX(made.rate, graph_at(g, in[i])->rate);
    }
    /* What is uniform goes second, which is where the kernels' tighter loops expect it. */
    if (operation_has(op, COMMUTES) && made.rate == PER_PARTICLE && !graph_varies(g, made.in[0])) {
        node uniform = made.in[0];
        made.in[0] = made.in[1], made.in[1] = uniform;
    }
    if (operation_has(op, SPREADS)) {
        made.rate = PER_PARTICLE;
    } else if (made.rate == PER_EFFECT) {
        return fold(g, &made);
    }
    node simpler = simplify(g, op, made.in);
    if (simpler != NO_NODE) return simpler;

    value_range ranges[MAX_OPERANDS];
    for (int i = 0; i < MAX_OPERANDS; i++) ranges[i] = graph_range(g, made.in[i]);
    value_range known = mote_operation_range(op, ranges);
    made.low = known.low, made.high = known.high;
    return share(g, made);
}

node mote_graph_apply(graph *g, operation op, const node *in, int count) {
    assert(op < OPERATIONS && count == mote_operations[op].operand_count);
    assert(!operation_has(op, FUSED | READS_CURVE | READS_LOOKUP | MAKES_CALL));
    (void)count;
    return apply(g, op, in, 0);
}

node mote_graph_spread(graph *g, node n) {
    return APPLY(g, graph_at(g, n)->type == TYPE_INTEGER ? OP_COPY_INTEGER : OP_COPY, n);
}

node mote_graph_follow(graph *g, node over, curve keys, float low, float high) {
    if (!graph_push(g, &g->curves, keys)) return ZERO;
    return mote_graph_assume(g, apply(g, OP_CURVE, &over, g->curves.count - 1), low, high);
}

node mote_graph_lookup(graph *g, node index, lookup table) {
    return graph_push(g, &g->lookups, table) ? apply(g, OP_LOOKUP, &index, g->lookups.count - 1) : ZERO;
}

node mote_graph_grid(graph *g, const node place[3], lookup grid) {
    return graph_push(g, &g->lookups, grid) ? apply(g, OP_GRID, place, g->lookups.count - 1) : ZERO;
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
    graph_node result = {OP_CALL, TYPE_NUMBER, .detail = (uint32_t)g->calls.count, PER_PARTICLE, -INFINITY, INFINITY};
    bool is_kept = graph_push(g, &g->calls, (graph_call){made, g->arguments.count});
    for (int i = 0; i < made.argument_count && is_kept; i++) is_kept = graph_push(g, &g->arguments, arguments[i]);
    node whole = append(g, result);
    /* The linker finds the results just after their call. */
    result.op = OP_RESULT;
    result.in[result.in_count++] = whole;
    for (int i = 0; i < made.result_count; i++) results[i] = append(g, result);
    return whole;
}
