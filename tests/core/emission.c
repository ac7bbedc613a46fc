/* When particles are born, and when they die. */
#include "scene.h"

TEST(no_fraction_of_a_rate_is_lost) {
    EACH_FRAME_RATE(fps) {
        assert_int_equal(after(10.1, fps, "emit: {rate: 2.5}"), 25);
        assert_int_equal(after(9, fps, "emit: {rate: 0.25}"), 2);
        assert_int_equal(after(1, fps, "emit: {rate: 2.5}"), 3);
        assert_int_equal(after(3, fps, "emit: {rate: 500}, init: [{type: 'life', value: 1}]"), 500);
    }
}

TEST(births_fall_at_their_own_moments) {
    static const char *const motions[] = {"", "{type: 'limit_speed', value: 99}"};
    for (int i = 0; i < LENGTH(motions); i++) {
        assert_int_equal(
            after(1, 10,
                  text("emit: {rate: 1000}, init: [{type: 'velocity', value: [10, 0, 0]}], update: [%s]", motions[i])),
            1000);
        assert_all(p->id == (uint32_t)(p - scene.particles) && fabs(p->age - (1 - (p->id + 0.5) / 1000)) < 1e-6);
        assert_all(fabsf(p->position[0] - 10 * p->age) < 1e-4);
    }
}

TEST(a_rate_follows_its_curve_exactly) {
    EACH_FRAME_RATE(fps) {
        assert_int_equal(after(3, fps, "emit: {rate: {keys: [[0, 0], [2, 1000]]}}"), 2000);
        assert_all(p->id >= 1000 || fabs(3 - p->age - sqrt((p->id + 0.5) / 250)) < 1e-4);
        assert_int_equal(after(1, fps, "emit: {rate: {keys: [[0.013, 0], [0.013, 1000], [0.027, 1000], [0.027, 0]]}}"),
                         14);
        assert_int_equal(after(1, fps, "emit: {rate: {keys: [[0, 0], [0.5, 800]], ease: 'smooth'}}"), 600);
        assert_int_equal(after(2, fps, "emit: {rate: '100 * time'}"), 200);
    }
}

TEST(any_curve_gives_the_same_count_at_any_frame_rate) {
    EACH_FRAME_RATE(fps) {
        assert_int_equal(
            after(1, fps, "emit: {rate: {keys: [[0.51, 0], [0.51, 1000], [0.52, 1000], [0.52, 0]], over: 'time'}}"),
            10);
        assert_int_equal(after(1, fps, "emit: {rate: {keys: [[0, 1000], ['0.256 * 2', 0]], ease: 'step'}}"), 512);
    }
}

TEST(bursts_fire_once_in_every_cycle) {
    EACH_FRAME_RATE(fps) {
        assert_int_equal(after(10.5, fps, "emit: {bursts: [{time: 0.99, count: 10}], duration: 1, loop: true}"), 100);
        assert_int_equal(
            after(2.9, fps, "emit: {bursts: [{count: 10, repeat: 9, interval: 0.25}], duration: 1, loop: true}"), 120);
        assert_int_equal(after(0.3, fps, "emit: {bursts: [{time: 0.3, count: 7}]}"), 7);
        assert_int_equal(after(2, fps, "emit: {bursts: [{time: 1, count: 7}, {count: 2}], duration: 1}"), 2);
        assert_int_equal(after(1, fps, "emit: {bursts: [{count: 1}], duration: 0.001, loop: true}"), 1001);
    }
    assert_int_equal(after(0, 60, "emit: {bursts: [{count: 7}], duration: 0}"), 7);
    assert_int_equal(after(0, 60, "emit: {bursts: [{count: 7}], delay: 0.1}"), 0);
}

TEST(a_running_total_carries_over_a_loop) {
    assert_int_equal(after(10, 60, "emit: {rate: 3, duration: 0.1, loop: true}"), 30);
    assert_int_equal(after(0.1, 10, "emit: {rate: 1000, delay: 0.005, duration: 0.02}"), 20);
}

TEST(a_random_count_is_drawn_for_each_burst) {
    after(9.95, 60,
          "emit: {bursts: [{count: {min: 1, max: 20}, repeat: 100, interval: 0.1}]},"
          "init: [{type: 'formula', code: 'position = [index, count, 0];'}]");
    assert_in_range(scene.count, 850, 1250);
    assert_all(p->position[0] < p->position[1] && p->position[1] == floorf(p->position[1]));
    assert_true(scene.particles[0].position[1] != scene.particles[scene.count - 1].position[1]);
}

TEST(rates_and_bursts_are_numbered_in_order_of_time) {
    EACH_FRAME_RATE(fps) {
        after(1, fps, "emit: {rate: 100, bursts: [{time: 0.512, count: 5}, {time: 0.503, count: 5}]}");
        assert_all(p == scene.particles || p->age <= p[-1].age);
    }
}

TEST(capacity_drops_what_does_not_fit) {
    assert_int_equal(after(0.5, 60, "emit: {bursts: [{count: 500}], rate: 10}, capacity: 100"), 100);
    assert_int_equal(mote_world_stats(scene.world).dropped, 405);
    assert_int_equal(after(1, 60, "emit: {rate: 100}, capacity: 1, init: [{type: 'life', value: 0.5}]"), 1);
    assert_in_range(scene.particles[0].id, 50, 52);
    assert_int_equal(after(60, 60, "emit: {rate: 1e8}, capacity: 50"), 50);
    assert_int_equal(mote_world_stats(scene.world).dropped, 6000000000 - 50);
}

