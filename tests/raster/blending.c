/* Blends, backdrops, the two ways to store alpha, and depth. */
#include "picture.h"

#define HALF_ORANGE                                                                                                    \
    { 32768, 16384, 0, 32768 }

static const mote_raster_scene grey = {.background = {{0.2F, 0.2F, 0.2F}, {0.2F, 0.2F, 0.2F}}};
static const mote_raster_scene clear = {MOTE_BACKDROP_TRANSPARENT};
static const mote_raster_scene clear_premultiplied = {MOTE_BACKDROP_TRANSPARENT, .premultiplied = true};

TEST(blends_follow_their_formulas) {
    const double results[2][5][3] = {
        {{153, 89, 26}, {179, 115, 51}, {51, 38, 26}, {153, 102, 51}, {255, 128, 0}},
        {{255, 217, 26}, {255, 242, 51}, {77, 64, 26}, {255, 204, 51}, {255, 255, 0}}, /* at an intensity of 3 */
    };
    for (int i = 0; i < 20; i++) {
        int blend = i % 5, bright = i / 5 % 2;
        test_frame *frame = flat_frame();
        mote_material *material = i < 10 ? add_sprite(frame, {0, 0, 0}, 20, 20, HALF_ORANGE)
                                         : add_model(frame, {0, 0, 0}, {{20, 0, 0}, {0, 20, 0}}, 0, HALF_ORANGE);
        material->blend = (mote_blend)blend;
        material->intensity = bright ? 3 : 1;
        const double *result = results[bright][blend];
        assert_pixel(draw_over(frame, grey), 32, 32, result[0], result[1], result[2], 255);
        assert_pixel(draw_over(frame, grey), 42, 32, 51, 51, 51, 255);
        const double alphas[] = {128, 0, 0, 0, 255};
        assert_near(pixel_at(draw_over(frame, clear_premultiplied), 32, 32)[3], alphas[blend], 0);
    }
}

TEST(the_picture_saturates_after_each_blend) {
    test_frame *frame = flat_frame();
    for (int i = 0; i < 3; i++) add_sprite(frame, {0, 0, 0}, 20, 20, WHITE)->blend = MOTE_BLEND_ADD;
    add_sprite(frame, {0, 0, 0}, 20, 20, {0, 0, 0, 32768});
    assert_pixel(draw(frame), 32, 32, 127.5, 127.5, 127.5, 255);
}

TEST(faint_layers_add_up_without_rounding) {
    static mote_sprite layers[1000];
    for (int i = 0; i < 1000; i++) layers[i] = (mote_sprite){{0, 0, 0}, 6, 6, {32, 0, 0, 32}};
    test_frame *frame = flat_frame();
    add_batch(frame, MOTE_BATCH_SPRITES, layers, 1000)->blend = MOTE_BLEND_ADD;
    assert_pixel(draw(frame), 32, 32, 124.5, 0, 0, 255);
}

TEST(the_gradient_runs_from_the_top_edge_to_the_bottom) {
    mote_raster_scene sky = {.background = {{1, 0, 0}, {0, 0, 1}}};
    const mote_image *picture = draw_sized(&flat_frame()->frame, sky, 131, 70);
    for (int y = 0; y < 70; y++) assert_pixel(picture, 130, y, 255 * (69.5 - y) / 70, 0, 255 * (y + 0.5) / 70, 255);
}

TEST(straight_alpha_keeps_added_light_visible) {
    test_frame *frame = flat_frame();
    mote_material *material = add_sprite(frame, {0, 0, 0}, 20, 20, HALF_ORANGE);
    assert_pixel(draw_over(frame, clear), 32, 32, 255, 128, 0, 128);
    assert_pixel(draw_over(frame, clear), 2, 2, 0, 0, 0, 0);
    material->blend = MOTE_BLEND_ADD;
    assert_pixel(draw_over(frame, clear), 32, 32, 255, 128, 0, 128);
    assert_pixel(draw_over(frame, clear_premultiplied), 32, 32, 128, 64, 0, 0);
}

