/* Linear light, supersampling, EXR and --solo. It is built once for each renderer. */
#include "shell.h"

#define RENDER "mote render a.mote.json --size 64x64 --time 0 --renderer " RENDERER

static const char *card(const char *name, double size, const char *color, const char *draw) {
    return text("{name: '%s', " ONE_BIRTH ", init: [{type: 'size', value: %g}, {type: 'color', value: %s}],"
                " draw: {texture: 'builtin:square', %s}},",
                name, size, color, draw);
}

static mote_image shoot(const char *emitters, const char *preview, const char *options) {
    save_effect(emitters, text("preview: {" FLAT_CAMERA ", %s}", preview));
    assert_string_equal(run(0, RENDER " -o a.png %s", options).err, "");
    return load_picture("a.png");
}

TEST(linear_light_adds_without_a_limit_over_the_same_background) {
    const char *grey = card("a", 16, "[0.5, 0.5, 0.5]", "blend: 'add'"),
               *twice = card("b", 16, "[0.5, 0.5, 0.5]", "blend: 'add'");
    assert_pixel(shoot(text("%s%s", grey, twice), "linear: true", ""), 32, 32, 175, 175, 175, 255);
    const char *flame = card("a", 16, "[1, 0.5, 0]", "blend: 'add', intensity: 4");
    assert_pixel(shoot(flame, "exposure: 0.25", ""), 32, 32, 255, 128, 0, 255);
    assert_pixel(shoot(flame, "linear: true, background: '#204080'", ""), 2, 2, 32, 64, 128, 255);
    assert_pixel(shoot(card("a", 16, "'#fff'", "intensity: 0.18"), "tone_map: 'neutral'", ""), 32, 32, 105, 105, 105,
                 255);
}

TEST(a_transparent_glow_is_the_same_over_black) {
    const char *flame = card("a", 8, "[1, 0.5, 0.2]", "blend: 'add', intensity: 8"),
               *finish = "bloom: {}, tone_map: 'aces'";
    mote_image opaque = shoot(flame, finish, ""), clear = shoot(flame, finish, "--background transparent");
    assert_in_range(pixel_at(clear, 42, 32)[3], 10, 250);
    for (int x = 0; x < 64; x++) {
        const uint8_t *over = pixel_at(clear, x, 32);
        for (int i = 0; i < 3; i++) assert_near(over[i] * over[3] / 255.0, pixel_at(opaque, x, 32)[i], 1.1);
    }
}

static double red_in_all(mote_image picture) {
    double sum = 0;
    for (int i = 0; i < picture.width * picture.height; i++) sum += picture.pixels[4 * i] / 255.0;
    return sum;
}

TEST(supersampling_smooths_hard_edges_and_keeps_sizes_in_pixels) {
    mote_image edge =
        shoot(card("a", 16.5, "'#f00'", "blend: 'opaque'"), "", "--supersample 4 --background transparent");
    assert_pixel(edge, 39, 32, 255, 0, 0, 255);
    assert_pixel(edge, 40, 32, 255, 0, 0, 64);
    assert_near(red_in_all(shoot(card("a", 6, "'#f00'", "type: 'point'"), "", "--supersample 3")), 36, 0.5);
    const char *line =
        "{" ONE_BIRTH
        ", init: [{type: 'size', value: 20}, {type: 'velocity', value: [0, 1, 0]}], draw: {type: 'line', width: 2}}";
    assert_near(red_in_all(shoot(line, "", "--supersample 3")), 40, 1);
    assert_contains(run(2, "mote render snow -o a.png --size 9000x10 --supersample 2").err, "18000 pixels");
}

