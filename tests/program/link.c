/* The programs that the linker makes. */
#include "program/fixture.h"

static node curve_through(node over, float start, float middle, float end) {
    node times[] = {ZERO, number(0.5F), ONE}, values[] = {number(start), number(middle), number(end)};
    return mote_graph_curve(g, over, times, values, 3, 1, EASE_LINEAR);
}

TEST(what_no_root_needs_is_dropped) {
    node x = any_column(0);
    curve_through(APPLY(g, OP_EXP, APPLY(g, OP_ADD, x, input(0))), 1, 5, 2);
    program p = LINK(APPLY(g, OP_SIN, x));
    assert_listing(p, "r0 = sin c0; gives r0");
    assert_int_equal(p.input_count + p.constant_count + p.curve_count, 0);
}

TEST(uniform_operations_come_first) {
    node sine = APPLY(g, OP_SIN, any_column(0));
    program p = LINK(APPLY(g, OP_MUL, APPLY(g, OP_COS, input(3)), sine));
    assert_listing(p, "u1 = cos u0; r0 = sin c0; r0 = mul r0 u1; gives r0");
    assert_int_equal(p.uniform_count, 1);
    assert_int_equal(p.inputs[0], 3);
    assert_int_equal(p.instructions[2].uniforms, 2);
}

TEST(a_long_chain_needs_one_register) {
    node last = any_column(0);
    for (int i = 0; i < 100; i++) last = APPLY(g, OP_SIN, last);
    assert_int_equal(LINK(last).registers, 1);
}

TEST(a_column_is_overwritten_only_after_its_last_read) {
    node x = any_column(0), y = any_column(1), sine = APPLY(g, OP_SIN, x), sum = APPLY(g, OP_ADD, x, y);
    assert_listing(mote_graph_link(g, (graph_root[]){{sine, 0}, {sum, 1}}, 2),
                   "r0 = sin c0; c1 = add c0 c1; c0 = copy r0; gives");
    assert_listing(mote_graph_link(g, (graph_root[]){{y, 0}, {x, 1}}, 2),
                   "r0 = copy c1; r1 = copy c0; c0 = copy r0; c1 = copy r1; gives");
}

TEST(an_integer_is_stored_as_one) {
    node id = mote_graph_integer_leaf(g, OP_LANE, 0);
    assert_listing(mote_graph_link(g, &(graph_root){id, 2}, 1), "#c2 = copy_integer #r0; gives");
}

TEST(an_operation_is_fused_into_its_only_reader) {
    node c[4];
    for (int i = 0; i < 4; i++) c[i] = any_column(i);
    node first = APPLY(g, OP_MUL, c[0], c[1]), cross = APPLY(g, OP_SUB, first, APPLY(g, OP_MUL, c[2], c[3]));
    assert_listing(LINK(cross), "r0 = determinant c2 c3 c0 c1; gives r0");
    assert_listing(LINK(cross, first), "r0 = mul c0 c1; r1 = mul c2 c3; r1 = sub r0 r1; gives r1 r0");
    node uniform = APPLY(g, OP_MUL, input(0), number(3));
    assert_listing(LINK(APPLY(g, OP_SUB, uniform, c[0])), "u1 = mul u0 3; r0 = sub u1 c0; gives r0");
}

TEST(curves_over_one_argument_are_joined) {
    node age = any_column(0), progress = mote_graph_assume(g, APPLY(g, OP_DIV, age, any_column(1)), 0, 1);
    node red = curve_through(progress, 1, 1, 0), green = curve_through(progress, 1, 3, 0);
    node other = curve_through(age, 1, 3, 0), chained = curve_through(other, 1, 3, 0);
    assert_listing(LINK(red, green, chained), "r0 = div c0 c1 & r1 = curve[0] r0 & r0 = curve[1] r0;"
                                              " r2 = curve[2] c0; r2 = curve[3] r2; gives r1 r0 r2");
}

TEST(curves_are_not_joined_across_that_of_a_uniform) {
    node before = curve_through(any_column(0), 1, 3, 0);
    node between = curve_through(input(0), 5, 1, 2);
    node after = curve_through(any_column(0), 4, 3, 5);
    assert_listing(LINK(before, between, after),
                   "u1 = curve[1] u0; r0 = curve[0] c0; r1 = curve[2] c0; gives r0 u1 r1");
}

