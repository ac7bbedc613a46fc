/* Seeded random graphs. Each node is also computed alone, one particle at a time, and the linked program must agree. */
#include "base/hash.h"
#include "base/numbers.h"
#include "program/fixture.h"

enum { GRAPHS = 2000, STEPS = 60, MOST_NODES = 4096, OUTPUTS = 4, STORES = 3, ID_COLUMN = TEST_COLUMNS - 1 };

static uint32_t seed, draws;
static node made[12 * STEPS + 32];
static int made_count;
static bool was_linked[OPERATIONS];
static int runs_over_life;

/* The last three keep an age within its life, whatever the clock's inputs. */
static const value_range ranges[ID_COLUMN] = {{0, 1},          {0, 1},     {1, 3},       {-5, 5}, {-3, -1},
                                              {-1e30F, 1e30F}, {710, 800}, {-500, -210}, {-5, 5}};

static node column_in_range(int index) {
    return column(index, ranges[index].low, ranges[index].high);
}

static int pick(int count) {
    return (int)(hash_join(seed, draws++) % (uint32_t)count);
}

static float pick_number(float low, float high) {
    return pick(8) ? low + (high - low) * hash_fraction(hash_join(seed, draws++)) : pick(2) ? low : high;
}

/* Recent nodes are favoured, so that there are chains to fuse. */
static node pick_node(value_type type) {
    for (;;) {
        node found = made[made_count - 1 - pick(pick(2) ? 2 : made_count)];
        if (graph_at(g, found)->type == type) return found;
    }
}

static void add_curves(node over) {
    easing ease = pick(3) ? EASE_LINEAR : (easing)pick(3);
    int count = 2 + pick(4);
    for (int channels = 1 + pick(3); channels > 0; channels--) {
        node times[5], values[5];
        for (int i = 0; i < count; i++)
            times[i] = number((float)i / (float)(count - 1)), values[i] = number((float)pick(3));
        made[made_count++] = mote_graph_curve(g, over, times, values, count, 1, ease);
    }
}

/* Groups that the machine runs as one, which chance alone would seldom make. */
static void add_group(void) {
    node a = pick_node(TYPE_NUMBER), b = pick_node(TYPE_NUMBER), c = pick_node(TYPE_NUMBER);
    if (pick(2)) {
        made[made_count++] = APPLY(g, OP_DOT, a, b, c, input(0), input(1), ONE);
        made[made_count++] = APPLY(g, OP_DECAY, a, input(2), b, input(0));
        return;
    }
    bool is_over_life = pick(2);
    if (is_over_life)
        a = column_in_range(COLUMN_BIRTH_HIGH), b = column_in_range(COLUMN_BIRTH_LOW), c = column_in_range(COLUMN_LIFE);
    node age = made[made_count++] = APPLY(g, OP_ELAPSED, input(0), input(1), a, b);
    node progress = APPLY(g, OP_DIV, age, c);
    made[made_count++] = progress = is_over_life ? mote_graph_assume(g, progress, 0, 1) : progress;
    add_curves(progress);
    /* A uniform's curves come between these among the resources, but not among the instructions. */
    if (!pick(3)) add_curves(input(2)), add_curves(progress);
    made[made_count++] = APPLY(g, OP_MUL_ADD, progress, number(-2), number(3));
}

static void add_node(void) {
    static const operation common[] = {OP_ADD, OP_SUB,    OP_MUL, OP_MUL,   OP_MUL_ADD,
                                       OP_DIV, OP_FINITE, OP_DOT, OP_RANDOM};
    static const float entries[] = {3, 1, 4, 1, 5};
    operation op = pick(3) ? common[pick(COUNT_OF(common))] : pick(8) ? (operation)pick(OPERATIONS) : OP_CURVE;
    if (operation_has(op, MAKES_CALL | FUSED)) return;
    node in[MAX_OPERANDS] = {0};
    for (int i = 0; i < mote_operations[op].operand_count; i++) in[i] = pick_node(operand_type(op, i));
    if (op == OP_BITS) in[0] = APPLY(g, OP_FINITE, in[0]); /* machines disagree about the bits of a NaN */
    if (op == OP_CURVE) {
        add_curves(in[0]);
    } else if (op == OP_LOOKUP) {
        made[made_count++] = mote_graph_lookup(g, in[0], (lookup){5, 1, entries});
    } else if (op == OP_GRID) {
        made[made_count++] = mote_graph_grid(g, in, (lookup){5, 1, entries, {2, 1, 2}});
    } else {
        made[made_count++] = mote_graph_apply(g, op, in, mote_operations[op].operand_count);
    }
}

