/* The floats of a dump read back exactly. */
#include "float_text.h"
#include "base/hash.h"
#include "support/test.h"

#include <float.h>

static const char *spell(float value) {
    static char text[LONGEST_FLOAT_TEXT + 1];
    *put_float(text, value) = '\0';
    return text;
}

static void assert_reads_back(float value) {
    if (strtof(spell(value), NULL) != value || (float)strtod(spell(value), NULL) != value) {
        fail_with("%.9g was printed as %s", value, spell(value));
    }
}

TEST(plain_numbers_stay_plain) {
    assert_string_equal(spell(0.1F), "0.1");
    assert_string_equal(spell(-0.0F), "0");
    assert_string_equal(spell(-1200), "-1200");
    assert_string_equal(spell(0.00025F), "0.00025");
    assert_string_equal(spell(1.0F / 3), "0.33333334");
    assert_string_equal(spell(INFINITY), "inf");
}

TEST(every_kind_of_float_reads_back) {
    for (uint32_t i = 0; i < 300000; i++) {
        uint32_t bits = hash_mix(i);
        float value;
        memcpy(&value, &bits, sizeof value);
        if (!isnan(value)) assert_reads_back(value);
    }
    for (int power = -149; power < 128; power++) {
        float edges[] = {ldexpf(1, power), powf(10, (float)(power % 38))};
        for (int i = 0; i < 2; i++) {
            assert_reads_back(edges[i]);
            assert_reads_back(nextafterf(edges[i], 0));
            assert_reads_back(nextafterf(edges[i], FLT_MAX));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_numbers_stay_plain),
        cmocka_unit_test(every_kind_of_float_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
