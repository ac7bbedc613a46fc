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

/* Of each three particles, the second is whole periods from the first, and the third is just beside it. */
TEST(turbulence_repeats_after_48_swirls_and_is_smooth_far_away) {
    after(0.001, 60,
          "emit: {bursts: [{count: 3000}]}, variables: {site: 'floor(id / 3)', side: 'id - 3 * site'},"
          "init: [{type: 'formula', code: 'position = [2000, -2000, 0] + 30 * fract(site * [0.618, 0.4142, 0.732]) +"
          "(side == 1 ? [24, -24, 48] : side == 2 ? [0.005, 0, 0] : 0);'}],"
          "update: [{type: 'turbulence', strength: 1000, frequency: 2, octaves: 2}]");
    assert_mean(length_of(p->velocity), 1, 0.25);
    for (const particle *q = scene.particles; q < scene.particles + scene.count; q += 3) {
        assert_vector(q[1].velocity, q->velocity[0], q->velocity[1], q->velocity[2], 0.02);
        assert_vector(q[2].velocity, q->velocity[0], q->velocity[1], q->velocity[2], 0.15);
    }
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

TEST(a_drift_adds_no_velocity_and_stops_at_its_centre) {
    EACH_FRAME_RATE(fps) {
        particle p = one_after(2, fps, "update: [{type: 'drift', value: [1, 'age', 0]}]");
        assert_vector(p.position, 2, 2, 0, 1e-4);
        assert_vector(p.velocity, 0, 0, 0, 0);
        const char *inward = "init: [" AT(4, 0, 0) "], update: [{type: 'drift', outward: -2, center: [1, 0, 0]}]";
        assert_vector(one_after(1, fps, inward).position, 2, 0, 0, 1e-4);
        assert_vector(one_after(3, fps, inward).position, 1, 0, 0, 1e-4);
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

#define SWARM "emit: {bursts: [{count: 1000}]}, init: [{type: 'position', zone: {type: 'sphere', radius: 5}}]"

TEST(an_attractor_gives_no_energy) {
    static const char *const pulls[] = {"falloff: 0",
                                        "falloff: 0.5",
                                        "falloff: 1",
                                        "falloff: 2",
                                        "falloff: 3",
                                        "falloff: '1 + (id > 499)'",
                                        "falloff: 2, radius: 5.2"};
    for (int i = 0; i < LENGTH(pulls); i++) {
        EACH_FRAME_RATE(fps) {
            after(0, fps, text(SWARM ", update: [{type: 'attract', strength: 50, %s}]", pulls[i]));
            for (int second = 0; second < 6; second++) {
                run(1, fps);
                assert_int_equal(look(NULL), 1000);
                assert_all(length_of(p->position) < 5.3);
            }
        }
    }
}

TEST(an_attractor_takes_no_energy) {
    for (int falloff = 1; falloff <= 2; falloff++) {
        EACH_FRAME_RATE(fps) {
            one_after(1, fps,
                      text("init: [" AT(4, 0, 0) "], update: [{type: 'attract', strength: 50, falloff: %d}]", falloff));
            double farthest = 0;
            for (int step = 0; step < 4 * fps; step++) {
                mote_world_step(scene.world, 1.0 / fps);
                look(NULL);
                farthest = fmax(farthest, length_of(scene.particles->position));
            }
            assert_near(farthest, 4, 0.1);
        }
    }
}

TEST(nothing_jumps_over_a_kill_radius) {
    for (int falloff = 0; falloff <= 2; falloff++) {
        EACH_FRAME_RATE(fps) {
            assert_int_equal(
                after(
                    2, fps,
                    text(SWARM ", update: [{type: 'attract', strength: 50, falloff: %d, kill_radius: 0.01}]", falloff)),
                0);
        }
    }
}

TEST(a_force_that_changes_gives_one_speed_at_any_frame_rate) {
    /* The area under each is 10. */
    static const char *const pushes[] = {
        "{keys: [[0, 100], [0.2, 0]], over: 'age'}",
        "{keys: [[0, 1000], [0.02, 0]], over: 'age'}",
        "{keys: [[0, 200], [0.05, 0]], over: 'time', ease: 'step'}",
        "{keys: [[0.1, 0], [0.11, 250], [0.18, 0]], over: 'cycle_time', ease: 'smooth'}",
        "{keys: [[0, 400], [0.025, 0]]}",
        "'20 * age'",
        "'20 - 20 * time'",
    };
    for (int i = 0; i < LENGTH(pushes); i++) {
        EACH_FRAME_RATE(fps) {
            particle p = one_after(
                1, fps,
                text("init: [{type: 'life', value: 2}], update: [{type: 'accelerate', value: [%s, 0, 0]}]", pushes[i]));
            assert_near(p.velocity[0], 10, 0.1);
        }
    }
    /* Those that are born within a step get all of it too. */
    after(1, 30, text("emit: {rate: 97, duration: 0.5}, update: [{type: 'accelerate', value: [%s, 0, 0]}]", pushes[1]));
    assert_all(fabsf(p->velocity[0] - 10) < 1e-3);
    particle p = one_after(1, 30, "init: [" AT(1, 0, 0) "], update: [{type: 'orbit', speed: '180 * age'}]");
    assert_vector(p.position, 0, 0, -1, 1e-4);
}

TEST(particles_in_the_world_keep_the_scale_of_their_birth) {
    /* The first is in free flight. */
    static const char *const others[] = {"", "{type: 'drag', value: 1e-9}",
                                         "{type: 'collide', shape: {type: 'plane', center: [0, -99, 0]}}"};
    for (int i = 0; i < LENGTH(others); i++) {
        scene.play_options.scale = 2;
        play_emitter(text(
            "emit: {bursts: [{count: 1}, {time: 1, count: 1}]}, init: [{type: 'radius', value: 0.25}],"
            "update: [{type: 'accelerate', value: [0, -1, 0]}, {type: 'force', value: [1, 0, 0], space: 'local'}, %s]",
            others[i]));
        run(0.5, 60);
        mote_move(scene.world, scene.id, &(mote_transform){.scale = 6});
        run(1.5, 60);
        assert_int_equal(look(NULL), 2);
        assert_vector(scene.particles[0].position, 4, -4, 0, 1e-4);
        assert_vector(scene.particles[1].position, 3, -3, 0, 1e-4);
        assert_all(p->size[0] == (p->id ? 3 : 1) && p->radius == p->size[0] / 2);
    }
    one_after(0, 60, "space: 'local'");
    mote_move(scene.world, scene.id, &(mote_transform){.scale = 6});
    run(0.1, 60);
    look(NULL);
    assert_near(scene.particles->size[0], 6, 0);
}

TEST(a_share_of_velocity_is_inherited_once_in_either_space) {
    static const char *const spaces[] = {"world", "local"};
    for (int i = 0; i < LENGTH(spaces); i++) {
        play_emitter(text("space: '%s', emit: {bursts: [{time: 0.5, count: 1}]},"
                          "init: [{type: 'inherit_velocity', value: 0.5}, {type: 'inherit_velocity', value: 0.25}]",
                          spaces[i]));
        for (int step = 1; step <= 60; step++) {
            mote_move(scene.world, scene.id, &(mote_transform){{40.0 * step / 60}});
            mote_world_step(scene.world, 1.0 / 60);
        }
        assert_int_equal(look(NULL), 1);
        assert_near(scene.particles->position[0], 20 + 15, 1e-3);
    }
}

static const mote_quad *only_quad(void) {
    const mote_frame *frame = mote_world_draw(scene.world, &(mote_camera){.position = {0, 0, 10}, .height = 64});
    assert_true(frame && frame->batch_count == 1 && frame->batches->count == 1);
    return (const mote_quad *)((const char *)frame->records + frame->batches->offset);
}

TEST(a_particle_that_stops_keeps_its_heading) {
    static const char *const brakes[] = {
        "{type: 'drag', value: 50}",
        "{type: 'accelerate', value: [0, -10, 0]}, {type: 'collide', friction: 0.5, shape: {type: 'plane'}}",
        "{type: 'collide', bounce: 0, shape: {type: 'plane', center: [0.001, 0, 0], axis: [-1, 0, 0]}}",
        "{type: 'formula', code: 'velocity *= age < 1;'}",
    };
    for (int i = 0; i < 2 * LENGTH(brakes); i++) {
        particle p = one_after(
            5, 60,
            text(
                "init: [{type: 'velocity', value: [4, 0, 0]}, {type: 'size', value: [1, 6]}], update: [%s], draw: {%s}",
                brakes[i / 2], i % 2 ? "type: 'line'" : "facing: 'velocity'"));
        assert_vector(p.velocity, 0, 0, 0, 0);
        assert_vector(only_quad()->up, 6, 0, 0, 1e-4);
    }
}

TEST(a_sprite_that_flies_at_the_camera_looks_as_long_as_it_is_wide) {
    static const char *const velocities[] = {"[0, 0, 5]", "[0, 0, -5]", "[0.1, 0.2, 5]"};
    for (int i = 0; i < LENGTH(velocities); i++) {
        one_after(
            0, 60,
            text("init: [{type: 'velocity', value: %s}, {type: 'size', value: [2, 6]}], draw: {facing: 'velocity'}",
                 velocities[i]));
        const mote_quad *quad = only_quad();
        assert_near(quad->right[0] * quad->up[1] - quad->right[1] * quad->up[0], 2 * 2, 1e-4);
        assert_near(length_of(quad->up), 6, 1e-4);
    }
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
        CASE(turbulence_repeats_after_48_swirls_and_is_smooth_far_away),
        CASE(a_speed_limit_caps_the_travel_too),
        CASE(an_orbit_keeps_its_radius_and_adds_no_velocity),
        CASE(a_drift_adds_no_velocity_and_stops_at_its_centre),
        CASE(gather_draws_in_and_returns),
        CASE(seek_arrives_even_when_it_is_stiff),
        CASE(bounds_wrap_or_kill_by_axis),
        CASE(weather_follows_the_camera_without_moving),
        CASE(an_attractor_gives_no_energy),
        CASE(an_attractor_takes_no_energy),
        CASE(nothing_jumps_over_a_kill_radius),
        CASE(a_force_that_changes_gives_one_speed_at_any_frame_rate),
        CASE(particles_in_the_world_keep_the_scale_of_their_birth),
        CASE(a_share_of_velocity_is_inherited_once_in_either_space),
        CASE(a_particle_that_stops_keeps_its_heading),
        CASE(a_sprite_that_flies_at_the_camera_looks_as_long_as_it_is_wide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
