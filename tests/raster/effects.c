/* From an effect's text to pixels: the engine and the renderer agree on what a frame means. */
#include "picture.h"

#include <stdio.h>

/* Draws emitters after `seconds`, with a unit to a pixel. */
static const mote_image *shoot(const char *emitters, double seconds) {
    char text[2048];
    (void)snprintf(text, sizeof text, "{mote: 1, emitters: [%s]}", emitters);
    mote_error error;
    mote_effect *effect = mote_effect_parse(text, NULL, &error);
    if (!effect) fail_with("%s", error.message);
    mote_world *world = mote_world_create(NULL, NULL);
    mote_camera camera = {.position = {0, 0, 100}, .height = SIDE, .aspect = 1};
    assert_int_equal(mote_world_set_camera(world, &camera), MOTE_OK);
    assert_true(mote_play(world, effect, NULL));
    assert_int_equal(mote_world_step(world, seconds), MOTE_OK);
    const mote_image *picture = draw_sized(mote_world_draw(world, NULL), (mote_raster_scene){0}, SIDE, SIDE);
    mote_world_destroy(world);
    mote_effect_release(effect);
    return picture;
}

#define ONE(init, draw)                                                                                                \
    "{emit: {bursts: [{time: 0, count: 1}]}, init: [" init "], draw: {texture: 'builtin:square', " draw "}},"
#define SET(type, value) "{type: '" type "', value: " value "},"
#define AT(place) "{type: 'position', zone: {type: 'point', center: " place "}},"

TEST(a_sprite_has_its_place_size_turn_and_colour) {
    const mote_image *picture = shoot(ONE(AT("[10, 12, 0]") SET("size", "[20, 10]") SET("color", "'#ff8000'"), ""), 0);
    assert_lit_box(picture, 32, 15, 52, 25);
    assert_pixel(picture, 42, 20, 255, 128, 0, 255);
    picture = shoot(ONE(SET("size", "[50, 6]") SET("angle", "45"), ""), 0);
    assert_pixel(picture, 44, 19, 255, 255, 255, 255);
    assert_pixel(picture, 44, 44, 0, 0, 0, 255);
}

TEST(a_point_is_sized_in_pixels) {
    assert_lit_box(shoot(ONE(SET("size", "10"), "type: 'point', attenuation: 300"), 0), 17, 17, 47, 47);
}

TEST(lines_and_turned_sprites_follow_their_particles) {
    assert_lit_box(shoot(ONE(SET("velocity", "[0, -9, 0]") SET("size", "20"), "type: 'line', width: 6"), 0), 29, 12, 35,
                   32);
    assert_lit_box(shoot(ONE(SET("size", "20") SET("rotation", "[0, 60, 0]"), "facing: 'free', pivot: [0.5, 0]"), 0),
                   27, 12, 37, 32);
    assert_lit_box(shoot(ONE(SET("size", "4") SET("velocity", "[10, 0, 0]"), "facing: 'velocity', stretch: 2"), 0), 20,
                   30, 44, 34);
}

#define LAYER(z, color)                                                                                                \
    ONE(AT("[0, 0, " z "]") SET("size", "20") SET("color", color) SET("opacity", "0.5"), "sort: 'depth'")

TEST(depth_sorting_crosses_emitters) {
    assert_pixel(shoot(LAYER("3", "'#f00'") LAYER("1", "'#f00'") LAYER("2", "'#00f'"), 0), 32, 32, 159, 0, 64, 255);
}

#define CUBE(z, size, color)                                                                                           \
    ONE(AT("[0, 0, " z "]") SET("size", size) SET("color", color),                                                     \
        "type: 'mesh', mesh: 'builtin:cube', blend: 'opaque'")

TEST(a_near_cube_hides_a_far_one_that_is_drawn_later) {
    const mote_image *picture = shoot(CUBE("20", "10", "'#f00'") CUBE("-20", "30", "'#0f0'"), 0);
    assert_lit_box(picture, 27, 27, 37, 37);
    assert_pixel(picture, 32, 32, 255, 0, 0, 255);
    assert_pixel(picture, 20, 32, 0, 255, 0, 255);
}

TEST(a_trail_covers_its_path_once) {
    const mote_image *picture =
        shoot(ONE(AT("[-20, 0, 0]") SET("velocity", "[40, 0, 0]") SET("size", "4") SET("opacity", "0.6"),
                  "type: 'trail', length: 0.5"),
              1);
    assert_lit_box(picture, 32, 30, 52, 34);
    assert_near(light_of(picture), 20 * 4 * 0.6, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_has_its_place_size_turn_and_colour),
        cmocka_unit_test(a_point_is_sized_in_pixels),
        cmocka_unit_test(lines_and_turned_sprites_follow_their_particles),
        cmocka_unit_test(depth_sorting_crosses_emitters),
        cmocka_unit_test(a_near_cube_hides_a_far_one_that_is_drawn_later),
        cmocka_unit_test(a_trail_covers_its_path_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
