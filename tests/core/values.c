/* The forms of a value, and what random draws depend on. */
#include "scene.h"

#include <stdio.h>

TEST(ranges_are_uniform_and_their_axes_independent) {
    born("{type: 'velocity', value: {base: [1, 2, 3], spread: [2, 4, 0]}}, {type: 'life', value: {min: 2, max: 5}},"
         "{type: 'rotation', value: {min: 0, max: 90}}");
    assert_uniform(p->velocity[0], 0, 2);
    assert_uniform(p->velocity[1], 0, 4);
    assert_uniform(p->velocity[2], 3, 3);
    assert_uniform(p->life, 2, 5);
    assert_mean(p->velocity[0] > 1 && p->velocity[1] > 2 && p->life > 3.5, 1.0 / 8, 0.012);
    assert_mean(p->rotation[0] > 45 && p->rotation[1] > 45, 0.25, 0.015);
}

TEST(one_draw_serves_a_size_or_a_colour) {
    born("{type: 'size', value: {min: 1, max: 2}}, {type: 'color', value: {min: 0, max: 1}}");
    assert_all(p->size[0] == p->size[1] && p->size[0] == p->size[2] && p->color[0] == p->color[2]);
    born("{type: 'size', value: {base: [5, 10], spread: [2, 5]}}");
    assert_all(p->size[2] == p->size[0]);
    assert_uniform(p->size[1], 7.5, 12.5);
    assert_mean(p->size[0] > 5 && p->size[1] > 10, 0.25, 0.015);
}

TEST(between_choose_and_peaked) {
    born(
        "{type: 'velocity', value: {between: [[0, 0, 0], [1, 2, -3]]}}, {type: 'frame', value: {choose: [1, 2, 3, 4, 5, 60]}},"
        "{type: 'color', value: {choose: ['#f00', '#00f']}}, {type: 'angle', value: {min: -1, max: 1, distribution: 'peaked'}}");
    assert_uniform(p->velocity[0], 0, 1);
    assert_all(fabsf(p->velocity[1] - 2 * p->velocity[0]) < 1e-6 && p->color[0] + p->color[2] == 1 && p->color[1] == 0);
    assert_all(p->frame == floorf(p->frame));
    assert_mean(p->frame == 60, 1.0 / 6, 0.013);
    assert_mean(p->color[0], 0.5, 0.018);
    assert_mean(p->angle * p->angle, 0.3727 * 0.3727, 0.006);
}

static double curve_at(double age, const char *keys, const char *ease) {
    return one_after(age, 10, text("update: [{type: 'turn', value: {keys: %s, over: 'age', ease: '%s'}}]", keys, ease))
        .angle;
}

TEST(curves_interpolate_jump_and_hold_their_ends) {
    /* As ramps, as a search, and spelt out because a key is random. */
    static const char *const curves[] = {
        "[[1, 4], [3, 8], [3, 20], [4, 10]]",
        "[[1, 4], [3, 8], [3, 20], [4, 10], [9, 10], [10, 1e9]]",
        "[[1, 4], [3, 8], [3, 20], [4, 10], [9, 10], [10, {min: 0, max: 1}]]",
    };
    for (int i = 0; i < LENGTH(curves); i++) {
        assert_near(curve_at(0.5, curves[i], "linear"), 4, 0);
        assert_near(curve_at(1.5, curves[i], "linear"), 5, 1e-5);
        assert_near(curve_at(1.5, curves[i], "smooth"), 4.625, 1e-5);
        assert_near(curve_at(2.9, curves[i], "step"), 4, 0);
        assert_near(curve_at(3, curves[i], "linear"), 20, 1e-5);
        assert_near(curve_at(3.5, curves[i], "step"), 20, 0);
        assert_near(curve_at(8, curves[i], "linear"), 10, 1e-5);
    }
}

TEST(cubic_curves_follow_their_slopes) {
    /* Added up, searched because a key is huge, and added up with a key that varies. */
    static const char *const ends[] = {"", ", [9, 10], [10, 1e9]", ", [9, 10], [10, {min: 0, max: 1}]"};
    for (int i = 0; i < LENGTH(ends); i++) {
        char keys[200];
        (void)snprintf(keys, sizeof keys, "[[1, 4, 99, 6], [3, 8, -2, 99], [3, 20, 99, 0], [4, 10, 0, 0]%s]", ends[i]);
        assert_near(curve_at(0.5, keys, "cubic"), 4, 0);
        assert_near(curve_at(1.5, keys, "cubic"), 6.5, 1e-5);
        assert_near(curve_at(2, keys, "cubic"), 8, 1e-5);
        assert_near(curve_at(3, keys, "cubic"), 20, 1e-5);
        assert_near(curve_at(3.25, keys, "cubic"), 18.4375, 1e-5);
        assert_near(curve_at(8, keys, "cubic"), 10, 1e-5);
    }
    assert_near(curve_at(0.5, "[[0, 1, 0, 4], [1, 1, -4, 0]]", "cubic"), 2, 1e-6);
    assert_near(curve_at(0.5, "[[0, 7]]", "cubic"), 7, 0);
    assert_contains(emitter_refusal("update: [{type: 'turn', value: {keys: [[0, 1, 0, 0]]}}]"), "need ease: \"cubic\"");
    assert_contains(emitter_refusal("update: [{type: 'turn', value: {keys: [[0, 1, 0]], ease: 'cubic'}}]"),
                    "the slopes in and out");
}

