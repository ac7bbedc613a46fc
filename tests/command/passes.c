/* --pass, and a lit flipbook from its bake to its playing. It is built once for each renderer. */
#include "shell.h"

#define RENDER "mote render --size 64x64 --renderer " RENDERER
#define SIDE_SUN "light: {ambient: '#000', sun: {direction: [1, 0.5, 0.5]}}"

/* It is 32 pixels wide, is 2 units behind the camera's target, and moves 6 right and 3 up each second. */
static void save_ball(void) {
    save_effect("{" ONE_BIRTH ", init: [{type: 'size', value: 32}, {type: 'velocity', value: [6, 3, 0]},"
                " {type: 'position', zone: {type: 'point', center: [0, 0, -2]}}],"
                " draw: {texture: 'builtin:disc', shade: [{type: 'light', normal: 'round'}]}}",
                "preview: {" FLAT_CAMERA ", time: 0, " SIDE_SUN "}");
}

static mote_image bake(const char *options) {
    assert_string_equal(run(0, RENDER " a.mote.json -o a.png %s", options).err, "");
    return load_picture("a.png");
}

TEST(each_pass_holds_its_own_numbers_with_coverage_in_alpha) {
    save_ball();
    mote_image normal = bake("--pass normal"), motion = bake("--pass motion --fps 2"), depth = bake("--pass depth");
    assert_pixel(normal, 40, 32, 195, 124, 235, 255); /* 8.5 right and 0.5 down, on a ball of radius 16 */
    assert_pixel(normal, 2, 2, 128, 128, 255, 0);
    assert_pixel(motion, 32, 32, 175, 104, 0, 255);
    assert_pixel(motion, 2, 2, 175, 104, 0, 0);
    assert_pixel(depth, 32, 32, 153, 153, 153, 255);
    assert_pixel(depth, 2, 2, 255, 255, 255, 0);
    run(0, RENDER " a.mote.json -o a.exr --pass depth");
    assert_near(load_exr("a.exr", 64, 64).pixels[4 * (32 * 64 + 32)], 12, 0.001);
}

TEST(motion_that_is_too_large_to_hold_gets_a_warning) {
    save_ball();
    assert_string_equal(run(0, RENDER " a.mote.json -o a.png --pass motion --fps 2").err, "");
    assert_contains(run(0, RENDER " a.mote.json -o a.png --pass motion --fps 0.5").err, "bake more frames");
}

TEST(fitting_leaves_out_the_previews_scene) {
    save_ball();
    save("wall.obj", "v -900 -900 -9\nv 900 -900 -9\nv 0 900 -9\nf 1 2 3\n");
    mote_image alone = bake("--fit"), walled = bake("--fit --set 'preview.scene=\"wall.obj\"'");
    assert_true(pixel_at(walled, 0, 0)[0] > 20);
    assert_near(difference(crop(alone, 20, 20, 24, 24), crop(walled, 20, 20, 24, 24)), 0, 0);
}

/* Half way from the first frame to the second. */
static mote_image play_flipbook(const char *modules) {
    save("b.mote.json",
         text("{mote: 1, emitters: [{" ONE_BIRTH ", init: [{type: 'size', value: 64}, {type: 'frame', value: 0.5}],"
              " draw: {texture: 'color.png', sheet: {columns: 2, rows: 1, blend: true}, shade: [%s],"
              "  maps: {normals: {texture: 'normal.png', wrap: 'clamp', sheet: {columns: 2, rows: 1, blend: true}},"
              "         flow: {texture: 'motion.png', wrap: 'clamp', sheet: {columns: 2, rows: 1}}}}}],"
              " preview: {" FLAT_CAMERA ", time: 0, " SIDE_SUN "}}",
              modules));
    run(0, RENDER " b.mote.json -o b.png");
    return load_picture("b.png");
}

TEST(a_baked_flipbook_is_lit_and_moves_between_frames_as_its_effect_does) {
    static const char *const passes[] = {"color", "normal", "motion"};
    save_ball();
    for (int i = 0; i < 3; i++) {
        run(0,
            RENDER " a.mote.json -o %s.png --pass %s --sheet 2x1 --duration 2 --supersample 2 --background transparent"
                   " --set 'preview.light={ambient: \"#fff\"}'",
            passes[i], passes[i]);
    }
    mote_image truth = bake("--time 0.5");
    double carried =
        difference(play_flipbook("{type: 'motion', map: 'flow'}, {type: 'light', normal_map: 'normals'}"), truth);
    double faded = difference(play_flipbook("{type: 'light', normal_map: 'normals'}"), truth);
    assert_near(carried, 0, 0.4);
    assert_true(faded > 4 * carried);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(each_pass_holds_its_own_numbers_with_coverage_in_alpha),
        IN_FOLDER(motion_that_is_too_large_to_hold_gets_a_warning),
        IN_FOLDER(fitting_leaves_out_the_previews_scene),
        IN_FOLDER(a_baked_flipbook_is_lit_and_moves_between_frames_as_its_effect_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