TEST(a_life_of_0_is_never_seen) {
    assert_int_equal(after(0, 60, "emit: {bursts: [{count: 9}]}, init: [{type: 'life', value: 0}]"), 0);
    assert_int_equal(after(1, 60, "emit: {rate: 600}, init: [{type: 'life', value: 0}]"), 0);
}

TEST(a_moving_instance_leaves_no_gaps) {
    static const char *const ways[] = {"rate: 1000", "per_distance: 10"};
    for (int i = 0; i < LENGTH(ways); i++) {
        play_emitter(text("emit: {%s}, init: [{type: 'inherit_velocity', value: [0.5, 0, 0]}]", ways[i]));
        for (int step = 1; step <= 10; step++) {
            mote_move(scene.world, scene.id, &(mote_transform){.position = {10.0 * step}});
            run(0.1, 10);
        }
        assert_int_equal(look(NULL), 1000);
        assert_all(fabs(p->position[0] - 50 * p->age - (p->id + 0.5) / 10) < 1e-3 && fabsf(p->velocity[0] - 50) < 1e-3);
    }
    mote_teleport(scene.world, scene.id, &(mote_transform){.position = {500}});
    run(0.1, 10);
    assert_int_equal(look(NULL), 1000);
}

TEST(a_turning_instance_sweeps_its_births) {
    play_emitter("emit: {rate: 3000}, init: [{type: 'velocity', value: [1, 0, 0]}]");
    mote_move(scene.world, scene.id, &(mote_transform){.rotation = {0, 0, sinf(0.25F), cosf(0.25F)}});
    run(1.0 / 30, 30);
    look(NULL);
    assert_all(fabs(atan2f(p->velocity[1], p->velocity[0]) - 0.5 * (p->id + 0.5) / 100) < 0.002);
}

TEST(prewarm_equals_play) {
    const char *emitters = "emitters: [{emit: {rate: 500}, init: [{type: 'velocity', value: {min: -1, max: 1}}],"
                           "update: [{type: 'turbulence', strength: 3, evolve: 1}]}]";
    play(text("{mote: 1, %s}", emitters));
    for (int step = 0; step < 120; step++) mote_world_step(scene.world, 1.0 / 60);
    uint64_t played = scene_hash();
    play(text("{mote: 1, prewarm: 2, %s}", emitters));
    assert_int_equal(scene_hash(), played);
    assert_near(mote_instance_describe(scene.world, scene.id).time, 0, 0);
}

TEST(timing_can_be_a_parameter) {
    scene.play_options = (mote_play_options){.parameters = &(mote_parameter){"wait", {0.5F}}, .parameter_count = 1};
    play(
        "{mote: 1, parameters: {wait: 0, most: 80}, emitters: [{capacity: 'most', emit: {rate: 100, delay: 'wait', duration: 'wait * 2'}}]}");
    run(1, 60);
    assert_int_equal(look(NULL), 50);
    run(2, 60);
    assert_int_equal(look(NULL), 80);
}

TEST(a_random_delay_is_drawn_once_for_an_instance) {
    play_emitter("emit: {delay: {min: 0, max: 1}, bursts: [{count: 1}]}");
    for (int i = 1; i < 1000; i++) mote_play(scene.world, scene.effect, NULL);
    run(0.3, 60);
    assert_in_range(mote_world_stats(scene.world).particles, 240, 360);
    run(1, 60);
    assert_int_equal(mote_world_stats(scene.world).born, 1000);
}

TEST(thirty_days_change_neither_rate_nor_motion) {
    play_emitter("emit: {rate: 0.5}, init: [{type: 'life', value: 10}, {type: 'velocity', value: [3, 0, 0]}],"
                 "update: [{type: 'accelerate', value: [0, -2, 0]}]");
    const int seconds = 30 * 86400;
    /* Whole seconds, in parts of 1/30, until the last, which is at 144 frames a second. */
    for (int second = 1; second < seconds; second++) mote_world_step(scene.world, 1);
    run(1, 144);
    assert_near(mote_instance_describe(scene.world, scene.id).time, seconds, 1e-6);
    assert_int_equal(mote_world_stats(scene.world).born, seconds / 2);
    assert_int_equal(look(NULL), 5);
    assert_all(fabs(p->age - (seconds - (2.0 * p->id + 1))) < 1e-5 && fabsf(p->position[1] + p->age * p->age) < 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(no_fraction_of_a_rate_is_lost),
        CASE(births_fall_at_their_own_moments),
        CASE(a_rate_follows_its_curve_exactly),
        CASE(any_curve_gives_the_same_count_at_any_frame_rate),
        CASE(bursts_fire_once_in_every_cycle),
        CASE(a_running_total_carries_over_a_loop),
        CASE(a_random_count_is_drawn_for_each_burst),
        CASE(rates_and_bursts_are_numbered_in_order_of_time),
        CASE(capacity_drops_what_does_not_fit),
        CASE(a_life_of_0_is_never_seen),
        CASE(a_moving_instance_leaves_no_gaps),
        CASE(a_turning_instance_sweeps_its_births),
        CASE(prewarm_equals_play),
        CASE(timing_can_be_a_parameter),
        CASE(a_random_delay_is_drawn_once_for_an_instance),
        CASE(thirty_days_change_neither_rate_nor_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