static node share_of(int column) {
    node age = APPLY(g, OP_ELAPSED, input(0), input(1), any_column(COLUMN_BIRTH_HIGH), any_column(COLUMN_BIRTH_LOW));
    return mote_graph_assume(g, APPLY(g, OP_DIV, age, any_column(column)), 0, 1);
}

TEST(an_age_and_a_line_join_their_curves) {
    node progress = share_of(COLUMN_LIFE);
    node size = curve_through(progress, 1, 3, 0), fade = curve_through(progress, 4, 3, 2);
    node line = APPLY(g, OP_MUL_ADD, progress, number(-2), number(4));
    assert_listing(LINK(size, fade, line), "r0 = elapsed u0 u1 c7 c8 & r0 = div r0 c6 & r1 = curve[0] r0 &"
                                           " r2 = curve[1] r0 & r0 = mul_add r0 -2 4; gives r1 r2 r0");
    assert_listing(LINK(size, line, progress), "r0 = elapsed u0 u1 c7 c8 & r0 = div r0 c6 & r1 = curve[0] r0;"
                                               " r2 = mul_add r0 -2 4; gives r1 r2 r0");
    assert_listing(mote_graph_link(g, &(graph_root){size, 9}, 1),
                   "r0 = elapsed u0 u1 c7 c8; r0 = div r0 c6 & c9 = curve[0] r0; gives");
    assert_listing(LINK(curve_through(share_of(9), 1, 3, 0)),
                   "r0 = elapsed u0 u1 c7 c8; r0 = div r0 c9 & r0 = curve[0] r0; gives r0");
}

TEST(a_damped_step_is_joined_only_if_both_halves_read_the_same) {
    node velocity = any_column(0), pull = any_column(1);
    node moved = APPLY(g, OP_DOT, velocity, pull, any_column(2), input(0), input(1), ONE);
    assert_listing(LINK(moved, APPLY(g, OP_DECAY, velocity, input(1), pull, input(0))),
                   "r0 = dot c0 c1 c2 u0 u1 1 & r1 = decay c0 u1 c1 u0; gives r0 r1");
    assert_listing(LINK(moved, APPLY(g, OP_DECAY, pull, input(1), velocity, input(0))),
                   "r0 = dot c0 c1 c2 u0 u1 1; r1 = decay c1 u1 c0 u0; gives r0 r1");
}

TEST(multiplications_by_the_unit_are_left_out) {
    node scale = any_column(0), size = APPLY(g, OP_MUL, any_column(1), scale);
    node uniform = APPLY(g, OP_MUL, scale, input(0)), followed = curve_through(uniform, 1, 3, 0);
    g->unit = scale;
    assert_listing(LINK(size, uniform, APPLY(g, OP_SQRT, size)), "r0 = sqrt c1; gives c1 u0 r0");
    assert_listing(LINK(followed), "r0 = mul c0 u0; r0 = curve[0] r0; gives r0");
    g->unit = ZERO;
    assert_listing(LINK(size), "r0 = mul c1 c0; gives r0");
}

TEST(a_call_has_a_place_for_each_result) {
    node arguments[] = {any_column(0), number(2)}, results[3];
    node whole = mote_graph_call(g, (call){CALL_HOST, 2, 3}, arguments, results);
    assert_listing(LINK(arguments[0]), "gives c0");
    assert_listing(mote_graph_link(g, &(graph_root){results[1], 0}, 1), "r0 c0 r1 = call[0] c0 2; gives");
    assert_listing(mote_graph_link(g, &(graph_root){whole, ROOT_RUN}, 1), "r0 r1 r2 = call[0] c0 2; gives");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GRAPH_TEST(what_no_root_needs_is_dropped),
        GRAPH_TEST(uniform_operations_come_first),
        GRAPH_TEST(a_long_chain_needs_one_register),
        GRAPH_TEST(a_column_is_overwritten_only_after_its_last_read),
        GRAPH_TEST(an_integer_is_stored_as_one),
        GRAPH_TEST(an_operation_is_fused_into_its_only_reader),
        GRAPH_TEST(curves_over_one_argument_are_joined),
        GRAPH_TEST(curves_are_not_joined_across_that_of_a_uniform),
        GRAPH_TEST(multiplications_by_the_unit_are_left_out),
        GRAPH_TEST(an_age_and_a_line_join_their_curves),
        GRAPH_TEST(a_damped_step_is_joined_only_if_both_halves_read_the_same),
        GRAPH_TEST(a_call_has_a_place_for_each_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
