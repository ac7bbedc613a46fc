/* Every instruction set and number of threads gives the same bytes, whatever the records hold. */
#include "picture.h"
#include "shaders.h"

#include <float.h>

enum { PICTURE_WIDTH = 267, PICTURE_HEIGHT = 139 };

static void assert_all_agree(const mote_frame *frame, mote_raster_scene scene) {
    static uint8_t pixels[PICTURE_WIDTH * PICTURE_HEIGHT * 4];
    static float floats[2][2][PICTURE_WIDTH * PICTURE_HEIGHT * 4];
    bool is_first = true;
    const mote_image *wanted = draw_sized(frame, scene, PICTURE_WIDTH, PICTURE_HEIGHT);
    assert_true(light_of(wanted) > 100);
    for (int simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_WASM; simd++) {
        if (!mote_simd_name((mote_simd)simd)) continue;
        mote_pool *pool = mote_pool_create(simd + 1, NULL, NULL);
        mote_raster *raster = mote_raster_create(&(mote_raster_options){(mote_simd)simd, mote_pool_jobs(pool)}, NULL);
        mote_image found = {PICTURE_WIDTH, PICTURE_HEIGHT, memset(pixels, 7, sizeof pixels)};
        assert_int_equal(mote_raster_draw(raster, frame, &found, &scene, NULL), MOTE_OK);
        if (memcmp(pixels, wanted->pixels, sizeof pixels) != 0)
            fail_with("%s differs", mote_simd_name((mote_simd)simd));
        for (int i = 0; i < 2; i++) {
            mote_float_image light = {PICTURE_WIDTH, PICTURE_HEIGHT, floats[i][is_first], .is_linear = i};
            assert_int_equal(mote_raster_draw_floats(raster, frame, &light, &scene, NULL), MOTE_OK);
            if (memcmp(light.pixels, floats[i][true], sizeof **floats) != 0)
                fail_with("%s differs in floats", mote_simd_name((mote_simd)simd));
        }
        is_first = false;
        mote_raster_destroy(raster);
        mote_pool_destroy(pool);
    }
}

TEST(every_kind_of_batch_gives_the_same_bytes) {
    for (uint32_t seed = 0; seed < 4; seed++) {
        test_frame *frame = seed % 2 ? flat_frame() : perspective_frame();
        add_random_batches(frame, seed);
        assert_all_agree(&frame->frame,
                         (mote_raster_scene){seed / 2 ? MOTE_BACKDROP_TRANSPARENT : MOTE_BACKDROP_GRADIENT});
    }
}

/* Gives most batches a shader, and some the other things that a material may ask for. */
static void add_shading(test_frame *frame) {
    static const mote_lighting foggy = {.fog = {{0.2F, 0.5F, 0.7F}, .density = 0.004F}};
    frame->frame.lighting = &foggy;
    for (int i = 0; i < frame->frame.batch_count; i++) {
        mote_material *material = &frame->materials[i];
        material->repeats = i % 4 == 1;
        material->culls_back = i > 20;
        if (i % 5) material->shader = busy_shader(frame->batches[i].kind, i % 7 == 3, i % 4 == 2);
    }
}

TEST(shading_gives_the_same_bytes) {
    for (uint32_t seed = 0; seed < 2; seed++) {
        test_frame *frame = seed % 2 ? flat_frame() : perspective_frame();
        add_random_batches(frame, seed);
        add_shading(frame);
        assert_all_agree(&frame->frame, (mote_raster_scene){seed ? MOTE_BACKDROP_TRANSPARENT : MOTE_BACKDROP_GRADIENT});
    }
}

TEST(wild_numbers_are_harmless) {
    const float wild[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e20F, -1e9F, 1e-30F, FLT_TRUE_MIN, 0, 100};
    for (uint32_t round = 0, seed = 9; round < 3; round++) {
        test_frame *frame = round % 2 ? flat_frame() : perspective_frame();
        add_random_batches(frame, round);
        if (round == 2) add_shading(frame);
        for (int i = 0; i < 1500; i++) {
            size_t word = (size_t)random_between(&seed, 0, (float)frame->frame.size / 4 - 1);
            memcpy(&frame->records[word], &wild[i % 11], sizeof(float));
        }
        for (int i = 0; i < 30; i++) {
            mote_material *material = &frame->materials[i];
            float *fields[] = {&material->intensity, &material->softness,    &material->cell_scale,
                               &material->pivot[0],  &material->attenuation, &material->line_width,
                               &material->shading};
            *fields[i % 7] = wild[(i + round) % 11];
        }
        assert_all_agree(&frame->frame, (mote_raster_scene){.background = {{1, NAN, 2}, {1, 0, -1}}});
    }
}

TEST(a_record_that_is_not_finite_is_skipped) {
    for (int kind = MOTE_BATCH_SPRITES; kind <= MOTE_BATCH_STRIPS; kind++) {
        float record[18] = {1, 2, 3, 9, 8, 1, 2, -9, 1, 3, 7, 5, 9, 1, 1, 1, 1, 1};
        const int colors[] = {5, 5, 9, 9, 13, 5};
        memset(&record[colors[kind]], 255, 8);
        if (kind == MOTE_BATCH_STRIPS) memcpy(&record[7], (uint16_t[]){MOTE_STRIP_DRAWN, 0}, 4);
        for (int i = -2; i < 6; i++) {
            float changed[18];
            memcpy(changed, record, sizeof record);
            if (i >= 0) changed[i / 2] = i % 2 ? NAN : INFINITY;
            test_frame *frame = i % 3 ? perspective_frame() : flat_frame();
            add_batch(frame, (mote_batch_kind)kind, changed, kind == MOTE_BATCH_STRIPS ? 2 : 1);
            assert_int_equal(light_of(draw(frame)) > 0, i < 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_batch_gives_the_same_bytes),
        cmocka_unit_test(shading_gives_the_same_bytes),
        cmocka_unit_test(wild_numbers_are_harmless),
        cmocka_unit_test(a_record_that_is_not_finite_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, free_shaders);
}
