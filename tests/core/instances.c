/* Instances over their lives: sharing a store, changing their timing, stopping, and going stale. */
#include "scene.h"

#include "base/hash.h"

/* The moments of the births of the next `seconds`, on the instance's clock. `each_step` may change something first. */
static int moments_of_births(double seconds, void (*each_step)(double time), double *moments, int room) {
    int found = 0;
    for (int step = 0, count = 0; step < seconds * 60; step++) {
        if (each_step) each_step(mote_instance_describe(scene.world, scene.id).time);
        mote_world_step(scene.world, 1.0 / 60);
        const mote_event *events = mote_world_events(scene.world, &count);
        for (int i = 0; i < count && found < room; i++) moments[found++] = events[i].time;
    }
    return found;
}

static void play_timed(const char *emit, double start) {
    scene.play_options = (mote_play_options){.events = MOTE_EVENT_BIRTH, .persistent = true};
    play(text("{mote: 1, parameters: {dial: %g}, emitters: [{emit: {%s}}]}", start, emit));
}

/* Plays until `when`, turns the dial, and checks every birth of the first five seconds. */
static void expect_births(const char *emit, double start, double when, float turned, int count, const double *wanted) {
    double moments[16];
    play_timed(emit, start);
    int found = moments_of_births(when, NULL, moments, LENGTH(moments));
    mote_set_number(scene.world, scene.id, "dial", turned);
    found += moments_of_births(5 - when, NULL, moments + found, LENGTH(moments) - found);
    assert_int_equal(found, count);
    for (int i = 0; i < count; i++) assert_near(moments[i], wanted[i], 1e-6);
}

TEST(a_changed_delay_or_burst_neither_repeats_nor_skips_a_firing) {
    static const char *const waits[] = {"delay: 'dial', duration: 9, bursts: [{count: 1}]",
                                        "duration: 9, bursts: [{time: 'dial', count: 1}]"};
    for (int i = 0; i < LENGTH(waits); i++) {
        expect_births(waits[i], 0, 0.5, 1, 1, (double[]){0});
        expect_births(waits[i], 2, 1, 0.5F, 1, (double[]){1});
        expect_births(waits[i], 2, 1, 3, 1, (double[]){3});
    }
    expect_births("delay: 'dial', duration: 2, rate: 1", 0, 0, 2, 2, (double[]){2.5, 3.5});
    const char *repeating = "duration: 9, bursts: [{count: 1, repeat: 4, interval: 'dial'}]";
    expect_births(repeating, 1, 1.5, 0.25F, 4, (double[]){0, 1, 1.5, 1.75});
    expect_births(repeating, 0.5, 0.75, 2, 4, (double[]){0, 0.5, 2.5, 4.5});
    expect_births("duration: 9, bursts: [{count: 1, repeat: 'dial', interval: 1}]", 2, 1.5, 3, 3, (double[]){0, 1, 2});
}

TEST(a_changed_duration_keeps_the_place_in_the_cycle) {
    const char *looping = "duration: 'dial', loop: true, bursts: [{count: 1}]";
    expect_births(looping, 1, 1.5, 1.5F, 4, (double[]){0, 1, 2.5, 4});
    expect_births(looping, 4, 3, 1.5F, 3, (double[]){0, 3, 4.5});
}

static void glide(double time) {
    mote_set_number(scene.world, scene.id, "dial", (float)(1 + (time - 100) / 20));
}

TEST(a_loop_that_glides_from_one_second_to_two_has_gaps_between_them) {
    double moments[128];
    play_timed("duration: 'dial', loop: true, bursts: [{count: 1}]", 1);
    assert_int_equal(moments_of_births(100, NULL, moments, LENGTH(moments)), 101);
    int count = moments_of_births(20, glide, moments, LENGTH(moments));
    assert_in_range(count, 13, 14);
    for (int i = 1; i < count; i++) assert_near(moments[i] - moments[i - 1], 1 + (moments[i] - 100) / 20, 0.02);
}

#define ENDLESS "{name: 'logs', emit: {bursts: [{count: 3}]}, draw: {type: 'trail'}}"
#define EMBERS                                                                                                         \
    "{name: 'embers', emit: {events: [{on: 'alive', of: 'logs', rate: 20}]}, init: [{type: 'life', value: 1}]}"

TEST(a_stop_ends_endless_particles_with_the_last_mortal_one) {
    play("{mote: 1, emitters: [" ENDLESS "," EMBERS "]}");
    run(2, 60);
    mote_stop(scene.world, scene.id);
    run(0.5, 60);
    assert_int_equal(look("logs"), 3);
    assert_int_equal(look("embers"), 30);
    run(0.5, 60);
    assert_false(mote_is_playing(scene.world, scene.id));
    assert_int_equal(mote_world_stats(scene.world).particles, 0);
}

