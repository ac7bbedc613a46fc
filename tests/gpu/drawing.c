/* The records that the GPU writes, their order among the CPU's, and the picture that OpenGL draws of them. */
#include "twins.h"

#define MOVERS(draws)                                                                                                        \
    "{emit: {rate: 150}, init: [{type: 'life', value: {min: 0.2, max: 0.7}}, {type: 'size', value: {min: 0.2, max: 0.6}},"   \
    "  {type: 'velocity', value: {min: -4, max: 4}}, {type: 'color', value: {min: '#000', max: '#fff'}},"                    \
    "  {type: 'opacity', value: 0.8}, {type: 'spin', value: 300}, {type: 'tumble', value: [90, 200, 0]}],"                   \
    " update: [{type: 'vortex', strength: 9}, {type: 'bounds', size: 3}, {type: 'turn', value: '200 * age'}], draw: [" draws \
    "]}"

#define EVERY_KIND                                                                                                           \
    "{}, {facing: 'velocity'}, {type: 'point', size: 9}, {type: 'line'}, {type: 'mesh', mesh: 'builtin:sphere', size: 0.5}," \
    "{type: 'trail', length: 0.2}, {type: 'ribbon', width: 0.1}, {type: 'light', range: 2},"                                 \
    "{maps: {noise: 'builtin:noise'}, shade: [{type: 'erode', map: 'noise', threshold: 'progress'}]}"

static const mote_camera camera = {.position = {2, 3, 8}};

TEST(every_kind_of_record_is_the_same_in_either_axes) {
    play_twins(MOVERS(EVERY_KIND));
    compare_after(0.8, 30);
    twins.world_options.axes = MOTE_AXES_Z_UP;
    mote_controls controls = mote_default_controls();
    controls.tint[1] = controls.opacity = 0.5F;
    twins.play_options.controls = &controls;
    play_twins(MOVERS("{}, {facing: 'free'}, {type: 'trail', length: 0.2}"));
    compare_after(0.8, 30);
}

TEST(strips_may_taper_tile_and_be_blades) {
    play_twins(MOVERS(
        "{type: 'trail', length: 0.3, width: '1 - along', tile: 0.5}, {type: 'trail', length: 0.15, facing: 'free'},"
        "{type: 'ribbon', opacity: 'along', tile: 2}, {type: 'ribbon', facing: 'free', tile: 1}"));
    run_twins(0.4, 30);
    ON_BOTH(mote_teleport, &(mote_transform){{0.5, 0, 0}});
    compare_after(0.3, 30);
    EACH_SIDE(side) mote_world_set_origin(twins.worlds[side], (double[]){3, 1, 0});
    compare_after(0.1, 30);
}

TEST(each_parent_has_a_ribbon_of_its_own) {
    play_twins(
        "{name: 'a', emit: {rate: 20}, init: [{type: 'life', value: 0.5}, {type: 'velocity', value: {min: -4, max: 4}}]},"
        "{emit: {events: [{on: 'alive', of: 'a', rate: 40}]}, init: [{type: 'life', value: 0.3}], draw: {type: 'ribbon'}}");
    compare_after(0.8, 30);
}

TEST(sorted_records_take_their_places_round_their_instance) {
    static const char *const effects[] = {
        MOVERS("{blend: 'add'}, {sort: 'depth'}"),
        MOVERS("{}, {type: 'trail', length: 0.1, sort: 'depth'}"),
        MOVERS("{type: 'ribbon', sort: 'depth'}"),
        MOVERS("{sort: 'depth', blend: 'add'}") "," MOVERS("{sort: 'depth', facing: 'velocity'}"),
    };
    for (size_t i = 0; i < sizeof effects / sizeof *effects; i++) {
        play_twins(effects[i]);
        run_twins(0.6, 30);
        assert_true(compare_frames(&camera) > 100);
    }
}

