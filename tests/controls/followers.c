/* Particles that move along with their parents, and emitters that are taken out of an effect. */
#include "core/scene.h"

/* Each comet flies along x at 2 + its id, and falls. Each moon rises at 1. */
static void play_comets(const char *comet, const char *event) {
    play(text("{mote: 1, emitters: [{name: 'comet', emit: {bursts: [{count: 300}]}, %s"
              " init: [{type: 'velocity', value: ['2 + id', 0, 0]}, {type: 'life', value: 1.01}],"
              " update: [{type: 'accelerate', value: [0, 0, -2]}]},"
              "{name: 'moon', space: 'parent', emit: {events: [{of: 'comet', %s}]},"
              " init: [{type: 'velocity', value: [0, 1, 0]}]}]}",
              comet, event));
}

static void expect_moons(double flown, double risen) {
    assert_int_equal(look("moon"), 300);
    EACH_PARTICLE(p) {
        assert_vector(p->position, (2 + p->id) * flown, risen, -flown * flown, 2e-3);
        assert_vector(p->velocity, 0, 1, 0, 0);
    }
}

TEST(a_follower_goes_with_its_parent_and_then_on_by_itself) {
    EACH_FRAME_RATE(fps) {
        play_comets("", "on: 'birth'");
        run(0.5, fps);
        expect_moons(0.5, 0.5);
        run(1.5, fps);
        expect_moons(1.01, 2);
    }
}

TEST(one_born_within_a_step_keeps_up_with_its_parent) {
    EACH_FRAME_RATE(fps) {
        play_comets("", "on: 'alive', rate: 7");
        run(0.4, fps);
        assert_int_equal(look("moon"), 900);
        assert_all(fabs(p->position[2] + 0.16) < 1e-3 && fabsf(p->position[1] - p->age) < 1e-5);
    }
}

TEST(followers_keep_their_places_when_the_origin_moves) {
    play_comets("", "on: 'birth'");
    run(0.25, 60);
    mote_world_set_origin(scene.world, (double[]){0, 0, 64});
    run(0.25, 60);
    mote_world_set_origin(scene.world, (double[]){0, 0, 0});
    expect_moons(0.5, 0.5);
}

TEST(a_follower_goes_with_a_parent_that_the_instance_carries) {
    play_comets("space: 'local',", "on: 'birth'");
    mote_move(scene.world, scene.id, &(mote_transform){.position = {0, 3, 0}});
    run(0.5, 60);
    expect_moons(0.5, 3.5);
}

TEST(a_follower_needs_parents) {
    assert_contains(emitter_refusal("space: 'parent', emit: {rate: 1}"), "needs parents");
}

TEST(an_emitter_that_is_not_enabled_makes_nothing_and_is_still_checked) {
    play("{mote: 1, emitters: [{name: 'a', enabled: false, emit: {rate: 100}},"
         "{emit: {events: [{on: 'birth', of: 'a'}]}}]}");
    run(0.1, 60);
    assert_int_equal(mote_world_stats(scene.world).born, 0);
    assert_false(mote_is_playing(scene.world, scene.id));
    assert_contains(emitter_refusal("enabled: false, emit: {rate: 'nonsense'}"), "nonsense");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_follower_goes_with_its_parent_and_then_on_by_itself),
        CASE(one_born_within_a_step_keeps_up_with_its_parent),
        CASE(followers_keep_their_places_when_the_origin_moves),
        CASE(a_follower_goes_with_a_parent_that_the_instance_carries),
        CASE(a_follower_needs_parents),
        CASE(an_emitter_that_is_not_enabled_makes_nothing_and_is_still_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