TEST(stopping_emission_alone_keeps_them_and_their_children) {
    play("{mote: 1, emitters: [" ENDLESS "," EMBERS "]}");
    mote_stop_emitting(scene.world, scene.id);
    run(20, 60);
    assert_int_equal(look("embers"), 60);
}

TEST(a_stop_lets_rain_with_no_life_reach_the_floor) {
    scene.play_options.events = MOTE_EVENT_DEATH;
    after(0, 60,
          "emit: {bursts: [{count: 3}]}, init: [{type: 'velocity', value: [0, 'id - 2', 0]}],"
          "update: [{type: 'collide', kill: true, shape: {type: 'plane', center: [0, -8, 0]}}]");
    mote_stop(scene.world, scene.id);
    run(7.9, 60);
    assert_int_equal(look(NULL), 2);
    run(10, 60);
    assert_int_equal(look(NULL), 1);
    run(0.2, 60);
    assert_false(mote_is_playing(scene.world, scene.id));
}

TEST(bundled_effects_with_long_or_endless_lives_end_once_stopped) {
    static const char *const names[] = {"campfire", "downpour", "snow", "galaxy", "logo", "starfield", "portal"};
    scene.world = mote_world_create(&(mote_world_options){.budget = 3000}, NULL);
    for (int i = 0; i < LENGTH(names); i++) {
        mote_effect *effect = mote_effect_load(text(MOTE_SOURCE_DIR "/effects/%s.mote.json", names[i]), NULL, NULL);
        mote_instance id = mote_play(scene.world, effect, NULL);
        mote_effect_release(effect);
        run(1, 30);
        assert_int_equal(mote_stop(scene.world, id), MOTE_OK);
        for (int second = 0; second < 200 && mote_is_playing(scene.world, id); second++)
            mote_world_step(scene.world, 1);
        if (mote_is_playing(scene.world, id)) fail_with("%s goes on", names[i]);
    }
}

TEST(an_id_from_a_destroyed_world_is_stale_in_the_next) {
    after(0, 60, "emit: {rate: 1}");
    mote_instance old = scene.id;
    after(0, 60, "emit: {rate: 1}");
    assert_int_equal(mote_kill(scene.world, old), MOTE_ERROR_ENDED);
    assert_true(mote_is_playing(scene.world, scene.id));
}

TEST(a_step_of_no_length_acts_as_a_pause) {
    after(0, 60, "emit: {rate: 60, per_distance: 10}, init: [{type: 'inherit_velocity', value: 1}]");
    for (int step = 1; step <= 10; step++) {
        mote_move(scene.world, scene.id, &(mote_transform){.position = {step}});
        mote_world_step(scene.world, 0);
    }
    run(0.1, 60);
    assert_int_equal(look(NULL), 6);
    assert_all(p->position[0] == 10 && p->velocity[0] == 0);
}

TEST(a_burst_at_time_0_inherits_the_velocity_that_the_host_gives) {
    scene.world_options.axes = MOTE_AXES_Z_UP;
    scene.play_options = (mote_play_options){.velocity = {1, 2, 3}};
    assert_vector(one_after(1, 60, "init: [{type: 'inherit_velocity', value: 1}]").position, 1, 2, 3, 1e-5);
    assert_int_equal(mote_play(scene.world, scene.effect, &(mote_play_options){.velocity = {NAN}}), 0);
    assert_contains(mote_world_error(scene.world)->message, "velocity");
}

/* With round rates, the children of different parents fall at the very same moments. */
TEST(children_come_in_order_of_birth_with_the_same_ids_at_any_frame_rate) {
    static const int rates[][2] = {{7, 47}, {10, 50}, {30, 600}}, frame_rates[] = {10, 30, 60, 144, 256};
    for (int i = 0; i < LENGTH(rates); i++) {
        uint64_t first = 0;
        for (int k = 0; k < LENGTH(frame_rates); k++) {
            play(text("{mote: 1, emitters: [{name: 'a', emit: {rate: %d}, init: [{type: 'life', value: 0.75}]},"
                      "{emit: {rate: 13, events: [{on: 'alive', of: 'a', rate: %d}, {on: 'birth', of: 'a', count: 2}]},"
                      "init: [{type: 'frame', value: 'parent.id'}]}]}",
                      rates[i][0], rates[i][1]));
            run(2, frame_rates[k]);
            look(NULL);
            assert_all(p == scene.particles || (p->id == p[-1].id + 1 && p->age <= p[-1].age + 1e-6));
            uint64_t parents = 0;
            EACH_PARTICLE(p) parents = hash_word(parents, (uint64_t)p->frame + 1);
            if (!k) first = parents;
            assert_int_equal(parents, first);
        }
    }
}