TEST(several_materials_are_sorted_together_to_within_a_band) {
    twins.is_banded = true;
    play_twins(
        MOVERS("{sort: 'depth', blend: 'multiply'}") "," MOVERS("{sort: 'depth'}, {sort: 'depth', type: 'line'}"));
    run_twins(0.6, 30);
    assert_true(compare_frames(&camera) > 150);
    assert_true(measure_disorder(mote_world_draw(twins.worlds[ON_GPU], &camera)) <= 1.001 / 32);
}

/* Their particles overlap, so those of the sorted ones are merged, and are cut by the others. */
static void play_crowd(void) {
    start_twins();
    mote_effect *sorted = compile_or_fail("{mote: 1, emitters: [" MOVERS("{sort: 'depth'}") "]}");
    mote_effect *plain = compile_or_fail(
        "{mote: 1, emitters: [" MOVERS("{blend: 'add'}, {type: 'mesh', mesh: 'builtin:sphere'}, {type: 'trail'}") "]}");
    for (int i = 0; i < 6; i++) {
        mote_play_options options = {.position = {0, 0, (i * 5 % 6) * 0.4}, .layer = i == 5};
        EACH_SIDE(side) {
            options.simulate = side == ON_GPU && i != 1 && i != 3 ? MOTE_SIMULATE_GPU : MOTE_SIMULATE_CPU;
            assert_true(mote_play(twins.worlds[side], i == 0 || i == 2 ? sorted : plain, &options));
        }
    }
    mote_effect_release(sorted), mote_effect_release(plain);
    run_twins(0.4, 30);
}

TEST(instances_on_both_processors_draw_in_one_order) {
    twins.world_options.separate_blends = true;
    play_crowd();
    assert_true(compare_frames(&camera) > 500);
}

TEST(opengl_draws_the_same_picture_from_the_gpus_buffers) {
    enum { WIDTH = 96, HEIGHT = 54, BYTES = WIDTH * HEIGHT * 4 };
    static uint8_t pixels[SIDES][BYTES];
    twins.is_late = true;
    play_crowd();
    EACH_SIDE(side) {
        const mote_frame *frame = mote_world_draw(twins.worlds[side], &camera);
        assert_int_equal(offscreen_draw(twins.renderer, frame, &(mote_image){WIDTH, HEIGHT, pixels[side]},
                                        &(mote_raster_scene){0}, NULL),
                         MOTE_OK);
    }
    int lit = 0;
    for (int i = 0; i < BYTES; i++) {
        assert_near(pixels[ON_GPU][i], pixels[ON_CPU][i], 2);
        lit += i % 4 < 3 && pixels[ON_CPU][i] > 32;
    }
    assert_true(lit > BYTES / 20);
}

TEST(every_light_comes_back) {
    play_twins("{emit: {bursts: [{time: 0, count: 5000}]}, draw: {type: 'light', range: 2}}");
    assert_int_equal(mote_world_draw(twins.worlds[ON_GPU], NULL)->light_count, 5000);
}

TEST(too_many_records_to_sort_fail_the_frame) {
    twins.largest_buffer = 1 << 20;
    play_twins("{emit: {bursts: [{time: 0, count: 40000}]}, draw: {sort: 'depth'}}");
    assert_null(mote_world_draw(twins.worlds[ON_GPU], NULL));
    assert_contains(mote_world_error(twins.worlds[ON_GPU])->message, "too many records");
}

int main(int count, char **words) {
    if (count > 1) cmocka_set_test_filter(words[1]);
    const struct CMUnitTest tests[] = {
        CASE(every_kind_of_record_is_the_same_in_either_axes),
        CASE(strips_may_taper_tile_and_be_blades),
        CASE(each_parent_has_a_ribbon_of_its_own),
        CASE(sorted_records_take_their_places_round_their_instance),
        CASE(several_materials_are_sorted_together_to_within_a_band),
        CASE(instances_on_both_processors_draw_in_one_order),
        CASE(opengl_draws_the_same_picture_from_the_gpus_buffers),
        CASE(every_light_comes_back),
        CASE(too_many_records_to_sort_fail_the_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
