/* Exposure, bloom and the tone maps. */
#include "mote/finish.h"
#include "support/test.h"

static mote_float_image new_light(int width, int height) {
    return (mote_float_image){width, height, calloc((size_t)width * height * 4, sizeof(float)), .is_linear = true};
}

static float *light_at(const mote_float_image *light, int x, int y) {
    return light->pixels + ((size_t)y * light->width + x) * 4;
}

static void assert_finishes_as(const float pixel[4], mote_finish finish, bool premultiplied, const int wanted[4]) {
    float copy[4];
    uint8_t bytes[4];
    memcpy(copy, pixel, sizeof copy);
    mote_finisher *finisher = mote_finisher_create(NULL, NULL);
    assert_int_equal(mote_finish_image(finisher, &(mote_float_image){1, 1, copy, true}, &finish,
                                       &(mote_image){1, 1, bytes}, premultiplied, NULL),
                     MOTE_OK);
    for (int i = 0; i < 4; i++) assert_int_equal(bytes[i], wanted[i]);
    mote_finisher_destroy(finisher);
}

/* The bytes were worked out in doubles, from the curves as they are published. */
TEST(each_tone_map_gives_its_published_values) {
    static const float lights[][4] = {{0, 0, 0, 1}, {0.18F, 0.18F, 0.18F, 1}, {0.5F, 0.2F, 0.03F, 1}, {8, 2, 0.25F, 1}};
    static const int wanted[][4][4] = {
        [MOTE_TONE_MAP_NONE] = {{0, 0, 0, 255}, {118, 118, 118, 255}, {188, 124, 48, 255}, {255, 255, 137, 255}},
        [MOTE_TONE_MAP_ACES] = {{0, 0, 0, 255}, {127, 127, 127, 255}, {200, 138, 50, 255}, {255, 244, 211, 255}},
        [MOTE_TONE_MAP_AGX] = {{0, 0, 0, 255}, {128, 128, 128, 255}, {178, 132, 80, 255}, {255, 228, 199, 255}},
        [MOTE_TONE_MAP_NEUTRAL] = {{0, 0, 0, 255}, {105, 105, 105, 255}, {183, 116, 17, 255}, {254, 207, 191, 255}},
    };
    for (int curve = 0; curve < 4; curve++) {
        for (int i = 0; i < 4; i++)
            assert_finishes_as(lights[i], (mote_finish){.tone_map = curve}, false, wanted[curve][i]);
    }
}

TEST(exposure_comes_first_and_wild_light_is_held) {
    assert_finishes_as((float[]){4, 0.864F, 0, 1}, (mote_finish){0.25F}, false, (int[]){255, 128, 0, 255});
    assert_finishes_as((float[]){INFINITY, NAN, -1, 2}, (mote_finish){0}, false, (int[]){255, 0, 0, 255});
}

TEST(what_is_partly_clear_keeps_its_colour_and_added_light_stays_visible) {
    const float veil[] = {0.2F, 0.2F * 0.216F, 0, 0.2F}, glow[] = {0.216F, 0.0144F, 0, 0};
    assert_finishes_as(veil, (mote_finish){0}, false, (int[]){255, 128, 0, 51});
    assert_finishes_as(veil, (mote_finish){0}, true, (int[]){51, 26, 0, 51});
    assert_finishes_as(glow, (mote_finish){0}, true, (int[]){128, 32, 0, 0});
    assert_finishes_as(glow, (mote_finish){0}, false, (int[]){255, 64, 0, 128});
    assert_finishes_as((float[4]){0}, (mote_finish){.tone_map = MOTE_TONE_MAP_AGX}, false, (int[4]){0});
}

/* A square in the middle, a tenth of the picture high, of 5, 1, 0 with no alpha. */
static mote_float_image bloomed_square(int side, mote_finish finish) {
    mote_float_image light = new_light(side, side);
    for (int y = side * 9 / 20; y < side * 11 / 20; y++) {
        for (int x = side * 9 / 20; x < side * 11 / 20; x++) memcpy(light_at(&light, x, y), (float[]){5, 1}, 8);
    }
    mote_finisher *finisher = mote_finisher_create(NULL, NULL);
    assert_int_equal(mote_finish_light(finisher, &light, &finish, NULL), MOTE_OK);
    mote_finisher_destroy(finisher);
    return light;
}

