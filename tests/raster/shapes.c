/* Where each kind of record lands. */
#include "picture.h"

TEST(a_sprite_covers_exactly_its_rectangle) {
    test_frame *frame = flat_frame();
    add_sprite(frame, {10, 12, 0}, 20, 10, WHITE);
    assert_lit_box(draw(frame), 32, 15, 52, 25);
    assert_near(light_of(draw(frame)), 200, 0);
}

TEST(edges_through_pixel_centres_keep_the_top_and_left) {
    for (int quarter = 0; quarter < 4; quarter++) {
        test_frame *frame = flat_frame();
        add_sprite(frame, {0, 0, 0}, 7, 7, WHITE, (uint16_t)(quarter * 16384));
        assert_lit_box(draw(frame), 28, 28, 35, 35);
        assert_near(light_of(draw(frame)), 49, 0);
    }
    test_frame *frame = flat_frame();
    add_model(frame, {0, 0, 0}, {{7, 0, 0}, {0, 7, 0}, {0, 0, 7}}, 0, WHITE);
    assert_lit_box(draw_over(frame, (mote_raster_scene){.hard_edges = true}), 28, 28, 35, 35);
}

TEST(a_sprite_turns_counter_clockwise_about_its_pivot) {
    test_frame *frame = flat_frame();
    mote_material *material = add_sprite(frame, {0, 0, 0}, 20, 6, WHITE, 16384);
    material->pivot[0] = material->pivot[1] = 0;
    assert_lit_box(draw(frame), 26, 12, 32, 32);
}

TEST(perspective_sizes_sprites_and_points) {
    test_frame *frame = perspective_frame();
    add_sprite(frame, {0, 0, 50}, 10, 5, WHITE);
    assert_lit_box(draw(frame), 22, 27, 42, 37);

    mote_material *material = add_point(perspective_frame(), {0, 0, 50}, 6, 6, WHITE);
    assert_lit_box(draw(frame), 29, 29, 35, 35);
    material->attenuation = 100;
    assert_lit_box(draw(frame), 26, 26, 38, 38);
    material->reference_height = SIDE / 2.0F;
    assert_lit_box(draw(frame), 20, 20, 44, 44);
}

TEST(a_point_shrinks_with_distance_and_not_with_depth) {
    test_frame *frame = flat_frame();
    add_point(frame, {15, 0, 80}, 10, 10, WHITE)->attenuation = 25;
    assert_lit_box(draw(frame), 42, 27, 52, 37);
}

TEST(only_depths_between_the_planes_show) {
    const float places[] = {150, 100, 95, 85, 5, -5}, shows[] = {0, 0, 0, 1, 1, 0};
    for (int i = 0; i < 12; i++) {
        test_frame *frame = i % 2 ? flat_frame() : perspective_frame();
        frame->frame.view.near_plane = 10;
        frame->frame.view.far_plane = 100;
        add_sprite(frame, {0, 0, places[i / 2]}, 8, 8, WHITE);
        assert_int_equal(light_of(draw(frame)) > 0, shows[i / 2]);
    }
    test_frame *frame = flat_frame();
    frame->frame.view.near_plane = 95;
    frame->frame.view.far_plane = 110;
    add_quad(frame, {0, 0, 0}, {40, 0, 40}, {0, 10, 0}, WHITE);
    assert_lit_box(draw(frame), 22, 27, 37, 37);
}

TEST(a_line_trails_its_position_at_one_width) {
    test_frame *frame = flat_frame();
    mote_material *material = add_line(frame, {0, 0, 0}, {0}, {0, -20, 0}, WHITE);
    material->line_width = 6;
    assert_lit_box(draw(frame), 29, 12, 35, 32);
    material->texture = quarters_texture(1);
    assert_pixel(draw(frame), 34, 30, 255, 0, 0, 255);

    /* From far ahead to behind the camera. */
    add_line(perspective_frame(), {0, 0, 0}, {0}, {10, 0, -200}, WHITE)->line_width = 6;
    assert_lit_box(draw(frame), 0, 29, 32, 35);
    assert_near(light_of(draw(frame)), 32 * 6, 0);
    add_line(perspective_frame(), {0, 0, 0}, {0}, {10, 0, -200}, WHITE)->line_width = 1;
    assert_near(light_of(draw(frame)), 32, 1);
}

