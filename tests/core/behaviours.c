/* Forces and other motion. */
#include "scene.h"

#define AT(x, y, z) "{type: 'position', zone: {type: 'point', center: [" #x ", " #y ", " #z "]}}"

TEST(constant_forces_and_drag_are_exact) {
    EACH_FRAME_RATE(fps) {
        particle p = one_after(
            1, fps,
            "init: [{type: 'mass', value: 4}], update: [{type: 'accelerate', value: [0, -10, 0]}, {type: 'force', value: [8, 0, 0]}]");
        assert_vector(p.position, 1, -5, 0, 1e-5);
        static const double drags[] = {1e-6, 0.001, 2, 50, 1e6};
        for (int i = 0; i < LENGTH(drags); i++) {
            double k = drags[i], gone = -expm1(-k) / k;
            p = one_after(
                1, fps,
                text("init: [{type: 'velocity', value: [10, 0, 0]}], update: [{type: 'accelerate', value: [0, -10, 0]},"
                     "{type: 'drag', value: %g, wind: [0, 0, 3]}]",
                     k));
            assert_vector(p.position, 10 * gone, -10 * (1 - gone) / k, 3 * (1 - gone), 2e-4);
            assert_vector(p.velocity, 10 * exp(-k), -10 * gone, 3 * gone * k, 2e-4);
        }
    }
}

TEST(a_random_acceleration_keeps_for_life) {
    after(1, 60, "emit: {bursts: [{count: 2000}]}, update: [{type: 'accelerate', value: [0, {min: -10, max: 0}, 0]}]");
    assert_uniform(p->velocity[1], -10, 0);
    assert_all(fabsf(p->position[1] - p->velocity[1] / 2) < 1e-4);
}

TEST(a_changed_force_bends_the_path_from_then_on) {
    play(
        "{mote: 1, parameters: {wind: 2}, emitters: [{emit: {bursts: [{count: 1}]}, update: [{type: 'accelerate', value: ['wind', 0, 0]}]}]}");
    run(1, 60);
    mote_set_number(scene.world, scene.id, "wind", -4);
    run(1, 60);
    look(NULL);
    assert_near(scene.particles->position[0], 1 + 2 - 2, 1e-4);
    assert_near(scene.particles->velocity[0], -2, 1e-4);
}

TEST(gravity_stays_down_and_follows_the_scale) {
    scene.play_options = (mote_play_options){.position = {5, 0, 0}, .rotation = {0, 0, 1, 1}, .scale = 2};
    static const char *const spaces[] = {"world", "local"};
    for (int i = 0; i < 2; i++) {
        particle p = one_after(
            1, 60,
            text(
                "space: '%s', init: [" AT(
                    1, 0,
                    0) ", {type: 'velocity', value: [0, 0, 1]}],"
                       "update: [{type: 'accelerate', value: [0, -10, 0]}, {type: 'accelerate', value: [0, 2, 0], space: 'local'}]",
                spaces[i]));
        assert_vector(p.position, 5 - 2, 2 - 10, 2, 1e-4);
        assert_near(p.size[0], 2, 0);
        p = one_after(9, 60, text("space: '%s', update: [{type: 'drag', value: 5, wind: [3, 0, 0]}]", spaces[i]));
        assert_vector(p.velocity, 3, 0, 0, 1e-4);
    }
}

TEST(an_attractor_holds_an_orbit_and_has_limits) {
    particle p = one_after(
        2 * HALF_TURN, 60,
        "init: [" AT(
            10, 0,
            0) ", {type: 'velocity', value: [0, 10, 0]}], update: [{type: 'attract', strength: 1000, falloff: 2}]");
    assert_vector(p.position, 10, 0, 0, 0.05);
    p = one_after(0.001, 60, "init: [" AT(3, 0, 0) "], update: [{type: 'attract', strength: -1000, falloff: 1.5}]");
    assert_near(p.velocity[0], pow(9.01, -0.75), 1e-5);
    assert_vector(
        one_after(1, 60, "init: [" AT(3, 0, 0) "], update: [{type: 'attract', strength: 9, radius: 2}]").velocity, 0, 0,
        0, 0);
    assert_vector(one_after(1, 60, "update: [{type: 'attract', strength: 9, falloff: 2}]").position, 0, 0, 0, 0);
    assert_int_equal(after(1, 30,
                           "emit: {bursts: [{count: 1}]}, init: [" AT(
                               50, 0, 0) ", {type: 'velocity', value: [-999, 0, 0]}],"
                                         "update: [{type: 'attract', strength: 0, kill_radius: 0.1}]"),
                     0);
}

TEST(a_vortex_pushes_counter_clockwise) {
    assert_vector(one_after(0.001, 60, "init: [" AT(5, 7, 0) "], update: [{type: 'vortex', strength: 1000}]").velocity,
                  0, 0, -1, 1e-4);
}