TEST(an_exr_holds_the_light_with_no_tone_map) {
    save_effect(
        text(
            "%s%s", card("a", 16, "[1, 0.5, 0]", "blend: 'add', intensity: 8"),
            "{emit: {bursts: [{count: 2000}]}, init: [{type: 'position', zone: {type: 'box', center: [0, 24, 0], size: [64, 16, 0]}},"
            " {type: 'size', value: 4}, {type: 'color', value: {min: 0, max: 1}}]}"),
        "preview: {" FLAT_CAMERA ", exposure: 0.5, tone_map: 'aces'}");
    run(0, RENDER " -o a.exr --background transparent");
    mote_float_image light = load_exr("a.exr", 64, 64);
    const float wanted[] = {4, 4 * 0.21404F, 0, 0}, *middle = light.pixels + 4 * (32 * 64 + 32);
    for (int i = 0; i < 4; i++) assert_near(middle[i], wanted[i], 0.002);
    assert_in_range(100 * light.pixels[4 * (8 * 64 + 32) + 3], 50, 100);
    assert_near(light.pixels[4 * (56 * 64 + 32) + 3], 0, 1e-6);
}

TEST(a_shorter_exr_clip_removes_only_its_own_old_frames) {
    save_effect(card("a", 16, "'#fff'", ""), "preview: {" FLAT_CAMERA "}");
    run(0, RENDER " -o %%d.exr --duration 0.4 --fps 10 && " RENDER " -o 7.exr");
    run(0, RENDER " -o %%d.exr --duration 0.2 --fps 10");
    assert_string_equal(folder_listing(), "0.exr 1.exr 7.exr a.mote.json ");
    assert_contains(run(1, RENDER " -o %%d.exr --duration 0.7 --fps 10").err, "7.exr");
    assert_contains(run(1, "ln -s /dev/full full.exr && " RENDER " -o full.exr").err, "No space");
}

TEST(a_solo_shows_what_it_names_while_the_others_play) {
    const char *family = text("%s%s%s", card("red", 32, "'#f00'", ""), card("green", 24, "'#0f0'", ""),
                              "{emit: {events: [{on: 'birth', of: 'red'}]}, init: [{type: 'size', value: 8}],"
                              " draw: [{texture: 'builtin:square'}]}");
    assert_pixel(shoot(family, "", "--solo red"), 32, 32, 255, 0, 0, 255);
    mote_image two = shoot(family, "", "--solo emitter3 --solo red");
    assert_pixel(two, 32, 32, 255, 255, 255, 255);
    assert_pixel(two, 40, 32, 255, 0, 0, 255);
    assert_pixel(shoot(family, "", "--solo emitter3"), 40, 32, 0, 0, 0, 255);

    const char *rows = run(0, "mote dump a.mote.json --time 0 --solo emitter3").out;
    assert_contains(rows, "\nemitter3,0,");
    assert_null(strstr(rows, "red"));
    run(0, "mote dump a.mote.json --time 0 --solo green -o a.ply");
    assert_contains(load("a.ply", NULL), "element vertex 1\n");
    assert_contains(run(1, RENDER " -o a.png --solo gren").err, "did you mean \"green\"");
}

TEST(a_solo_keeps_the_camera_of_the_whole_effect) {
    save_effect(text("%s%s", card("wide", 32, "'#000'", ""), card("small", 8, "'#fff'", "")), "");
    run(0, RENDER " -o whole.png && " RENDER " -o solo.png --solo small");
    assert_true(red_in_all(load_picture("solo.png")) > 20);
    assert_near(difference(load_picture("whole.png"), load_picture("solo.png")), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(linear_light_adds_without_a_limit_over_the_same_background),
        IN_FOLDER(a_transparent_glow_is_the_same_over_black),
        IN_FOLDER(supersampling_smooths_hard_edges_and_keeps_sizes_in_pixels),
        IN_FOLDER(an_exr_holds_the_light_with_no_tone_map),
        IN_FOLDER(a_shorter_exr_clip_removes_only_its_own_old_frames),
        IN_FOLDER(a_solo_shows_what_it_names_while_the_others_play),
        IN_FOLDER(a_solo_keeps_the_camera_of_the_whole_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
