/* The preview's light, fog, finish and scene: how they are read, and what the player does with them. */
#include "mote/preview.h"
#include "support/test.h"

#include <stdio.h>

static mote_error error;

static mote_effect *parse(const char *preview, const char *emitters, mote_pass pass) {
    char text[2048];
    snprintf(text, sizeof text, "{mote: 1, preview: {%s}, emitters: [%s]}", preview, emitters);
    return mote_effect_parse(text, &(mote_effect_options){.pass = pass}, &error);
}

static mote_effect *make(const char *preview) {
    mote_effect *effect = parse(preview, "{emit: {rate: 1}}", MOTE_PASS_COLOR);
    if (!effect) fail_with("%s", error.message);
    return effect;
}

#define assert_three(found, ...)                                                                                       \
    for (int each = 0; each < 3; each++) assert_near((found)[each], ((double[]){__VA_ARGS__})[each], 1e-4)

TEST(the_player_gives_its_world_the_light_in_linear_terms) {
    mote_effect *effect =
        make("light: {ambient: '#800000', sun: {direction: [0, 3, 4], color: '#00ff80', intensity: 2},"
             " points: [{position: [1, 2, 3], range: 4, intensity: 5}]},"
             "fog: {color: '#008000', near: 2, far: 9}");
    mote_world *world = mote_world_create(NULL, NULL);
    mote_player *player = mote_player_create(world, effect, NULL, NULL);
    const mote_lighting *lighting = mote_world_draw(world, NULL)->lighting;
    assert_three(lighting->ambient, 0.21586, 0, 0);
    assert_three(lighting->sun_direction, 0, 0.6, 0.8);
    assert_three(lighting->sun_color, 0, 2, 0.43172);
    assert_int_equal(lighting->point_count, 1);
    assert_three(lighting->points[0].position, 1, 2, 3);
    assert_three(lighting->points[0].color, 5, 5, 5);
    assert_near(lighting->points[0].range, 4, 0);
    assert_three(lighting->fog.color, 0, 128 / 255.0, 0);
    assert_true(lighting->fog.near_depth == 2 && lighting->fog.far_depth == 9 && lighting->fog.density == 0);
    mote_player_destroy(player);
    mote_world_destroy(world);
    mote_effect_release(effect);
}

TEST(the_light_is_given_in_the_worlds_axes_and_from_its_origin) {
    mote_effect *effect = make("light: {sun: {direction: [0, 3, 4]}, points: [{position: [1, 2, 3]}]}");
    mote_world *world = mote_world_create(&(mote_world_options){.axes = MOTE_AXES_Z_UP}, NULL);
    mote_world_set_origin(world, (double[]){0, 0, 10});
    mote_player *player = mote_player_create(world, effect, NULL, NULL);
    const mote_lighting *lighting = mote_world_draw(world, NULL)->lighting;
    assert_three(lighting->sun_direction, 0, -0.8, 0.6);
    assert_three(lighting->points[0].position, 1, -3, -8);

    mote_effect *unlit = make("");
    assert_int_equal(mote_player_reload(player, unlit, NULL), MOTE_OK);
    const mote_lighting daylight = mote_daylight(MOTE_AXES_Z_UP);
    lighting = mote_world_draw(world, NULL)->lighting;
    for (int axis = 0; axis < 3; axis++) assert_near(lighting->sun_direction[axis], daylight.sun_direction[axis], 0.01);
    mote_player_destroy(player);
    mote_world_destroy(world);
    mote_effect_release(effect);
    mote_effect_release(unlit);
}

