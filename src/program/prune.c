#include "program/prune.h"

#include "base/numbers.h"

/* Each pass over a page costs a store and a load, so an operation that only one other reads is done within that one.
 * The fused operation takes the inner one's operands, and then the rest of the outer one's. It does the same arithmetic
 * in the same order, so no bit changes. */
static const struct {
    operation outer;
    int place; /* which of its operands the inner one is */
    operation inner, fused;
} fusions[] = {
    {OP_MUL_ADD, 0, OP_MUL_ADD, OP_HORNER},
    {OP_HORNER, 0, OP_MUL, OP_MUL_HORNER},
    {OP_MUL_ADD, 0, OP_SUB, OP_SUB_MUL_ADD},
    {OP_MUL_ADD, 0, OP_DIV, OP_DIV_MUL_ADD},
    {OP_MUL_ADD, 0, OP_RANDOM, OP_RANDOM_SPAN},
    {OP_MUL_ADD, 2, OP_MUL, OP_PRODUCTS},
    {OP_MUL, 0, OP_MUL, OP_MUL_MUL},
    {OP_MUL, 0, OP_SUB, OP_SUB_MUL},
    {OP_SUB, 0, OP_MUL, OP_MUL_SUB},
    {OP_MUL_SUB, 2, OP_MUL, OP_DETERMINANT},
    {OP_ADD, 0, OP_DOT, OP_DOT_ADD},
    {OP_ADD, 1, OP_DOT, OP_DOT_ADD},
    {OP_CLAMP, 0, OP_FINITE, OP_LIMIT},
    {OP_FINITE, 0, OP_MUL, OP_FINITE_MUL},
    {OP_FINITE, 0, OP_MUL_ADD, OP_FINITE_SUM},
    {OP_SELECT, 1, OP_DIV, OP_DIV_IF},
};

enum { MANY = 2 };

static node without_unit(const graph *g, node n) {
    const graph_node *at = graph_at(g, n);
    while (g->unit != ZERO && at->op == OP_MUL && (at->in[0] == g->unit || at->in[1] == g->unit)) {
        n = at->in[at->in[0] == g->unit];
        at = graph_at(g, n);
    }
    return n;
}

/* A node as it is to be computed. A curve keeps its argument, which must go on varying if the curve does. */
static graph_node node_at(const graph *g, node n) {
    graph_node made = *graph_at(g, n);
    for (int i = 0; i < made.in_count && made.op != OP_CURVE; i++) made.in[i] = without_unit(g, made.in[i]);
    if (g->unit != ZERO && made.op == OP_MUL_ADD && (made.in[0] == g->unit || made.in[1] == g->unit)) {
        made.op = OP_ADD, made.in_count = 2;
        made.in[0] = made.in[made.in[0] == g->unit], made.in[1] = made.in[2];
    }
    return made;
}

static void count_readers(const graph *g, const graph_root *roots, int count, int *readers) {
    for (int i = 0; i < count; i++) readers[without_unit(g, roots[i].value)] = MANY;
    for (node n = (node)g->nodes.count - 1; n >= 0; n--) {
        if (!readers[n]) continue;
        graph_node at = node_at(g, n);
        for (int i = 0; i < at.in_count; i++) readers[at.in[i]]++;
        if (at.op != OP_CALL) continue;
        const graph_call *called = &g->calls.items[at.detail];
        for (int i = 0; i < called->made.argument_count; i++)
            readers[g->arguments.items[called->first_argument + (size_t)i]] = MANY;
        for (int i = 1; i <= called->made.result_count; i++) readers[n + i] = MANY;
    }
}

static graph_node fuse(const graph_node *outer, int place, const graph_node *inner, operation fused) {
    graph_node made = *outer;
    made.op = fused;
    made.in_count = inner->in_count;
    memcpy(made.in, inner->in, sizeof made.in);
    for (int i = 0; i < outer->in_count; i++) {
        if (i != place) made.in[made.in_count++] = outer->in[i];
    }
    return made;
}

/* Node `n` with all that it can take in. What it takes in is left with no readers. */
static graph_node take_in_operands(const graph *g, node n, int *readers) {
    graph_node made = node_at(g, n);
    for (int i = 0; i < COUNT_OF(fusions); i++) {
        if (fusions[i].outer != made.op) continue;
        node operand_node = made.in[fusions[i].place];
        graph_node inner = node_at(g, operand_node);
        if (inner.op != fusions[i].inner || readers[operand_node] != 1 || inner.rate != made.rate) continue;
        made = fuse(&made, fusions[i].place, &inner, fusions[i].fused);
        readers[operand_node] = 0;
    }
    return made;
}

bool mote_prune(const graph *g, const graph_root *roots, int count, pruned_graph *made) {
    const mote_allocator *allocator = &g->arena->allocator;
    /* One array first counts each node's readers, and then holds its new index. */
    int *readers = mote_allocate_zeroed(allocator, g->nodes.count, sizeof *readers);
    *made = (pruned_graph){.renamed = readers};
    if (!readers) return false;
    count_readers(g, roots, count, readers);
    size_t needed = 0;
    for (size_t n = 0; n < g->nodes.count; n++) needed += readers[n] > 0;
    made->nodes = mote_allocate_zeroed(allocator, needed, sizeof *made->nodes);
    if (!made->nodes) return false;

    /* A reader must be seen before what it reads, so the nodes are gathered from the back. */
    size_t first = needed;
    for (node n = (node)g->nodes.count - 1; n >= 0; n--) {
        if (readers[n]) made->nodes[--first] = take_in_operands(g, n, readers);
    }
    for (size_t n = 0; n < g->nodes.count; n++) {
        if (!readers[n]) {
            made->renamed[n] = made->renamed[without_unit(g, (node)n)];
            continue;
        }
        graph_node kept = made->nodes[first++];
        for (int i = 0; i < kept.in_count; i++) kept.in[i] = made->renamed[kept.in[i]];
        made->renamed[n] = made->count;
        made->nodes[made->count++] = kept;
    }
    return true;
}

void mote_pruned_free(const graph *g, pruned_graph *pruned) {
    mote_free(&g->arena->allocator, pruned->nodes);
    mote_free(&g->arena->allocator, pruned->renamed);
}