TEST(keys_without_slopes_keep_a_line_and_never_overshoot) {
    for (int count = 3; count <= 40; count += 37) {
        char line[1000] = "", stairs[1000] = "";
        for (int i = 0, at = 0, other = 0; i < count; i++) {
            double time = (double)i * i / ((count - 1) * (count - 1));
            at += snprintf(line + at, sizeof line - (size_t)at, "[%g, %g],", time, 3 - 2 * time);
            other +=
                snprintf(stairs + other, sizeof stairs - (size_t)other, "[%g, [%d, %d, 0]],", time, (i + 1) / 2, i % 2);
        }
        born(text("{type: 'angle', value: {keys: [%s], ease: 'cubic', over: 'id / 20000'}},"
                  "{type: 'velocity', value: {keys: [%s], ease: 'cubic', over: 'id / 20000'}}",
                  line, stairs));
        assert_all(fabs(p->angle - (3 - 2 * p->id / 20000.0)) < 1e-4);
        assert_all(p->id == 0 || p->velocity[0] >= p[-1].velocity[0] - 1e-5);
        assert_all(p->velocity[1] > -1e-5 && p->velocity[1] < 1 + 1e-5 && p->velocity[2] == 0);
        assert_near(scene.particles[19999].velocity[0], floor(count / 2.0), 0.01);
    }
}

TEST(a_brief_cubic_force_gives_the_same_push_at_any_frame_rate) {
    EACH_FRAME_RATE(fps) {
        particle p = one_after(0.5, fps,
                               "update: [{type: 'accelerate', value: {over: 'age', ease: 'cubic',"
                               "keys: [[0.01, 0, 0, 6e4], [0.03, 0, 0, 0]]}}]");
        assert_near(p.velocity[0], 2, 1e-4);
    }
}

TEST(the_alpha_of_a_colour_multiplies_the_opacity) {
    born("{type: 'opacity', value: 0.5}, {type: 'color', value: {choose: ['#f003', '#0000ff99', [0, 1, 0]]}}");
    assert_all(fabs(p->opacity - (0.1 * p->color[0] + 0.5 * p->color[1] + 0.3 * p->color[2])) < 1e-6);
    born("{type: 'color', value: {between: ['#0000', '#f00']}}");
    assert_all(p->opacity == p->color[0]);
    born("{type: 'color', value: {min: '#0000', max: '#ffff'}}");
    assert_mean(p->opacity > 0.5 && p->color[0] > 0.5, 0.25, 0.015);
    born("{type: 'color', value: {base: '#8883', spread: '#444'}}");
    assert_all(p->opacity == 0.2F);
    particle p = one_after(
        0.25, 60, "update: [{type: 'tint', model: 'hsl', value: {over: 'age', keys: [[0, '#f00'], [1, '#f000']]}}]");
    assert_near(p.opacity, 0.75, 1e-6);
    assert_vector(p.color, 1, 0, 0, 1e-6);
    assert_contains(emitter_refusal("variables: {own: '#ff000080'}"), "has no alpha, so write \"#ff0000\"");
    assert_contains(refusal("{mote: 1, parameters: {own: '#f008'}, emitters: [{}]}"), "has no alpha");
    assert_near(one_after(0, 60, "variables: {own: '#ff0000ff'}, init: [{type: 'angle', value: 'own.r'}]").angle, 1, 0);
}

TEST(a_curve_goes_over_progress_in_update_and_cycle_time_in_init) {
    particle faded =
        one_after(2, 60, "init: [{type: 'life', value: 8}], update: [{type: 'fade', value: {keys: [[0, 1], [1, 0]]}}]");
    assert_near(faded.opacity, 0.75, 1e-6);
    after(
        2.5, 10,
        "emit: {rate: 100, delay: 0.5, duration: 1, loop: true}, init: [{type: 'size', value: {keys: [[0, 0], [1, 100]]}}]");
    assert_all(fabs(p->size[0] - (p->id % 100 + 0.5)) < 1e-3);
}

TEST(colours_are_read_in_either_model) {
    assert_vector(one_after(0, 60, "init: [{type: 'color', value: '#f80'}]").color, 1, 8.0 / 15, 0, 1e-6);
    assert_vector(one_after(0, 60, "init: [{type: 'color', value: [1.66, 1, 0.9], model: 'hsl'}]").color, 0.8, 0.808, 1,
                  1e-4);
    assert_vector(one_after(0, 60, "init: [{type: 'color', value: '#3366cc', model: 'hsl'}]").color, 0.2, 0.4, 0.8,
                  1e-5);
    particle p = one_after(
        2, 60, "update: [{type: 'tint', model: 'hsl', value: {keys: [[0, '#f00'], [4, '#00f']], over: 'age'}}]");
    assert_vector(p.color, 0, 1, 0, 1e-5);
}