static void make_graph_and_page(test_page *page) {
    assert_true(mote_graph_start(g));
    made_count = 0;
    for (int lane = 0; lane < PAGE; lane++) page->columns[ID_COLUMN][lane] = bits_float(hash_join(seed, draws++));
    made[made_count++] = mote_graph_integer_leaf(g, OP_COLUMN, ID_COLUMN);
    made[made_count++] = mote_graph_integer(g, seed);
    made[made_count++] = number(pick_number(-2, 2));
    for (int i = 0; i < TEST_INPUTS; i++) {
        for (int block = 0; block < PAGE_BLOCKS; block++)
            page->inputs[i][block] = i % 2 && block ? page->inputs[i][0] : pick_number(-100, 100);
        made[made_count++] = input(i);
    }
    for (int i = 0; i < ID_COLUMN; i++) {
        for (int lane = 0; lane < PAGE; lane++) page->columns[i][lane] = pick_number(ranges[i].low, ranges[i].high);
        made[made_count++] = column_in_range(i);
    }
    for (int i = 0; i < STEPS; i++) (pick(12) ? add_node : add_group)();
}

static float compute_alone(const graph_node *n, const float *values) {
    float blocks[MAX_OPERANDS + 1][BLOCK] = {{0}};
    instruction step = {n->op, OPERAND(BANK_CONSTANT, MAX_OPERANDS), .resource = (int)n->detail};
    for (int i = 0; i < n->in_count; i++) step.in[i] = OPERAND(BANK_CONSTANT, i), blocks[i][0] = values[n->in[i]];
    program alone = {&step, .curves = g->curves.items, .lookups = g->lookups.items};
    mote_kernels_for(MOTE_SIMD_SCALAR)
        ->execute(&(machine){.banks = {*blocks}, .strides = {BLOCK}}, &alone, 0, 1, BLOCK);
    return blocks[MAX_OPERANDS][0];
}

/* Also checks that each node keeps within the range that the graph claims for it. */
static void compute_each_node(const test_page *page, int lane, float values[MOST_NODES]) {
    assert_in_range(g->nodes.count, 0, MOST_NODES);
    for (node n = 0; n < (node)g->nodes.count; n++) {
        const graph_node *at = graph_at(g, n);
        values[n] = at->op == OP_CONSTANT ? bits_float(at->detail)
                    : at->op == OP_INPUT  ? page->inputs[at->detail][lane / BLOCK]
                    : at->op == OP_COLUMN ? page->columns[at->detail][lane]
                                          : compute_alone(at, values);
        if (range_is_bounded(graph_range(g, n)) && !(values[n] >= at->low && values[n] <= at->high))
            fail_with("seed %u: operation %d gives %g, not from %g to %g", seed, at->op, values[n], at->low, at->high);
    }
}

static void check_types(const program *p) {
    for (const instruction *step = p->instructions; step < p->instructions + p->uniform_count + p->page_count; step++) {
        was_linked[step->op] = true;
        runs_over_life += step->op == OP_ELAPSED && step->joined;
        assert_int_equal(step->out.type, mote_operations[step->op].result);
        for (int i = 0; i < mote_operations[step->op].operand_count; i++)
            assert_int_equal(step->in[i].type, operand_type(step->op, i));
    }
}

static void check_value(node of, float found, float wanted) {
    bool are_both_nan = graph_at(g, of)->type == TYPE_NUMBER && isnan(found) && isnan(wanted);
    if (!are_both_nan && float_bits(found) != float_bits(wanted))
        fail_with("seed %u: node %d is %.9g, not %.9g", seed, of, found, wanted);
}

static void check_graph(void) {
    static test_page before, after;
    static float outputs[OUTPUTS][PAGE], values[MOST_NODES];
    make_graph_and_page(&before);
    graph_root roots[OUTPUTS + STORES];
    for (int i = 0; i < COUNT_OF(roots); i++)
        roots[i] =
            (graph_root){made[made_count - 1 - pick(i % 2 ? 8 : made_count)], i < OUTPUTS ? ROOT_OUTPUT : i - OUTPUTS};
    program p = mote_graph_link(g, roots, COUNT_OF(roots));
    check_types(&p);

    int count = 1 + pick(PAGE);
    for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_WASM; simd++) {
        if (!mote_simd_name(simd)) continue;
        after = before;
        run_on_page(&p, simd, &after, count, outputs);
        for (int lane = count - 1; lane >= 0; lane -= 1 + pick(60)) {
            compute_each_node(&before, lane, values);
            for (int i = 0; i < COUNT_OF(roots); i++) {
                float found = i < OUTPUTS ? outputs[i][lane] : after.columns[roots[i].column][lane];
                check_value(roots[i].value, found, values[roots[i].value]);
            }
        }
    }
}

TEST(a_program_gives_the_bits_of_its_graph_on_every_instruction_set) {
    for (seed = 0; seed < GRAPHS; seed++) draws = 0, check_graph();
    for (int op = 0; op < OPERATIONS; op++) {
        if (!was_linked[op] && op != OP_CALL) fail_with("no graph needed %s", mote_operations[op].name);
    }
    assert_true(runs_over_life > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {GRAPH_TEST(a_program_gives_the_bits_of_its_graph_on_every_instruction_set)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