TEST(bloom_adds_its_share_of_what_is_above_the_threshold) {
    static const struct {
        float exposure, threshold, red;
    } cases[] = {{1, 1, 5 + 0.5F * 4}, {1, 0, 5 * 1.5F}, {1, 5, 5}, {2, 1, 10 + 0.5F * 9}};
    for (int k = 0; k < 4; k++) {
        mote_float_image light =
            bloomed_square(100, (mote_finish){cases[k].exposure, .bloom = {0.5F, 0.05F, cases[k].threshold}});
        double sums[4] = {0};
        for (int i = 0; i < 100 * 100 * 4; i++) sums[i % 4] += light.pixels[i] / 100;
        assert_near(sums[0], cases[k].red, 0.01);
        assert_near(sums[1], cases[k].red / 5, 0.01);
        assert_near(sums[2] + sums[3], 0, 0);
        free(light.pixels);
    }
}

static double red_toward_the_right(const mote_float_image *light, double share) {
    int x = (int)lround(share * light->width), y = light->height / 2;
    return (light_at(light, x - 1, y)[0] + light_at(light, x, y)[0]) / 2;
}

TEST(bloom_is_the_same_at_any_size) {
    const mote_finish finish = {.bloom = {1, 0.1F, 1}};
    mote_float_image large = bloomed_square(800, finish);
    for (int side = 100; side <= 500; side += 100) {
        mote_float_image small = bloomed_square(side, finish);
        for (int percent = 58; percent <= 70; percent += 4) {
            double wanted = red_toward_the_right(&large, percent / 100.0);
            assert_true(wanted > 0.005);
            assert_near(red_toward_the_right(&small, percent / 100.0), wanted, 0.08 * wanted);
        }
        free(small.pixels);
    }
    free(large.pixels);
}

TEST(every_instruction_set_and_thread_count_gives_the_same_bytes) {
    static const int sizes[][2] = {{333, 171}, {1, 1}, {1, 70}, {70, 1}, {17, 33}};
    static uint8_t first[333 * 171 * 4], other[sizeof first];
    mote_pool *pool = mote_pool_create(3, NULL, NULL);
    mote_finisher *plain = mote_finisher_create(&(mote_finisher_options){MOTE_SIMD_SCALAR}, NULL);
    for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_WASM; simd++) {
        mote_finisher *finisher = mote_finisher_create(&(mote_finisher_options){simd, mote_pool_jobs(pool)}, NULL);
        for (int k = 0; finisher && k < 5; k++) {
            mote_float_image light = new_light(sizes[k][0], sizes[k][1]);
            size_t count = (size_t)light.width * light.height * 4;
            for (size_t i = 0; i < count; i++) light.pixels[i] = (float)(i * 7919 % 101) / (i % 29 ? 200.0F : 9.0F);
            mote_finish finish = {1.5F, (k + 2) % 4, {0.7F, 0.4F, 1}};
            mote_image images[] = {{light.width, light.height, first}, {light.width, light.height, other}};
            assert_int_equal(mote_finish_image(plain, &light, &finish, &images[0], k & 1, NULL), MOTE_OK);
            assert_int_equal(mote_finish_image(finisher, &light, &finish, &images[1], k & 1, NULL), MOTE_OK);
            assert_memory_equal(first, other, count);
            free(light.pixels);
        }
        mote_finisher_destroy(finisher);
    }
    mote_finisher_destroy(plain);
    mote_pool_destroy(pool);
}

TEST(wrong_calls_and_a_lack_of_memory_are_told) {
    counting_heap heap = {.fail_at = 2};
    mote_finisher *finisher =
        mote_finisher_create(&(mote_finisher_options){.allocator = counting_allocator(&heap)}, NULL);
    mote_float_image light = {1, 1, (float[4]){0}, true};
    mote_error error;
    assert_int_equal(mote_finish_light(finisher, &light, NULL, &error), MOTE_ERROR_MEMORY);
    assert_int_equal(mote_finish_light(finisher, &light, NULL, &error), MOTE_OK);
    assert_int_equal(mote_finish_light(finisher, &light, &(mote_finish){.bloom = {1, NAN}}, &error),
                     MOTE_ERROR_ARGUMENT);
    assert_contains(error.message, "radius");
    mote_finish_image(finisher, &light, NULL, &(mote_image){2, 1, (uint8_t[8]){0}}, false, &error);
    assert_contains(error.message, "as large as");
    light.is_linear = false;
    mote_finish_light(finisher, &light, NULL, &error);
    assert_contains(error.message, "is_linear");
    mote_finisher_destroy(finisher);
    assert_int_equal(heap.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tone_map_gives_its_published_values),
        cmocka_unit_test(exposure_comes_first_and_wild_light_is_held),
        cmocka_unit_test(what_is_partly_clear_keeps_its_colour_and_added_light_stays_visible),
        cmocka_unit_test(bloom_adds_its_share_of_what_is_above_the_threshold),
        cmocka_unit_test(bloom_is_the_same_at_any_size),
        cmocka_unit_test(every_instruction_set_and_thread_count_gives_the_same_bytes),
        cmocka_unit_test(wrong_calls_and_a_lack_of_memory_are_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