TEST(a_colour_parameter_is_a_colour_in_either_model) {
    play(
        "{mote: 1, parameters: {c: '#c63'}, emitters: [{emit: {bursts: [{count: 1}]}, init: [{type: 'color', value: 'c', model: 'hsl'}]}]}");
    look(NULL);
    assert_vector(scene.particles->color, 0.8, 0.4, 0.2, 1e-5);
}

TEST(what_is_drawn_is_clamped_to_the_range) {
    born(
        "{type: 'size', value: {base: 0, spread: 2}}, {type: 'opacity', value: '3 * random(1)'}, {type: 'mass', value: '0 * time'}");
    assert_all(p->size[0] >= 0 && p->opacity <= 1 && p->mass > 0);
    assert_mean(p->size[0] == 0, 0.5, 0.018);
}

TEST(looks_combine) {
    particle p = one_after(
        1, 60,
        "init: [{type: 'size', value: 2}, {type: 'angle', value: 5}, {type: 'spin', value: 10},"
        "{type: 'spin_acceleration', value: 4}, {type: 'frame', value: 1}, {type: 'tumble', value: [1, 2, 3]}],"
        "update: [{type: 'scale', value: 3}, {type: 'scale', value: [1, 2, 4]}, {type: 'fade', value: 0.5},"
        "{type: 'fade', value: 0.5}, {type: 'turn', value: 100}, {type: 'animate', value: 2}]");
    assert_vector(p.size, 6, 12, 24, 0);
    assert_vector(((float[]){p.opacity, p.angle, p.frame}), 0.25, 117, 3, 1e-4);
    assert_vector(p.rotation, 1, 2, 3, 1e-5);
    assert_near(one_after(0, 60, "init: [{type: 'radius', value: 3}]").size[1], 6, 0);
}

TEST(a_draw_depends_on_nothing_but_its_coordinates) {
    after(1, 60, text("emit: {rate: 700}, init: [%s{type: 'velocity', value: {min: -1, max: 1}}]", ""));
    particle first = scene.particles[345];
    after(1, 7,
          text("emit: {rate: 700}, init: [%s{type: 'velocity', value: {min: -1, max: 1}}]",
               "{type: 'mass', value: {min: 1, max: 2}},"));
    assert_memory_equal(scene.particles[345].velocity, first.velocity, sizeof first.velocity);
    scene.play_options.seed = 1;
    after(1, 60, "emit: {rate: 700}, init: [{type: 'velocity', value: {min: -1, max: 1}}]");
    assert_memory_not_equal(scene.particles[345].velocity, first.velocity, sizeof first.velocity);
    born("{type: 'velocity', value: [{min: 0, max: 1}, 0, 0]}, {type: 'velocity', value: [{min: -1, max: 0}, 0, 0]}");
    assert_mean(p->velocity[0] * p->velocity[0], 1.0 / 6, 0.008);
}

TEST(parameters_are_live_and_clamped) {
    play(
        "{mote: 1, parameters: {big: {default: 2, min: 1, max: 5}, shade: '#fff'}, emitters: [{emit: {bursts: [{count: 1}]},"
        "update: [{type: 'scale', value: 'BIG'}, {type: 'tint', value: 'shade'}]}]}");
    assert_int_equal(mote_set_number(scene.world, scene.id, "big", 9), MOTE_OK);
    assert_int_equal(mote_set_vector(scene.world, scene.id, "shade", 0.5F, 0.25F, 0), MOTE_OK);
    look(NULL);
    assert_near(scene.particles->size[0], 5, 0);
    assert_vector(scene.particles->color, 0.5, 0.25, 0, 0);
    assert_true(mote_effect_parameter(scene.effect, 1)->is_color);
    assert_int_equal(mote_set_number(scene.world, scene.id, "bug", 1), MOTE_ERROR_ARGUMENT);
    assert_contains(mote_world_error(scene.world)->message, "did you mean \"big\"");
    assert_int_equal(mote_set_number(scene.world, scene.id, "big", NAN), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_set_vector(scene.world, scene.id, "big", 1, 2, 3), MOTE_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(ranges_are_uniform_and_their_axes_independent),
        CASE(one_draw_serves_a_size_or_a_colour),
        CASE(between_choose_and_peaked),
        CASE(curves_interpolate_jump_and_hold_their_ends),
        CASE(cubic_curves_follow_their_slopes),
        CASE(keys_without_slopes_keep_a_line_and_never_overshoot),
        CASE(a_brief_cubic_force_gives_the_same_push_at_any_frame_rate),
        CASE(the_alpha_of_a_colour_multiplies_the_opacity),
        CASE(a_curve_goes_over_progress_in_update_and_cycle_time_in_init),
        CASE(colours_are_read_in_either_model),
        CASE(a_colour_parameter_is_a_colour_in_either_model),
        CASE(what_is_drawn_is_clamped_to_the_range),
        CASE(looks_combine),
        CASE(a_draw_depends_on_nothing_but_its_coordinates),
        CASE(parameters_are_live_and_clamped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