static const char mixed[] =
    "{mote: 1, parameters: {wind: 1, flow: 20}, emitters: [{name: 'a', emit: {rate: 'flow', bursts: [{count: 3}]},"
    "init: [{type: 'life', value: {min: 0.3, max: 0.9}}, {type: 'velocity', value: {min: -2, max: 2}}],"
    "update: [{type: 'accelerate', value: ['wind', -5, 0]}, {type: 'drag', value: 1}, {type: 'turbulence', strength: 3, evolve: 1},"
    "{type: 'collide', shape: {type: 'plane', center: [0, '-0.1 * wind', 0]}, space: 'local'}, {type: 'formula', code: 'size *= 0.99;'}]},"
    "{name: 'b', space: 'local', emit: {events: [{on: 'death', of: 'a', count: 2}]}, init: [{type: 'life', value: 0.2}],"
    "update: [{type: 'accelerate', value: [0, 'wind', 0]}, {type: 'fade', value: 'fract(time)'}]}]}";

enum { CROWD = 45, CROWD_STEPS = 90 };

/* What the host does to member `k` of the crowd before a step. Each is different, and some end early. */
static void steer(mote_instance *id, int k, int step) {
    const mote_parameter values[] = {{"wind", {(float)(k % 4)}}, {"flow", {(float)(5 + k % 9 * k * 2)}}};
    mote_play_options options = {{k}, {0, (float)k, 0, 9}, 1 + (float)(k % 3), values, 2, (uint32_t)k + 1};
    options.events = k % 7 ? 0 : MOTE_EVENT_COLLISION;
    if (step == k % 11) *id = mote_play(scene.world, scene.effect, &options);
    if (k % 5 == 1) mote_set_paused(scene.world, *id, step % 20 < 6);
    if (k % 5 == 2) mote_set_time_scale(scene.world, *id, 2.5);
    if (k % 5 == 3 && step > 30) mote_move(scene.world, *id, &(mote_transform){.position = {k, step / 50.0}});
    if (k % 5 == 4 && step == 50) mote_set_number(scene.world, *id, "wind", 9);
    if (k % 6 == 0 && step == 40 + k) mote_kill(scene.world, *id);
}

static uint64_t hash_member(mote_instance id) {
    scene.id = id;
    return mote_is_playing(scene.world, id) ? particles_hash() : 0;
}

/* A sum, so that it does not depend on the order of the records. */
static uint64_t hash_records(void) {
    const mote_frame *frame = mote_world_draw(scene.world, NULL);
    uint64_t sum = 0;
    for (size_t at = 0; at < frame->size; at += sizeof(mote_sprite))
        sum += hash_bytes(0, (const char *)frame->records + at, sizeof(mote_sprite));
    return sum;
}

static void play_crowd(int first, int end, mote_instance ids[CROWD]) {
    play(mixed);
    mote_kill(scene.world, scene.id);
    for (int step = 0; step < CROWD_STEPS; step++) {
        for (int k = first; k < end; k++) steer(&ids[k], k, step);
        assert_int_equal(mote_world_step(scene.world, 1.0 / 60), MOTE_OK);
    }
}

TEST(instances_that_share_pages_are_each_as_they_would_be_alone) {
    mote_instance ids[CROWD] = {0};
    uint64_t together[CROWD];
    scene.world_options.separate_blends = true;
    play_crowd(0, CROWD, ids);
    assert_true(mote_world_stats(scene.world).particles > 3000);
    uint64_t records = hash_records();
    for (int k = 0; k < CROWD; k++) together[k] = hash_member(ids[k]);
    for (int k = 0; k < CROWD; k++) {
        play_crowd(k, k + 1, ids);
        assert_int_equal(hash_member(ids[k]), together[k]);
        records -= hash_records();
    }
    assert_int_equal(records, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_changed_delay_or_burst_neither_repeats_nor_skips_a_firing),
        CASE(a_changed_duration_keeps_the_place_in_the_cycle),
        CASE(a_loop_that_glides_from_one_second_to_two_has_gaps_between_them),
        CASE(a_stop_ends_endless_particles_with_the_last_mortal_one),
        CASE(stopping_emission_alone_keeps_them_and_their_children),
        CASE(a_stop_lets_rain_with_no_life_reach_the_floor),
        CASE(bundled_effects_with_long_or_endless_lives_end_once_stopped),
        CASE(an_id_from_a_destroyed_world_is_stale_in_the_next),
        CASE(a_step_of_no_length_acts_as_a_pause),
        CASE(a_burst_at_time_0_inherits_the_velocity_that_the_host_gives),
        CASE(children_come_in_order_of_birth_with_the_same_ids_at_any_frame_rate),
        CASE(instances_that_share_pages_are_each_as_they_would_be_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
