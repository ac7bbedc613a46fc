/* The names that Mote's own code may use. */
#include "language/formula.h"
#include "support/test.h"

static const mote_effect_options options;
static mote_effect effect;
static compilation c;
static stage s;
static const site at = {&s};

static int start(void **state) {
    (void)state;
    effect = (mote_effect){0};
    c = (compilation){&effect, &options, .problems = {NULL, &options}, .graph = {&effect.arena}};
    mote_stage_start(&s, &c, NULL, STAGE_SETTING, STEPPED);
    return 0;
}

static int finish(void **state) {
    (void)state;
    mote_give_back(&c, c.problems.found.items);
    mote_give_back(&c, c.roots.items);
    mote_graph_free(&c.graph);
    mote_arena_free(&effect.arena);
    return 0;
}

static void assert_value(term found, float wanted) {
    assert_int_equal(c.problems.errors, 0);
    assert_int_equal(found.c[0], constant(s.g, wanted));
}

static void assert_refused(const char *code, const char *message) {
    term given = number_term(ONE), total = number_term(ZERO);
    c.problems.found.count = 0;
    COMPUTE(&at, code, GIVEN(given), RESULT(total));
    assert_int_equal(c.problems.found.count, 1);
    assert_contains(c.problems.found.items[0].error.message, message);
    assert_int_equal(total.c[0], ZERO);
}

TEST(code_reads_what_it_is_given_and_assigns_its_results) {
    term side = constant_term(s.g, 3), total = number_term(ONE);
    assert_value(COMPUTE(&at, "let area = side * side; area *= 2; total += area; area / 3", GIVEN(side), RESULT(total)),
                 6);
    assert_value(total, 19);
}

TEST(a_function_has_names_of_its_own) {
    term a = constant_term(s.g, 10), b = constant_term(s.g, 20);
    assert_value(COMPUTE(&at, "let high = 5; mix(b, a, 0.25) + to_hsl([1, 0, 0]).z + high + a", GIVEN(a), GIVEN(b)),
                 33);
}

TEST(a_misspelt_name_is_refused) {
    assert_refused("totl = 1;", "\"totl\" cannot be assigned to");
    assert_refused("total = givn;", "unknown name \"givn\"");
    assert_refused("total = giv;", "unknown name \"giv\"");
}

TEST(what_is_only_given_cannot_be_changed) {
    assert_refused("given = 2;", "\"given\" cannot be assigned to");
    assert_refused("pi = 3;", "\"pi\" cannot be assigned to");
}

TEST(let_hides_nothing) {
    assert_refused("let total = 1;", "\"total\" has a meaning already");
    assert_refused("let size = 1;", "\"size\" has a meaning already");
    assert_refused("let x = 1; let x = 2;", "\"x\" has a meaning already");
}

TEST(a_declared_name_ends_with_its_code) {
    assert_value(compute(&at, "let kept = 1; kept"), 1);
    assert_refused("total = kept;", "unknown name \"kept\"");
}

#define CODE_TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        CODE_TEST(code_reads_what_it_is_given_and_assigns_its_results),
        CODE_TEST(a_function_has_names_of_its_own),
        CODE_TEST(a_misspelt_name_is_refused),
        CODE_TEST(what_is_only_given_cannot_be_changed),
        CODE_TEST(let_hides_nothing),
        CODE_TEST(a_declared_name_ends_with_its_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
