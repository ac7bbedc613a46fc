/* Stills: that the camera, textures, background and alpha reach the picture. */
#include "shell.h"

static const char *square(const char *init, const char *draw) {
    return text("{" ONE_BIRTH ", init: [{type: 'size', value: 20}, %s], draw: {texture: 'builtin:square', %s}}", init,
                draw);
}

static mote_image shoot(const char *options) {
    outcome rendered = run(0, "mote render a.mote.json -o a.png --size 64x64 %s", options);
    assert_string_equal(rendered.out, "");
    return load_picture("a.png");
}

TEST(a_sprite_lands_where_it_is_in_any_aspect) {
    save_effect(square("{type: 'position', zone: {type: 'point', center: [10, 12, 0]}},"
                       "{type: 'color', value: '#ff8000'}",
                       ""),
                "preview: {" FLAT_CAMERA "}");
    mote_image picture = shoot("");
    assert_four(lit_box(picture, 127).edges, 0, 32, 10, 52, 30);
    assert_four(pixel_at(picture, 42, 20), 1, 255, 128, 0, 255);
    picture = shoot("--size 128x64");
    assert_four(lit_box(picture, 127).edges, 0, 64, 10, 84, 30);
}

TEST(perspective_sizes_sprites_and_points) {
    save_effect(square("{type: 'size', value: 50}", ""),
                "preview: {camera: {position: [0, 0, 100], target: [0, 0, 0], fov: 90}}");
    mote_image sprite = shoot(""),
               point = shoot("--set emitters.0.draw.type=point --set emitters.0.draw.attenuation=60");
    assert_four(lit_box(sprite, 127).edges, 0, 24, 24, 40, 40);
    assert_four(lit_box(point, 127).edges, 0, 17, 17, 47, 47);
}

TEST(a_texture_file_stands_upright) {
    uint8_t quarters[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0};
    save_picture("quarters.png", (mote_image){2, 2, quarters});
    save_effect(square("", ""), "preview: {" FLAT_CAMERA ", background: '#fff'}");
    mote_image picture = shoot("--set emitters.0.draw.texture=quarters.png");
    assert_four(pixel_at(picture, 23, 23), 1, 255, 0, 0, 255);
    assert_four(pixel_at(picture, 40, 23), 1, 0, 255, 0, 255);
    assert_four(pixel_at(picture, 23, 40), 1, 0, 0, 255, 255);
    assert_int_equal(pixel_at(picture, 32, 40)[2], 255); /* no dark fringe from the clear texel */
}

TEST(the_background_is_the_previews_unless_given) {
    save_effect(square("", ""), "preview: {" FLAT_CAMERA ", background: ['#ff0000', '#0000ff']}");
    mote_image gradient = shoot(""), plain = shoot("--background '#123'");
    assert_four(pixel_at(gradient, 0, 0), 2, 255, 0, 0, 255);
    assert_four(pixel_at(gradient, 0, 63), 2, 0, 0, 255, 255);
    assert_four(pixel_at(plain, 0, 63), 0, 0x11, 0x22, 0x33, 255);
}

TEST(blends_and_alphas_follow_their_formulas) {
    static const struct {
        const char *blend, *options;
        int wanted[4];
    } cases[] = {
        {"alpha", "'#333'", {153, 89, 26, 255}},
        {"add", "'#333'", {179, 115, 51, 255}},
        {"multiply", "'#333'", {51, 38, 26, 255}},
        {"alpha", "transparent", {255, 128, 0, 128}},
        {"add", "transparent", {255, 128, 0, 128}},
        {"alpha", "transparent --alpha premultiplied", {128, 64, 0, 128}},
        {"add", "transparent --alpha premultiplied", {128, 64, 0, 0}},
    };
    save_effect(square("{type: 'color', value: [1, 0.5, 0]}, {type: 'opacity', value: 0.5}", ""),
                "preview: {" FLAT_CAMERA "}");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mote_image picture =
            shoot(text("--set emitters.0.draw.blend=%s --background %s", cases[i].blend, cases[i].options));
        const int *wanted = cases[i].wanted;
        assert_four(pixel_at(picture, 32, 32), 2, wanted[0], wanted[1], wanted[2], wanted[3]);
    }
}

TEST(an_effect_with_no_preview_is_framed) {
    save_effect(square("{type: 'position', zone: {type: 'point', center: [900, -500, 70]}}", ""), "");
    mote_image picture = shoot("");
    assert_four(lit_box(picture, 127).edges, 1, 3, 3, 61, 61);
}

TEST(threads_and_instruction_sets_give_the_same_file) {
    run(0, "MOTE_SIMD=scalar mote render candle --size 333x187 --threads 1 -o a.png");
    run(0, "mote render candle --size 333x187 --threads 3 -o B.PNG && cmp a.png B.PNG");
    assert_true(lit_box(load_picture("a.png"), 127).edges[2] > 0);
}

TEST(multiply_darkens_what_a_transparent_picture_is_laid_over) {
    save_effect("{" ONE_BIRTH ", init: [{type: 'size', value: [8, 40, 1]}, {type: 'opacity', value: 0.5}],"
                "draw: {texture: 'builtin:square'}},"
                "{" ONE_BIRTH ", init: [{type: 'size', value: [40, 8, 1]}, {type: 'color', value: [0.4, 0.4, 0.4]}],"
                "draw: {texture: 'builtin:square', blend: 'multiply'}}",
                "preview: {" FLAT_CAMERA ", time: 0}");
    const char *render = "mote render a.mote.json --size 64x64";
    run(0,
        "%s -o over.png --background '#c8c8c8' && %s -o straight.png --background transparent &&"
        "%s -o premultiplied.png --background transparent --alpha premultiplied",
        render, render, render);
    mote_image over = load_picture("over.png"), straight = load_picture("straight.png");
    mote_image premultiplied = load_picture("premultiplied.png");
    assert_four(pixel_at(straight, 16, 32), 1, 0, 0, 0, 153);
    for (size_t i = 0; i < (size_t)64 * 64 * 4; i += 4) {
        const uint8_t *a = straight.pixels + i, *b = premultiplied.pixels + i;
        assert_near((a[0] * a[3] + 200 * (255 - a[3])) / 255.0, over.pixels[i], 1.5);
        assert_near(b[0] + 200 * (255 - b[3]) / 255.0, over.pixels[i], 1.5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_sprite_lands_where_it_is_in_any_aspect),
        IN_FOLDER(perspective_sizes_sprites_and_points),
        IN_FOLDER(a_texture_file_stands_upright),
        IN_FOLDER(the_background_is_the_previews_unless_given),
        IN_FOLDER(blends_and_alphas_follow_their_formulas),
        IN_FOLDER(an_effect_with_no_preview_is_framed),
        IN_FOLDER(threads_and_instruction_sets_give_the_same_file),
        IN_FOLDER(multiply_darkens_what_a_transparent_picture_is_laid_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
