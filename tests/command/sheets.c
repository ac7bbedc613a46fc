/* Sprite sheets, their maps, and their framing. */
#include "shell.h"

#define SPARKS                                                                                                         \
    "{emit: {bursts: [{time: 0, count: 40}]}, init: [{type: 'life', value: 1}, {type: 'size', value: 9},"              \
    "{type: 'radial_velocity', speed: {min: 5, max: 90}}], update: [{type: 'accelerate', value: [0, -60, 0]}]"

static double number(const mote_document *map, const char *path) {
    const mote_node *node = mote_document_find(map, path);
    if (!node) fail_with("the map has no %s", path);
    return node->number;
}

TEST(cells_are_the_clips_frames_and_the_map_finds_them) {
    const char *render = "mote render fireball --size 48x32 --duration 1 --time 0.5 --fps 8 --background transparent";
    run(0, "mkdir out && %s -o %%d.png && %s --sheet 4x2 -o 'out/\"hot\".png'", render, render);
    mote_image sheet = load_picture("out/\"hot\".png");
    const char *json = load("out/\"hot\".json", NULL);
    mote_document *map = mote_document_parse(json, strlen(json), NULL, NULL);
    assert_non_null(map);
    assert_int_equal(mote_document_find(map, "frames")->count, 8);
    for (int i = 0; i < 8; i++) {
        int box[4];
        for (int j = 0; j < 4; j++) box[j] = (int)number(map, text("frames.\"hot\"-%04d\\.png.frame.%c", i, "xywh"[j]));
        assert_four(box, 0, i % 4 * 48, i / 4 * 32, 48, 32);
        assert_near(difference(crop(sheet, box[0], box[1], 48, 32), load_picture(text("%d.png", i))), 0, 0);
    }
    assert_string_equal(mote_document_find(map, "meta.image")->string, "\"hot\".png");
    assert_string_equal(mote_document_find(map, "animations.\"hot\".7")->string, "\"hot\"-0007.png");
    assert_near(number(map, "meta.size.w"), sheet.width, 0);
    assert_near(number(map, "meta.frameRate"), 8, 0);
    mote_document_destroy(map);
}

/* Renders eight cells, and requires that each leaves a clear rim while together they fill a cell. */
static void assert_fitted(const char *options) {
    const char *render = "mote render a.mote.json -o a.png --sheet 8x1 --size 60x40 --duration 1";
    assert_string_equal(run(0, "%s %s", render, options).err, "");
    mote_image sheet = load_picture("a.png");
    int all[4] = {60, 40, 0, 0};
    for (int i = 0; i < 8; i++) {
        pixel_box box = lit_box(crop(sheet, 60 * i, 0, 60, 40), 0);
        for (int j = 0; j < 4; j++) {
            if (j < 2 ? box.edges[j] < all[j] : box.edges[j] > all[j]) all[j] = box.edges[j];
        }
    }
    assert_true(all[0] >= 2 && all[1] >= 2 && all[2] <= 58 && all[3] <= 38);
    assert_true(all[2] - all[0] >= 50 || all[3] - all[1] >= 32);
}

TEST(with_no_camera_no_cell_is_cut_off) {
    save_effect(SPARKS "}", "");
    assert_fitted("");
    assert_fitted("--background transparent --loop");
    save_effect(SPARKS ", draw: {type: 'point', attenuation: 300}}", "");
    assert_fitted("");
}

TEST(what_cannot_be_seen_takes_no_room) {
    save_effect(SPARKS "}, {" ONE_BIRTH ", init: [{type: 'opacity', value: 0}, {type: 'velocity', value: 1e6}]}", "");
    assert_fitted("");
}

TEST(the_files_camera_is_kept_with_a_warning_until_fit_is_asked_for) {
    save_effect(SPARKS "}", "preview: {" FLAT_CAMERA "}");
    assert_contains(run(0, "mote render a.mote.json -o a.png --sheet 8x1 --size 60x40").err, "--fit");
    assert_fitted("--fit");
    assert_fitted("--fit --set 'preview.camera={position: [3, 2, 1], target: [0, 0, 0]}'");
}

TEST(a_foreign_file_is_fitted) {
    save("a.mote.json",
         "{\"maxParticles\": 50, \"particleLifespan\": 1, \"duration\": -1, \"speed\": 90, \"angleVariance\": 180,"
         "\"startParticleSize\": 30, \"finishParticleSize\": 30, \"startColorRed\": 1, \"startColorAlpha\": 1,"
         "\"finishColorRed\": 1, \"finishColorAlpha\": 1, \"blendFuncSource\": 770, \"blendFuncDestination\": 1,"
         "\"textureFileName\": \"dot.png\"}");
    save_picture("dot.png", (mote_image){1, 1, (uint8_t[]){255, 255, 255, 255}});
    if (strstr(run(1, "mote import absent -o out").err, "this build has no")) skip();
    assert_fitted("--background '#000'");
}

TEST(a_point_larger_than_its_cell_is_warned_of) {
    save_effect(SPARKS ", draw: {type: 'point', texture: 'builtin:square'}}", "");
    assert_contains(run(0, "mote render a.mote.json -o a.png --sheet 2x1 --size 8x8").err, "--size");
}

static void save_haloed_square(double opacity) {
    save_effect(text("{" ONE_BIRTH ", init: [{type: 'size', value: 10}, {type: 'opacity', value: %g}],"
                     "draw: {texture: 'builtin:square'}},"
                     "{" ONE_BIRTH ", init: [{type: 'size', value: 100}, {type: 'opacity', value: %g}],"
                     "draw: {texture: 'builtin:square'}}",
                     opacity, opacity * 0.03),
                "");
}

TEST(what_is_faint_takes_no_room_and_fades_out_before_the_rim) {
    save_haloed_square(1);
    const char *ways[] = {"", "--background transparent", "--background transparent --alpha premultiplied"};
    for (int i = 0; i < 3; i++) {
        assert_fitted(ways[i]);
        mote_image cell = crop(load_picture("a.png"), 0, 0, 60, 40);
        int channel = i == 0 ? 0 : 3;
        assert_true(pixel_at(cell, 30, 5)[channel] > 250 && pixel_at(cell, 30, 34)[channel] > 250);
        assert_near(pixel_at(cell, 8, 20)[channel], 8, 1);
        for (int x = 0; x < 8; x++)
            assert_in_range(pixel_at(cell, x + 1, 20)[channel] - pixel_at(cell, x, 20)[channel], 0, 2);
    }
}

TEST(an_effect_that_is_all_faint_is_fitted_whole) {
    save_haloed_square(0.03);
    assert_fitted("--background '#000'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(cells_are_the_clips_frames_and_the_map_finds_them),
        IN_FOLDER(with_no_camera_no_cell_is_cut_off),
        IN_FOLDER(what_cannot_be_seen_takes_no_room),
        IN_FOLDER(the_files_camera_is_kept_with_a_warning_until_fit_is_asked_for),
        IN_FOLDER(a_foreign_file_is_fitted),
        IN_FOLDER(a_point_larger_than_its_cell_is_warned_of),
        IN_FOLDER(what_is_faint_takes_no_room_and_fades_out_before_the_rim),
        IN_FOLDER(an_effect_that_is_all_faint_is_fitted_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
