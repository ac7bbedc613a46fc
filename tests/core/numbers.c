/* The core's own sine, exponential and sort, against the C library's. */
#include "scene.h"

#include "base/sort.h"
#include "base/wide_math.h"

TEST(series_agree_with_the_c_library) {
    for (int i = -20000; i <= 20000; i++) {
        float x = (float)i / 257, y = hash_fraction(hash_mix((uint32_t)i)) * 8 - 4;
        assert_near(wide_sin(x), sin((double)x), 3e-7);
        assert_near(wide_cos(x), cos((double)x), 3e-7);
        assert_near(wide_exp(x) / exp((double)x), 1, 4e-7);
        assert_near(wide_atan2(y, x), atan2((double)y, (double)x), 5e-7);
        if (i > 0) assert_near(wide_pow(x, y) / pow((double)x, (double)y), 1, 4e-6);
    }
    assert_true(fabsf(wide_sin(3e38F)) <= 1 && fabsf(wide_cos(NAN)) <= 1 && wide_exp(-1000) == 0 &&
                isinf(wide_exp(1000)));
}

TEST(the_sort_is_stable_at_any_size) {
    static sort_entry entries[2 * 5000];
    static float numbers[5000];
    for (size_t count = 0; count <= 5000; count = count * 3 + 1) {
        for (uint32_t i = 0; i < count; i++) {
            numbers[i] = (float)((int)(hash_mix(i) % 41) - 20) * (i % 3 ? 0.37F : -1e9F);
            entries[i] = (sort_entry){sort_key(numbers[i]), i};
        }
        const sort_entry *sorted = mote_sort(entries, count);
        for (size_t i = 1; i < count; i++) {
            float a = numbers[sorted[i - 1].value], b = numbers[sorted[i].value];
            assert_true(a < b || (a == b && sorted[i - 1].value < sorted[i].value));
        }
    }
}

TEST(an_order_is_mended_only_if_it_is_nearly_right) {
    enum { COUNT = 1000 };
    static sort_entry entries[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) entries[i] = (sort_entry){(i ^ 1) / 4, i ^ 1};
    assert_true(mote_mend_order(entries, COUNT));
    for (uint32_t i = 0; i < COUNT; i++) assert_int_equal(entries[i].value, i);
    for (uint32_t i = 0; i < COUNT; i++) entries[i].key = COUNT - i;
    assert_false(mote_mend_order(entries, COUNT));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(series_agree_with_the_c_library),
        CASE(the_sort_is_stable_at_any_size),
        CASE(an_order_is_mended_only_if_it_is_nearly_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