TEST(the_scene_is_drawn_and_hit_until_another_player_takes_the_world) {
    static const char drop[] = "{name: 'drop', emit: {bursts: [{time: 0, count: 1}]},"
                               "init: [{type: 'formula', code: 'position = [0, 2, 0]; velocity = [0, -10, 0];'}],"
                               "update: [{type: 'collide', shape: {type: 'host'}, bounce: 0, friction: 1}]}";
    for (mote_axes axes = MOTE_AXES_Y_UP; axes <= MOTE_AXES_Z_UP; axes++) {
        mote_world *world = mote_world_create(&(mote_world_options){.axes = axes}, NULL);
        mote_world_set_origin(world, (double[]){7, 0, 0});
        for (int has_scene = 1; has_scene >= 0; has_scene--) {
            mote_effect *effect = parse(has_scene ? "scene: 'builtin:hemisphere'" : "", drop, MOTE_PASS_COLOR);
            mote_player *player = mote_player_create(world, effect, NULL, NULL);
            while (mote_player_time(player) != 1) assert_int_equal(mote_player_step_toward(player, 1, NULL), MOTE_OK);
            const mote_frame *frame = mote_world_draw(world, NULL);
            assert_int_equal(frame->batch_count, 1 + has_scene);
            const mote_sprite *sprite = (const void *)((const char *)frame->records + frame->batches[has_scene].offset);
            assert_near(sprite->position[axes == MOTE_AXES_Z_UP ? 2 : 1], has_scene ? 0.5 : -8, 1e-3);
            if (has_scene) {
                assert_int_equal(frame->batches->material->blend, MOTE_BLEND_OPAQUE);
                assert_three(((const mote_model *)frame->records)->position, -7, 0, 0);
                assert_three(((const mote_model *)frame->records)->axes[1], 0, axes == MOTE_AXES_Y_UP,
                             axes == MOTE_AXES_Z_UP);
            }
            mote_world_clear(world);
            mote_player_destroy(player);
            mote_effect_release(effect);
        }
        mote_world_destroy(world);
    }
}

TEST(fog_alone_keeps_daylight_and_a_light_has_only_the_sun_that_it_names) {
    mote_lighting daylight = mote_daylight(MOTE_AXES_Y_UP);
    mote_effect *foggy = make("fog: {density: 0.5}"), *night = make("light: {points: [{}]}");
    assert_memory_equal(mote_effect_preview(foggy)->lighting->sun_color, daylight.sun_color, sizeof daylight.sun_color);
    assert_memory_equal(mote_effect_preview(night)->lighting->ambient, daylight.ambient, sizeof daylight.ambient);
    assert_three(mote_effect_preview(night)->lighting->sun_color, 0, 0, 0);
    mote_effect_release(foggy);
    mote_effect_release(night);
}

TEST(any_key_of_the_finish_implies_linear_light) {
    static const struct {
        const char *preview;
        mote_finish finish;
    } cases[] = {
        {"linear: true", {1}},
        {"exposure: 0.5", {0.5F}},
        {"tone_map: 'neutral'", {1, MOTE_TONE_MAP_NEUTRAL}},
        {"bloom: {threshold: 0}", {1, .bloom = {0.5F, 0.1F, 0}}},
    };
    for (int i = 0; i < 4; i++) {
        mote_effect *effect = make(cases[i].preview);
        assert_memory_equal(mote_effect_preview(effect)->finish, &cases[i].finish, sizeof(mote_finish));
        mote_effect_release(effect);
    }
    mote_effect *plain = make("linear: false"), *data = parse("bloom: {}, fog: {far: 3}", "{}", MOTE_PASS_DEPTH);
    assert_null(mote_effect_preview(plain)->finish);
    assert_null(mote_effect_preview(data)->finish);
    assert_true(mote_effect_preview(data)->lighting->fog.far_depth == 0);
    mote_effect_release(plain);
    mote_effect_release(data);
}

TEST(mistakes_are_named) {
    static const char *const cases[][2] = {
        {"fog: {color: '#fff'}", "density"},
        {"fog: {far: 3, density: 1}", "either"},
        {"fog: {near: 3, far: 3}", "beyond"},
        {"light: {points: [{}, {}, {}, {}, {}, {}, {}, {}, {}]}", "8"},
        {"light: {sun: {colour: '#fff'}}", "color"},
        {"light: {sun: 3}", "sun"},
        {"tone_map: 'filmic'", "agx"},
        {"bloom: {radius: 40}", "radius"},
        {"exposure: 0", "exposure"},
        {"scene: 'builtin:cub'", "cube"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(parse(cases[i][0], "{}", MOTE_PASS_COLOR));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_gives_its_world_the_light_in_linear_terms),
        cmocka_unit_test(the_light_is_given_in_the_worlds_axes_and_from_its_origin),
        cmocka_unit_test(the_scene_is_drawn_and_hit_until_another_player_takes_the_world),
        cmocka_unit_test(fog_alone_keeps_daylight_and_a_light_has_only_the_sun_that_it_names),
        cmocka_unit_test(any_key_of_the_finish_implies_linear_light),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
