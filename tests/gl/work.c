/* What the renderer spares the GPU: uploads, draw calls, and compiling in a frame. */
#include "fixture.h"

TEST(the_cache_forgets_what_was_drawn_longest_ago) {
    enum { BYTES = 256 * 256 * 4 };
    static uint8_t pixels[BYTES];
    mote_gl *renderer = create((mote_gl_options){.cache_bytes = (size_t)3 * BYTES}); /* two, with their mipmaps */
    static const int ids_and_uploads[][2] = {{7, 1}, {3, 2}, {7, 2}, {5, 3}, {7, 3}, {5, 3}, {3, 4}};
    for (int i = 0; i < 7; i++) {
        int id = ids_and_uploads[i][0];
        memset(pixels, 255, sizeof pixels);
        for (int at = 0; at < BYTES; at += 4) pixels[at] = (uint8_t)(10 * id);
        mote_texture texture = {id, {256, 256, pixels}, 1, 1};
        test_frame *drawn = square();
        drawn->materials->texture = &texture;
        draw(renderer, drawn, whole);
        assert_int_equal(red_at(32, 32), 10 * id);
        assert_int_equal(calls.uploads, ids_and_uploads[i][1]);
    }
    mote_gl_destroy(renderer);

    renderer = create((mote_gl_options){.cache_bytes = 1});
    for (int i = 0; i < 3; i++) draw(renderer, square(), whole);
    assert_int_equal(calls.uploads, 1);
    mote_gl_destroy(renderer);
}

TEST(instances_share_one_draw_call) {
    mote_effect *effect = mote_effect_parse("{mote: 1, emitters: [{emit: {bursts: [{time: 0, count: 50}]},"
                                            " init: [{type: 'size', value: 2}], draw: {texture: 'builtin:square'}}]}",
                                            NULL, NULL);
    mote_world *world = mote_world_create(NULL, NULL);
    mote_camera camera = {.position = {0, 0, 10}, .height = SIDE, .aspect = 1};
    mote_gl *renderer = create((mote_gl_options){0});
    assert_int_equal(mote_gl_draw_world(renderer, world, &camera, &whole, NULL), MOTE_OK);
    assert_int_equal(calls.draws, 0);

    for (int i = 0; i < 8; i++) mote_play(world, effect, &(mote_play_options){.position = {4.0 * i}});
    assert_int_equal(mote_gl_draw_world(renderer, world, &camera, &whole, NULL), MOTE_OK);
    assert_int_equal(calls.draws, 1);
    for (int x = 0; x < 32; x++) assert_int_equal(red_at(32 + x, 32), x % 4 == 0 || (x % 4 == 3 && x < 28) ? 255 : 0);

    mote_error error;
    camera.fov = NAN;
    assert_int_equal(mote_gl_draw_world(renderer, world, &camera, &whole, &error), MOTE_ERROR_ARGUMENT);
    assert_string_equal(error.message, mote_world_error(world)->message);
    mote_gl_destroy(renderer);
    mote_world_destroy(world);
    mote_effect_release(effect);
}

TEST(a_prepared_effect_compiles_and_uploads_nothing_in_a_frame) {
    mote_effect *effect = mote_effect_parse(
        "{mote: 1, emitters: [{emit: {bursts: [{time: 0, count: 1}]}, draw: [{texture: 'builtin:disc'}, {blend: 'add'},"
        " {type: 'mesh', shade: [{type: 'erode', map: 'builtin:noise'}, {type: 'light'}]}]},"
        " {emit: {bursts: [{time: 0, count: 1}]}, draw: [{texture: 'builtin:ring'}, {blend: 'add'}]}]}",
        NULL, NULL);
    mote_gl *renderer = create((mote_gl_options){0});
    assert_int_equal(mote_gl_prepare(renderer, effect, NULL), MOTE_OK);
    assert_true(calls.compiles > 0 && calls.uploads > 0);
    calls = (struct call_counts){0};

    /* More and more lights take each variant of the shader, and a crowd takes the joint material. */
    mote_world *world = mote_world_create(NULL, NULL);
    mote_lighting lighting = mote_daylight(MOTE_AXES_Y_UP);
    for (; lighting.point_count < MOTE_MAX_POINT_LIGHTS; lighting.point_count++) {
        mote_play(world, effect, &(mote_play_options){.position = {0, 0, -lighting.point_count}});
        assert_int_equal(mote_world_set_lighting(world, &lighting), MOTE_OK);
        assert_int_equal(mote_gl_draw_world(renderer, world, NULL, &whole, NULL), MOTE_OK);
        lighting.points[lighting.point_count] = (mote_point_light){.range = 5, .color = {1, 1, 1}};
        lighting.fog.density = 0.01F;
    }
    assert_int_equal(mote_world_draw(world, NULL)->batches[0].kind, MOTE_BATCH_QUADS);
    assert_true(calls.draws > MOTE_MAX_POINT_LIGHTS);
    assert_int_equal(calls.compiles + calls.uploads, 0);
    mote_gl_destroy(renderer);
    mote_world_destroy(world);
    mote_effect_release(effect);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cache_forgets_what_was_drawn_longest_ago),
        cmocka_unit_test(instances_share_one_draw_call),
        cmocka_unit_test(a_prepared_effect_compiles_and_uploads_nothing_in_a_frame),
    };
    return RUN_WITH_BOTH(tests);
}
