/* What the graph folds, shares and leaves out as it grows. */
#include "base/hash.h"
#include "program/fixture.h"

TEST(constants_fold) {
    assert_int_equal(APPLY(g, OP_MUL_ADD, number(2), number(3), number(4)), number(10));
    assert_int_equal(APPLY(g, OP_SUB, number(2), number(2)), ZERO);
    assert_int_equal(APPLY(g, OP_FINITE, APPLY(g, OP_DIV, ONE, ZERO)), ZERO);
    node times[] = {ZERO, ONE, number(3)}, values[] = {ZERO, number(10), number(20)};
    assert_int_equal(mote_graph_curve(g, number(2), times, values, 3, 1, EASE_LINEAR), number(15));
    static const float entries[] = {5, 6, 7, 8};
    assert_int_equal(mote_graph_lookup(g, number(1.5F), (lookup){2, 2, entries}), number(7));
}

TEST(an_integer_keeps_bits_that_no_float_would) {
    static const uint32_t awkward[] = {1, 0x80000000U, 0x7f800001U, 0xffffffffU};
    for (int i = 0; i < COUNT_OF(awkward); i++) {
        node integer = mote_graph_integer(g, awkward[i]);
        assert_int_equal(graph_at(g, integer)->type, TYPE_INTEGER);
        assert_int_equal(APPLY(g, OP_FROM_INTEGER, integer), number((float)awkward[i]));
        node hash = APPLY(g, OP_HASH, integer, mote_graph_integer(g, 7));
        assert_true(graph_is_constant(g, hash));
        assert_int_equal(graph_at(g, hash)->detail, hash_mix(hash_mix(awkward[i]) ^ 7));
    }
}

TEST(an_integer_is_not_the_number_with_its_bits) {
    assert_int_not_equal(mote_graph_integer(g, 0), ZERO);
    node two = number(2);
    assert_int_not_equal(APPLY(g, OP_BITS, two), two);
    assert_int_equal(APPLY(g, OP_BITS, two), mote_graph_integer(g, 0x40000000));
}

TEST(repeats_are_shared) {
    node x = any_column(0), u = input(0), sine = APPLY(g, OP_SIN, x), sum = APPLY(g, OP_ADD, x, u);
    assert_int_equal(APPLY(g, OP_SIN, any_column(0)), sine);
    assert_int_equal(APPLY(g, OP_ADD, u, x), sum);
    assert_int_not_equal(APPLY(g, OP_COS, x), sine);
}

TEST(what_changes_nothing_is_left_out) {
    node x = any_column(0), y = any_column(1);
    assert_int_equal(APPLY(g, OP_ADD, ZERO, x), x);
    assert_int_equal(APPLY(g, OP_MUL, x, ONE), x);
    assert_int_equal(APPLY(g, OP_SELECT, ZERO, x, y), y);
    assert_int_equal(APPLY(g, OP_SELECT, x, y, y), y);
    assert_listing(LINK(APPLY(g, OP_DOT, x, y, x, ZERO, number(3), ZERO)), "r0 = mul c1 3; gives r0");
}

TEST(a_clamp_stays_only_where_it_can_act) {
    node share = column(0, 0, 1), half = APPLY(g, OP_MUL, share, number(0.5F));
    assert_int_equal(APPLY(g, OP_CLAMP, half, ZERO, ONE), half);
    assert_int_equal(APPLY(g, OP_LESS, share, number(2)), ONE);
    assert_listing(LINK(mote_graph_limit(g, APPLY(g, OP_ADD, share, share), 0, 1)),
                   "r0 = add c0 c0; r0 = clamp r0 0 1; gives r0");
    assert_listing(LINK(mote_graph_limit(g, APPLY(g, OP_DIV, ONE, share), 0, 1)),
                   "r0 = div 1 c0; r0 = limit r0 0 1; gives r0");
}

TEST(a_spread_constant_has_a_register) {
    assert_listing(LINK(mote_graph_spread(g, number(2)), mote_graph_spread(g, mote_graph_integer(g, 2))),
                   "r0 = copy 2; #r1 = copy_integer #2; gives r0 #r1");
}

TEST(a_graph_without_memory_gives_zero_and_no_program) {
    heap.fail_at = heap.calls + 1;
    node last = any_column(0);
    for (int i = 0; i < 1000; i++) last = APPLY(g, OP_SIN, last);
    assert_true(g->out_of_memory);
    assert_int_equal(last, ZERO);
    assert_int_equal(APPLY(g, OP_HASH, last, mote_graph_integer(g, 1)), ZERO);
    assert_int_equal(LINK(last).output_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GRAPH_TEST(constants_fold),
        GRAPH_TEST(an_integer_keeps_bits_that_no_float_would),
        GRAPH_TEST(an_integer_is_not_the_number_with_its_bits),
        GRAPH_TEST(repeats_are_shared),
        GRAPH_TEST(what_changes_nothing_is_left_out),
        GRAPH_TEST(a_clamp_stays_only_where_it_can_act),
        GRAPH_TEST(a_spread_constant_has_a_register),
        GRAPH_TEST(a_graph_without_memory_gives_zero_and_no_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
