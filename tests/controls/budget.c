/* Who gives way when a budget or a capacity is short. */
#include "core/scene.h"

#define STATUES(count) "{mote: 1, emitters: [{emit: {bursts: [{count: " #count "}]}}]}"

static mote_instance play_also(const char *source, int priority) {
    mote_effect *effect = must_compile(source);
    mote_controls controls = mote_default_controls();
    controls.priority = priority;
    mote_instance made = mote_play(scene.world, effect, &(mote_play_options){.controls = &controls});
    mote_effect_release(effect);
    assert_true(made);
    return made;
}

static int particles_of(mote_instance id) {
    return mote_instance_describe(scene.world, id).particles;
}

TEST(impacts_take_their_room_from_weather_which_then_comes_back) {
    scene.world_options.budget = 5000;
    play(STATUES(9000));
    mote_effect *impact =
        must_compile("{mote: 1, emitters: [{emit: {bursts: [{count: 14}]}, init: [{type: 'life', value: 0.5}]}]}");
    for (int i = 0; i < 200; i++) assert_int_equal(particles_of(mote_play(scene.world, impact, NULL)), 14);
    mote_effect_release(impact);
    assert_int_equal(look(NULL), 2200);
    assert_uniform(p->id, 0, 5000);
    assert_int_equal(mote_world_stats(scene.world).displaced, 2800);
    run(1, 60);
    assert_int_equal(look(NULL), 5000);
}

TEST(the_heaviest_gives_way_first_and_only_half_way) {
    scene.world_options.budget = 1000;
    play(STATUES(800));
    mote_instance light = play_also(STATUES(200), 0), late = play_also(STATUES(900), 0);
    assert_true(particles_of(scene.id) == 400 && particles_of(light) == 200 && particles_of(late) == 400);
}

TEST(a_priority_outweighs_size) {
    scene.world_options.budget = 1000;
    play(STATUES(900));
    mote_instance low = play_also(STATUES(100), -1), high = play_also(STATUES(950), 1);
    assert_true(particles_of(scene.id) == 50 && particles_of(low) == 0 && particles_of(high) == 950);
    assert_int_equal(particles_of(play_also(STATUES(10), -1)), 0);
    run(0.5, 60);
    assert_int_equal(particles_of(high), 950);
}

TEST(equals_do_not_take_from_each_other) {
    scene.world_options.budget = 1000;
    const char *stream = "{mote: 1, emitters: [{emit: {rate: 600}, init: [{type: 'life', value: 1}]}]}";
    play(stream);
    for (int i = 0; i < 3; i++) play_also(stream, 0);
    run(3, 60);
    assert_int_equal(mote_world_stats(scene.world).displaced, 0);
    assert_in_range(mote_world_stats(scene.world).particles, 960, 1000);
}

TEST(a_full_emitter_that_replaces_keeps_the_newest) {
    EACH_FRAME_RATE(fps) {
        const char *keys = "emit: {rate: 1000}, init: [{type: 'life', value: 5}], capacity: 20, full: 'replace'";
        assert_int_equal(after(2, fps, keys), 20);
        assert_all(p->id == 1980 + (uint32_t)(p - scene.particles));
    }
    scene.world_options.budget = 30;
    assert_int_equal(after(1, 60, "emit: {rate: 100}, full: 'replace'"), 30);
    assert_int_equal(scene.particles->id, 70);
}

TEST(those_that_are_replaced_die_with_an_event) {
    play("{mote: 1, emitters: [{name: 'a', emit: {rate: 10}, capacity: 3, full: 'replace'},"
         "{emit: {events: [{on: 'death', of: 'a'}]}}]}");
    run(1, 60);
    assert_int_equal(look(NULL), 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(impacts_take_their_room_from_weather_which_then_comes_back),
        CASE(the_heaviest_gives_way_first_and_only_half_way),
        CASE(a_priority_outweighs_size),
        CASE(equals_do_not_take_from_each_other),
        CASE(a_full_emitter_that_replaces_keeps_the_newest),
        CASE(those_that_are_replaced_die_with_an_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
