/* What is small or thin keeps the same light wherever it is, and so does not flicker. */
#include "picture.h"

enum { PLACES = 40 };

TEST(a_speck_keeps_its_light_at_any_place_and_angle) {
    uint32_t seed = 1;
    for (int i = 0; i < PLACES; i++) {
        float x = random_between(&seed, -1, 1), y = random_between(&seed, -1, 1), size = random_between(&seed, 0.3F, 1);
        test_frame *frame = perspective_frame();
        add_sprite(frame, {x, y, 0}, size, size, WHITE, (uint16_t)(i * 1500));
        assert_near(light_of(draw(frame)), size * size, 2.0 / 255);
        add_point(flat_frame(), {x, y, 0}, size, size, WHITE, (uint16_t)(i * 1500))->texture = spot_texture(false);
        assert_near(light_of(draw(frame)), size * size * 0.229, 2.5 / 255);
    }
}

TEST(a_speck_on_the_corner_of_four_tiles_is_in_them_all) {
    test_frame *frame = flat_frame();
    add_point(frame, {0, 0, 0}, 1, 1, WHITE);
    const mote_image *picture = draw_sized(&frame->frame, (mote_raster_scene){0}, 512, 256);
    for (int i = 0; i < 4; i++) assert_pixel(picture, 255 + i % 2, 127 + i / 2, 64, 64, 64, 255);
}

TEST(a_sprite_of_a_few_pixels_is_steady_too) {
    uint32_t seed = 2;
    for (int i = 0; i < PLACES; i++) {
        float x = random_between(&seed, -1, 1), y = random_between(&seed, -1, 1), size = random_between(&seed, 1, 3.9F);
        test_frame *frame = flat_frame();
        add_sprite(frame, {x, y, 0}, size, size, WHITE);
        assert_near(light_of(draw(frame)) / (size * size), 1, 0.01);
        add_sprite(flat_frame(), {x, y, 0}, size, size, WHITE, (uint16_t)(i * 1500));
        assert_near(light_of(draw(frame)) / (size * size), 1, 0.07);
    }
}

TEST(a_thin_line_quad_or_strip_keeps_its_light) {
    uint32_t seed = 3;
    for (int i = 0; i < PLACES; i++) {
        float x = random_between(&seed, -1, 1), turn = (float)i * 0.17F, c = cosf(turn), s = sinf(turn);
        test_frame *frame = perspective_frame();
        add_line(frame, {x, 0, 0}, {0}, {-25 * s, 25 * c, 0}, WHITE)->line_width = 0.4F;
        assert_near(light_of(draw(frame)), 10, 0.8);
        add_quad(perspective_frame(), {x, 0, 0}, {0.4F * c, 0.4F * s, 0}, {-25 * s, 25 * c, 6}, WHITE);
        assert_near(light_of(draw(frame)), 10, 0.8);
        add_strip(perspective_frame(), {{x, 0, 0}, 0, 0.4F, WHITE, MOTE_STRIP_DRAWN},
                  {{x - 25 * s, 25 * c, 0}, 1, 0.4F, WHITE});
        assert_near(light_of(draw(frame)), 10, 0.8);
    }
}

TEST(a_quad_seen_edge_on_fades_away) {
    for (int i = 0; i < 4; i++) {
        float width = (float)i * 0.1F;
        test_frame *frame = flat_frame();
        add_quad(frame, {0.3F, 0, 0}, {width, 0, 20}, {0, 20, 0}, WHITE);
        assert_near(light_of(draw(frame)), width * 20, 0.1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_speck_keeps_its_light_at_any_place_and_angle),
        cmocka_unit_test(a_speck_on_the_corner_of_four_tiles_is_in_them_all),
        cmocka_unit_test(a_sprite_of_a_few_pixels_is_steady_too),
        cmocka_unit_test(a_thin_line_quad_or_strip_keeps_its_light),
        cmocka_unit_test(a_quad_seen_edge_on_fades_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
