/* Pictures of floats, linear light and fog. */
#include "mote/light.h"
#include "picture.h"

static float floats[SIDE][SIDE][4];
static const float *const middle = floats[32][32];

static void draw_floats(const test_frame *frame, mote_raster_scene scene, bool is_linear) {
    mote_raster *raster = mote_raster_create(NULL, NULL);
    mote_float_image image = {SIDE, SIDE, **floats, is_linear};
    assert_int_equal(mote_raster_draw_floats(raster, &frame->frame, &image, &scene, NULL), MOTE_OK);
    mote_raster_destroy(raster);
}

static double decoded(double x) {
    return x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4);
}

TEST(floats_hold_what_bytes_round) {
    test_frame *frame = perspective_frame();
    add_random_batches(frame, 1);
    mote_raster_scene scene = {MOTE_BACKDROP_TRANSPARENT, .premultiplied = true};
    draw_floats(frame, scene, false);
    const mote_image *picture = draw_over(frame, scene);
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        assert_near(floats[i / 4 / SIDE][i / 4 % SIDE][i % 4] * 255, picture->pixels[i], 0.501);
    }
}

TEST(a_gradient_is_mixed_and_then_decoded) {
    draw_floats(flat_frame(), (mote_raster_scene){.background = {{0, 1, 0}, {1, 1, 0}}}, true);
    for (int y = 0; y < SIDE; y++) {
        assert_near(floats[y][5][0], decoded((y + 0.5) / SIDE), 2e-4);
        assert_near(floats[y][5][1], 1, 1e-6);
        assert_true(floats[y][5][2] == 0 && floats[y][5][3] == 1);
    }
}

TEST(linear_light_adds_with_no_limit) {
    uint8_t orange[4] = {255, 128, 0, 255};
    mote_texture texture = texture_of(orange, 1, 1, 1, 1);
    test_frame *frame = flat_frame();
    add_sprite(frame, {0, 0, 0}, 20, 20, {32768, 16448, 0, 32768});
    add_sprite(frame, {0, 0, 0}, 20, 20, HALF_WHITE)->texture = &texture;
    add_model(frame, {0, 0, 0}, {{20, 0, 0}, {0, 20, 0}}, 0, HALF_WHITE)->texture = &texture;
    for (int i = 0; i < 3; i++) frame->materials[i].blend = MOTE_BLEND_ADD, frame->materials[i].intensity = 8;
    draw_floats(frame, (mote_raster_scene){MOTE_BACKDROP_TRANSPARENT}, true);
    assert_near(middle[0], 12, 1e-3);
    assert_near(middle[1], 12 * decoded(128 / 255.0), 2e-3);
    assert_true(middle[2] == 0 && middle[3] == 0);
}

TEST(a_hosts_light_is_blended_with_and_kept) {
    const double wanted[] = {4 + 2.5, 4 + 5, 5 * 1.5, 1, 8};
    for (int blend = MOTE_BLEND_ALPHA; blend <= MOTE_BLEND_OPAQUE; blend++) {
        for (int i = 0; i < SIDE * SIDE; i++) memcpy(floats[i / SIDE][i % SIDE], (float[]){5, -1, NAN, 0.5F}, 16);
        test_frame *frame = flat_frame();
        mote_material *material = add_sprite(frame, {0, 0, 0}, 21, 20, HALF_WHITE);
        material->blend = (mote_blend)blend, material->intensity = 8;
        draw_floats(frame, (mote_raster_scene){MOTE_BACKDROP_IMAGE}, true);
        assert_near(middle[0], wanted[blend], 1e-3);
        assert_memory_equal(floats[32][43], ((float[]){5, 0, 0, 0.5F}), 16);
    }
}

TEST(quads_with_weights_give_the_light_of_separate_batches) {
    static float separate[SIDE][SIDE][4];
    draw_floats(smoke_and_sparks(false), (mote_raster_scene){0}, true);
    memcpy(separate, floats, sizeof floats);
    assert_true(middle[2] > 0.1);
    draw_floats(smoke_and_sparks(true), (mote_raster_scene){0}, true);
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        assert_near(floats[i / 4 / SIDE][i / 4 % SIDE][i % 4], separate[i / 4 / SIDE][i / 4 % SIDE][i % 4], 1e-3);
    }
}

TEST(fog_tints_what_covers_and_fades_the_rest) {
    const mote_lighting lighting = {.fog = {{0, 0, 1}, 75, 175}}; /* a quarter, where the sprite is */
    const double wanted[][3] = {{0.2 + 0.375, 0.2, 0.2 + 0.125},
                                {0.4 + 0.375, 0.4, 0.4},
                                {0.4, 0.4 * 0.625, 0.4 * 0.625},
                                {0.4 * 0.625 + 0.375, 0.4, 0.4},
                                {0.75, 0, 0.25}};
    for (int blend = MOTE_BLEND_ALPHA; blend <= MOTE_BLEND_OPAQUE; blend++) {
        test_frame *frame = flat_frame();
        frame->frame.lighting = &lighting;
        add_sprite(frame, {0, 0, 0}, 20, 20, {32768, 0, 0, 32768})->blend = (mote_blend)blend;
        draw_floats(frame, (mote_raster_scene){.background = {{0.4F, 0.4F, 0.4F}, {0.4F, 0.4F, 0.4F}}}, false);
        for (int i = 0; i < 3; i++) assert_near(middle[i], wanted[blend][i], 1e-4);
        assert_near(floats[0][0][2], 0.4, 1e-6);
    }
}

TEST(fog_thickens_across_one_surface) {
    const mote_lighting lighting = {.fog = {{0, 0.5F, 0}, .density = 0.01F}};
    for (int is_mesh = 0; is_mesh < 2; is_mesh++) {
        test_frame *frame = flat_frame();
        frame->frame.lighting = &lighting;
        is_mesh ? add_model(frame, {0, 0, 0}, {{64, 0, 128}, {0, 20, 0}}, 0, RED)
                : add_quad(frame, {0, 0, 0}, {64, 0, 128}, {0, 20, 0}, RED);
        draw_floats(frame, (mote_raster_scene){0}, true);
        for (int x = 0; x < 28; x++) {
            double clear = exp(-pow(0.01 * (100 - 2 * (x - 31.5)), 2));
            assert_near(floats[24][x][0], clear, 1e-4);
            assert_near(floats[24][x][1], (1 - clear) * decoded(0.5), 1e-4);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_hold_what_bytes_round),
        cmocka_unit_test(a_gradient_is_mixed_and_then_decoded),
        cmocka_unit_test(linear_light_adds_with_no_limit),
        cmocka_unit_test(a_hosts_light_is_blended_with_and_kept),
        cmocka_unit_test(quads_with_weights_give_the_light_of_separate_batches),
        cmocka_unit_test(fog_tints_what_covers_and_fades_the_rest),
        cmocka_unit_test(fog_thickens_across_one_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