TEST(a_frame_can_be_drawn_over_the_image) {
    for (int premultiplied = 0; premultiplied < 2; premultiplied++) {
        test_frame *frame = flat_frame();
        add_sprite(frame, {0, 0, 0}, 40, 40, {0, 0, 32768, 32768});
        draw_over(frame, premultiplied ? clear_premultiplied : clear);
        add_sprite(flat_frame(), {0, 0, 0}, 20, 20, {32768, 0, 0, 32768});
        const mote_image *picture =
            draw_over(frame, (mote_raster_scene){MOTE_BACKDROP_IMAGE, .premultiplied = premultiplied});
        assert_pixel(picture, 15, 15, 0, 0, premultiplied ? 128 : 255, 128);
        assert_pixel(picture, 32, 32, premultiplied ? 128 : 170, 0, premultiplied ? 64 : 85, 191);
    }
}

TEST(opaque_batches_hide_what_is_behind_them) {
    test_frame *frame = perspective_frame();
    mote_material *wall = add_quad(frame, {0, 0, 0}, {40, 0, 40}, {0, 40, 0}, RED);
    wall->blend = MOTE_BLEND_OPAQUE;
    mote_material *veil = add_sprite(frame, {0, 0, 0}, 60, 20, GREEN);
    assert_pixel(draw(frame), 31, 32, 0, 255, 0, 255);
    assert_pixel(draw(frame), 32, 32, 255, 0, 0, 255);
    veil->depth_test = false;
    assert_pixel(draw(frame), 32, 32, 0, 255, 0, 255);
    veil->depth_test = true;
    wall->depth_test = false;
    assert_pixel(draw(frame), 32, 32, 0, 255, 0, 255);
}

TEST(an_opaque_texture_is_cut_out_at_half_alpha) {
    test_frame *frame = flat_frame();
    mote_material *material = add_sprite(frame, {0, 0, 10}, 64, 64, RED);
    material->blend = MOTE_BLEND_OPAQUE;
    material->texture = spot_texture(false);
    add_sprite(frame, {0, 0, 0}, 64, 64, GREEN);
    assert_pixel(draw(frame), 45, 32, 255, 0, 0, 255);
    assert_pixel(draw(frame), 48, 32, 0, 255, 0, 255);
}

TEST(the_scenes_depth_hides_and_softens) {
    static float depth[200 * 100];
    for (int i = 0; i < 200 * 100; i++) depth[i] = i / 200 < 80 ? (float)(i % 200) : INFINITY;
    mote_raster_scene scene = {.depth = depth};
    test_frame *frame = flat_frame();
    mote_material *material = add_sprite(frame, {0, 0, 0}, 64, 64, WHITE);
    assert_pixel(draw_sized(&frame->frame, scene, 200, 100), 99, 70, 0, 0, 0, 255);
    assert_pixel(draw_sized(&frame->frame, scene, 200, 100), 100, 70, 255, 255, 255, 255);
    material->softness = 80;
    const mote_image *picture = draw_sized(&frame->frame, scene, 200, 100);
    assert_pixel(picture, 160, 70, 191, 191, 191, 255);
    assert_pixel(picture, 190, 70, 255, 255, 255, 255);
    assert_pixel(picture, 5, 90, 255, 255, 255, 255);
    material->depth_test = false;
    assert_pixel(draw_sized(&frame->frame, scene, 200, 100), 99, 70, 255, 255, 255, 255);
}

TEST(opaque_batches_soften_what_is_just_in_front) {
    test_frame *frame = perspective_frame();
    add_sprite(frame, {16, 0, 0}, 32, 64, GREEN)->blend = MOTE_BLEND_OPAQUE;
    add_sprite(frame, {0, 0, 1}, 40, 40, RED)->softness = 4;
    assert_pixel(draw(frame), 40, 32, 64, 191, 0, 255);
    assert_pixel(draw(frame), 20, 32, 255, 0, 0, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blends_follow_their_formulas),
        cmocka_unit_test(the_picture_saturates_after_each_blend),
        cmocka_unit_test(faint_layers_add_up_without_rounding),
        cmocka_unit_test(the_gradient_runs_from_the_top_edge_to_the_bottom),
        cmocka_unit_test(straight_alpha_keeps_added_light_visible),
        cmocka_unit_test(a_frame_can_be_drawn_over_the_image),
        cmocka_unit_test(opaque_batches_hide_what_is_behind_them),
        cmocka_unit_test(an_opaque_texture_is_cut_out_at_half_alpha),
        cmocka_unit_test(the_scenes_depth_hides_and_softens),
        cmocka_unit_test(opaque_batches_soften_what_is_just_in_front),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