/* Returns the mean square of the field's divergence over that of one of its terms. */
static double divergence_share(const char *curl) {
    after(
        0.001, 60,
        text(
            "emit: {bursts: [{count: 4000}]}, variables: {site: 'floor(id / 4)', side: 'id - 4 * site'},"
            "init: [{type: 'formula', code: 'position = 20 * fract(site * [0.618, 0.4142, 0.732]) + 0.01 * (side == [1, 2, 3]);'}],"
            "update: [{type: 'turbulence', strength: 1000, octaves: 2, curl: %s}]",
            curl));
    double whole = 0, part = 0;
    for (const particle *q = scene.particles; q < scene.particles + scene.count; q += 4) {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) sum += q[axis + 1].velocity[axis] - q->velocity[axis];
        whole += sum * sum;
        part += pow(q[1].velocity[0] - q->velocity[0], 2);
    }
    assert_mean(length_of(p->velocity), 1, 0.25);
    assert_mean(p->velocity[0] + p->velocity[1] + p->velocity[2], 0, 0.1);
    return whole / part;
}

TEST(curl_turbulence_has_no_divergence) {
    assert_true(divergence_share("true") < 0.01);
    assert_true(divergence_share("false") > 0.5);
}

TEST(a_speed_limit_caps_the_travel_too) {
    particle p =
        one_after(1, 10, "update: [{type: 'accelerate', value: [3e4, 4e4, 0]}, {type: 'limit_speed', value: 5}]");
    assert_vector(p.position, 3, 4, 0, 1e-3);
    assert_vector(p.velocity, 3, 4, 0, 1e-4);
}

TEST(an_orbit_keeps_its_radius_and_adds_no_velocity) {
    EACH_FRAME_RATE(fps) {
        particle p =
            one_after(601, fps, "init: [" AT(3, 1, 0) "], update: [{type: 'orbit', speed: 90, center: [1, 0, 0]}]");
        assert_vector(p.position, 1, 1, -2, 2e-3);
        assert_vector(p.velocity, 0, 0, 0, 0);
    }
}

TEST(gather_draws_in_and_returns) {
    play(
        "{mote: 1, parameters: {pull: 1}, emitters: [{emit: {bursts: [{count: 2}]}, init: [{type: 'formula', code: 'position.x = 2 + 8 * id;'}],"
        "update: [{type: 'gather', amount: 'pull', radius: 6, speed: 1, outside: 0.5, inside: 0.75}]}]}");
    static const double wanted[][2] = {{3, 9}, {4, 8}, {5, 8}, {5, 8}, {4, 9}, {3, 10}, {2, 10}, {2, 10}};
    for (int second = 0; second < LENGTH(wanted); second++) {
        if (second == 4) mote_set_number(scene.world, scene.id, "pull", 0);
        run(1, 60);
        look(NULL);
        for (int i = 0; i < 2; i++) assert_near(scene.particles[i].position[0], wanted[second][i], 1e-4);
    }
}

TEST(seek_arrives_even_when_it_is_stiff) {
    static const char *const springs[] = {"stiffness: 25, damping: 10", "stiffness: 1e9, damping: 100"};
    for (int i = 0; i < LENGTH(springs); i++) {
        after(
            6, 30,
            text(
                "emit: {bursts: [{count: 300}]}, update: [{type: 'seek', %s, zone: {type: 'sphere', radius: 3, shell: true}}]",
                springs[i]));
        assert_uniform(length_of(p->position), 3, 3);
    }
}

TEST(bounds_wrap_or_kill_by_axis) {
    const char *start = "init: [{type: 'velocity', value: [7, -1, 1000]}]";
    assert_vector(one_after(1, 60, text("%s, update: [{type: 'bounds', size: [4, 4, 0]}]", start)).position, -1, -1,
                  1000, 1e-2);
    one_after(1.9, 60, text("%s, update: [{type: 'bounds', size: 4, action: ['wrap', 'kill', 'wrap']}]", start));
    run(0.2, 60);
    assert_int_equal(look(NULL), 0);
}

TEST(weather_follows_the_camera_without_moving) {
    play_emitter("emit: {bursts: [{count: 3000}]}, init: [{type: 'position', zone: {type: 'box', size: 20}}],"
                 "update: [{type: 'bounds', size: 20, follow_camera: true}]");
    look(NULL);
    assert_uniform(p->position[2], 0, 20);
    float before = scene.particles[7].position[0];
    mote_world_set_camera(scene.world, &(mote_camera){.position = {1003, 0, 10}});
    run(0.01, 60);
    look(NULL);
    assert_uniform(p->position[0], 993, 1013);
    assert_near(remainder(scene.particles[7].position[0] - before, 20), 0, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(constant_forces_and_drag_are_exact),
        CASE(a_random_acceleration_keeps_for_life),
        CASE(a_changed_force_bends_the_path_from_then_on),
        CASE(gravity_stays_down_and_follows_the_scale),
        CASE(an_attractor_holds_an_orbit_and_has_limits),
        CASE(a_vortex_pushes_counter_clockwise),
        CASE(curl_turbulence_has_no_divergence),
        CASE(a_speed_limit_caps_the_travel_too),
        CASE(an_orbit_keeps_its_radius_and_adds_no_velocity),
        CASE(gather_draws_in_and_returns),
        CASE(seek_arrives_even_when_it_is_stiff),
        CASE(bounds_wrap_or_kill_by_axis),
        CASE(weather_follows_the_camera_without_moving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