TEST(a_floor_that_passes_under_the_camera_keeps_its_perspective) {
    test_frame *frame = perspective_frame();
    uint8_t ramp[256][4];
    for (int i = 0; i < 256; i++) memcpy(ramp[i], (uint8_t[]){(uint8_t)i, 255, 0, 255}, 4);
    mote_texture texture = texture_of((uint8_t *)ramp, 1, 256, 1, 1);
    add_quad(frame, {0, -10, 28}, {1000, 0, 0}, {0, 0, -256}, WHITE)->texture = &texture;
    const mote_image *picture = draw(frame);
    assert_pixel(picture, 32, 36, 0, 0, 0, 255);
    for (int y = 39; y < SIDE; y++) {
        double z = 100 - 10 * 100 / (y + 0.5 - 32);
        for (int x = 0; x < SIDE; x += 9) assert_pixel(picture, x, y, z + 100 - 0.5, 255, 0, 255);
    }
}

TEST(triangles_that_share_edges_touch_each_pixel_once) {
    uint32_t seed = 5;
    for (int round = 0; round < 20; round++) {
        /* A wall that fills the view and passes behind the camera. */
        float turn = random_between(&seed, 0, 7), c = 900 * cosf(turn), s = 900 * sinf(turn);
        test_frame *frame = perspective_frame();
        mote_material *material = add_model(frame, {0, 0, 0}, {{c, s, 700}, {-s, c, 0}}, 0, {16384, 0, 0, 16384});
        material->mesh = grid_mesh(16);
        material->blend = MOTE_BLEND_ADD;
        const mote_image *picture = draw_sized(&frame->frame, (mote_raster_scene){0}, 300, 170);
        for (int i = 0; i < 300 * 170; i++) {
            if (pixel_at(picture, i, 0)[0] != 64) fail_with("round %d, pixel %d", round, i);
        }
    }
}

TEST(a_mesh_darkens_as_it_turns_away) {
    test_frame *frame = flat_frame();
    add_model(frame, {0, 0, 0}, {{20, 0, 34.641F}, {0, 20, 0}, {-2.598F, 0, 1.5F}}, 0, WHITE)->shading = 0.8F;
    assert_pixel(draw(frame), 32, 32, 153, 153, 153, 255);
    assert_lit_box(draw(frame), 22, 22, 42, 42);
}

TEST(a_strip_has_its_texture_and_colours_along_it) {
    test_frame *frame = flat_frame();
    mote_material *material = add_strip(frame, {{20, 0, 0}, 0, 12, WHITE, MOTE_STRIP_DRAWN},
                                        {{0, 0, 0}, 0.5F, 12, WHITE, MOTE_STRIP_DRAWN}, {{-20, 0, 0}, 1, 12});
    assert_lit_box(draw(frame), 22, 26, 52, 38);
    assert_near(light_of(draw(frame)), 30 * 12, 0.5);
    material->texture = quarters_texture(1);
    assert_pixel(draw(frame), 45, 28, 255, 0, 0, 255);
    assert_pixel(draw(frame), 45, 35, 0, 0, 255, 255);
    assert_pixel(draw(frame), 26, 28, 0, 255 * 14.5 / 20, 0, 255);
}

TEST(a_huge_sprite_fills_the_picture) {
    for (int power = 3; power <= 18; power += 5) {
        test_frame *frame = perspective_frame();
        add_sprite(frame, {3, 4, 5}, powf(10, (float)power), powf(10, (float)power), WHITE, 5000);
        assert_near(light_of(draw(frame)), SIDE * SIDE, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_covers_exactly_its_rectangle),
        cmocka_unit_test(edges_through_pixel_centres_keep_the_top_and_left),
        cmocka_unit_test(a_sprite_turns_counter_clockwise_about_its_pivot),
        cmocka_unit_test(perspective_sizes_sprites_and_points),
        cmocka_unit_test(a_point_shrinks_with_distance_and_not_with_depth),
        cmocka_unit_test(only_depths_between_the_planes_show),
        cmocka_unit_test(a_line_trails_its_position_at_one_width),
        cmocka_unit_test(a_floor_that_passes_under_the_camera_keeps_its_perspective),
        cmocka_unit_test(triangles_that_share_edges_touch_each_pixel_once),
        cmocka_unit_test(a_mesh_darkens_as_it_turns_away),
        cmocka_unit_test(a_strip_has_its_texture_and_colours_along_it),
        cmocka_unit_test(a_huge_sprite_fills_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
