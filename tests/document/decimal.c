/* The C library, in the C locale, is the reference. */
#include "base/decimal.h"
#include "documents.h"

#include <stdio.h>

static void expect_as_strtod(const char *text) {
    char *end;
    double wanted = strtod(text, &end), found = -1;
    assert_int_equal(mote_decimal_parse(text, strlen(text), &found), end - text);
    if (found != wanted) fail_with("%s gave %a, not %a", text, found, wanted);
}

static double random_double(uint64_t *seed) {
    uint64_t bits = next_random(seed) % 0x7fe0000000000000;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

TEST(edge_cases_round_to_nearest) {
    static const char *const texts[] = {"0",
                                        "0.000",
                                        ".5",
                                        "5.",
                                        "5.e1",
                                        "1e",
                                        "1e+",
                                        "1.2.3",
                                        "0.1",
                                        "1e23",
                                        "9007199254740993",
                                        "4.9e-324",
                                        "2.47e-324",
                                        "2.48e-324",
                                        "2.2250738585072011e-308",
                                        "1.7976931348623158e308",
                                        "1.7976931348623159e308",
                                        "1e309",
                                        "1e-400",
                                        "0e999999999999999999999",
                                        "1e999999999999999999999",
                                        "1e-999999999999999999999"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) expect_as_strtod(texts[i]);
}

TEST(only_the_given_bytes_are_read) {
    double value = 0;
    assert_int_equal(mote_decimal_parse("12e34", 3, &value), 2);
    assert_near(value, 12, 0);
    assert_int_equal(mote_decimal_parse(".e1", 3, &value), 0);
    assert_int_equal(mote_decimal_parse("-1", 2, &value), 0);
    assert_int_equal(mote_decimal_parse("1", 0, &value), 0);
}

TEST(random_numbers_and_halfway_points_round_to_nearest) {
    uint64_t seed = 1;
    for (int i = 0; i < 4000; i++) {
        char text[900];
        double value = i % 8 ? random_double(&seed) : 5e-324 * i;
        (void)snprintf(text, sizeof text, "%.*e", i % 20, value);
        expect_as_strtod(text);
        (void)snprintf(text, sizeof text, "%.800Le", ((long double)value + nextafter(value, INFINITY)) / 2);
        expect_as_strtod(text);
        text[801] = '1';
        expect_as_strtod(text);
    }
}

static void expect_as_printf(double value) {
    char wanted[32];
    (void)snprintf(wanted, sizeof wanted, "%.9g", value);
    mote_decimal found = mote_decimal_format(value);
    assert_string_equal(found.text, wanted);
}

TEST(formatting_gives_nine_digits) {
    static const double values[] = {0, 0.5, -3, 1e8, 1e9, 1e12, 999999999.5, 100000000.5, 1e-4, 1e-5, 5e-324, 1.7e308};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) expect_as_printf(values[i]);
    uint64_t seed = 2;
    for (int i = 0; i < 4000; i++) {
        expect_as_printf(random_double(&seed));
        expect_as_printf((double)(next_random(&seed) % 100000) * pow(10, i % 20 - 12));
    }
    mote_decimal infinite = mote_decimal_format(-INFINITY);
    assert_string_equal(infinite.text, "-Infinity");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edge_cases_round_to_nearest),
        cmocka_unit_test(only_the_given_bytes_are_read),
        cmocka_unit_test(random_numbers_and_halfway_points_round_to_nearest),
        cmocka_unit_test(formatting_gives_nine_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
