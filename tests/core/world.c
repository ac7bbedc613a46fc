/* What a game needs of a world: instances, budgets, origins, axes and time. */
#include "scene.h"

#include "base/float_mode.h"

#define SPRAY "emit: {rate: 100}, init: [{type: 'life', value: 1}, {type: 'velocity', value: {min: -1, max: 1}}]"

TEST(an_instance_ends_by_itself_and_its_id_goes_stale) {
    static const char *const endings[] = {"rate: 100, duration: 0.5", "bursts: [{time: 0.5, count: 3}]",
                                          "rate: {keys: [[0, 900], [0.5, 0]]}"};
    for (int i = 0; i < LENGTH(endings); i++) {
        after(1.4, 60, text("emit: {%s}, init: [{type: 'life', value: 1}]", endings[i]));
        assert_true(mote_is_playing(scene.world, scene.id));
        run(0.15, 60);
        assert_false(mote_is_playing(scene.world, scene.id));
    }
    mote_instance next = mote_play(scene.world, scene.effect, NULL);
    assert_true(next && next != scene.id);
    assert_int_equal(mote_kill(scene.world, scene.id), MOTE_ERROR_ENDED);
    assert_int_equal(mote_move(scene.world, scene.id, &(mote_transform){0}), MOTE_ERROR_ENDED);
    assert_int_equal(mote_set_number(scene.world, 0, "x", 1), MOTE_ERROR_ENDED);
    assert_true(mote_is_playing(scene.world, next));
}

TEST(stop_lets_it_finish_and_kill_does_not) {
    after(2, 60, SPRAY);
    mote_stop(scene.world, scene.id);
    run(0.5, 60);
    assert_int_equal(look(NULL), 50);
    mote_kill(scene.world, scene.id);
    assert_int_equal(mote_world_stats(scene.world).particles, 0);
    assert_int_equal(mote_world_stats(scene.world).instances, 0);
}

TEST(unseeded_shots_differ_and_many_together_equal_each_alone) {
    after(0, 60, SPRAY ", update: [{type: 'drag', value: 1}]");
    mote_instance ids[40];
    for (int i = 0; i < LENGTH(ids); i++)
        ids[i] = mote_play(scene.world, scene.effect, &(mote_play_options){.position = {i}});
    run(1.5, 60);
    look(NULL);
    particle first = scene.particles[9];
    scene.id = ids[16];
    look(NULL);
    particle among_many = scene.particles[9];
    assert_true(among_many.velocity[1] != first.velocity[1]);
    scene.play_options =
        (mote_play_options){.position = {16}, .seed = mote_instance_describe(scene.world, scene.id).seed};
    after(1.5, 60, SPRAY ", update: [{type: 'drag', value: 1}]");
    assert_memory_equal(&scene.particles[9], &among_many, sizeof among_many);
}

TEST(local_particles_follow_and_world_particles_stay) {
    play(
        "{mote: 1, emitters: [{emit: {bursts: [{count: 1}]}, space: 'local', init: [{type: 'velocity', value: [1, 0, 0]}]}, {emit: {bursts: [{count: 1}]}}]}");
    mote_move(scene.world, scene.id, &(mote_transform){.position = {0, 0, 7}, .rotation = {0, 0, 1, 1}, .scale = 3});
    run(1, 1);
    look("emitter1");
    assert_vector(scene.particles->position, 0, 3, 7, 1e-5);
    look("emitter2");
    assert_vector(scene.particles->position, 0, 0, 0, 0);
}

TEST(time_can_be_paused_scaled_and_outrun) {
    after(0.5, 60, SPRAY);
    mote_set_paused(scene.world, scene.id, true);
    uint64_t before = scene_hash();
    run(1, 60);
    assert_int_equal(scene_hash(), before);
    mote_set_paused(scene.world, scene.id, false);
    mote_set_time_scale(scene.world, scene.id, 0.25);
    run(1, 60);
    assert_near(mote_instance_describe(scene.world, scene.id).time, 0.75, 1e-12);
    mote_world_step(scene.world, 1e9);
    assert_near(mote_instance_describe(scene.world, scene.id).time, 1.75, 1e-12);
}

TEST(the_budget_counts_trail_points_and_quality_thins_emission) {
    scene.world_options.budget = 1000;
    assert_int_equal(after(1, 60, "emit: {rate: 5000}"), 1000);
    assert_int_equal(mote_instance_describe(scene.world, scene.id).dropped, 4000);
    assert_int_equal(after(1, 60, "emit: {rate: 5000}, draw: {type: 'trail', points: 10}"), 100);
    after(0, 60, "emit: {rate: 100, bursts: [{time: 0.1, count: 40}, {time: 0.2, count: 1}]}");
    mote_world_set_quality(scene.world, 0.25F);
    run(1, 60);
    assert_int_equal(look(NULL), 25 + 10 + 1);
}

TEST(a_moved_origin_keeps_the_digits_far_from_zero) {
    play_emitter(
        "emit: {bursts: [{count: 1}]}, init: [{type: 'velocity', value: [0.001, 0, 0]}],"
        "update: [{type: 'accelerate', value: [0, -10, 0]}, {type: 'collide', shape: {type: 'plane'}, bounce: 0}]");
    mote_kill(scene.world, scene.id);
    mote_world_set_origin(scene.world, (double[]){4e7, 100, 0});
    scene.id = mote_play(scene.world, scene.effect, &(mote_play_options){.position = {4e7 + 0.25, 1, 0}});
    run(1, 60);
    mote_world_set_origin(scene.world, (double[]){4e7 - 1, 0, 0});
    run(1, 60);
    look(NULL);
    assert_vector(scene.particles->position, 1.252, 0, 0, 1e-4);
    double origin[3];
    mote_world_origin(scene.world, origin);
    assert_vector(origin, 4e7 - 1, 0, 0, 0);
    mote_box box;
    assert_true(mote_instance_bounds(scene.world, scene.id, &box));
    assert_near((box.min[0] + box.max[0]) / 2, 4e7 + 0.252, 1e-4);
}

TEST(a_z_up_host_sees_its_own_axes) {
    scene.world_options.axes = MOTE_AXES_Z_UP;
    scene.play_options = (mote_play_options){.position = {1, 2, 3}, .rotation = {0, 0, 1, 1}};
    particle p = one_after(
        1, 60,
        "init: [{type: 'velocity', value: [4, 0, 0]}], update: [{type: 'accelerate', value: [0, -10, 0]}], draw: {facing: 'upright'}");
    assert_vector(p.position, 1, 6, -2, 1e-5);
    const mote_frame *frame =
        mote_world_draw(scene.world, &(mote_camera){.position = {1, -20, -2}, .target = {1, 0, -2}});
    assert_vector(frame->view.up, 0, 0, 1, 0);
    const mote_quad *quad = frame->records;
    assert_vector(quad->position, 1, 6, -2, 1e-5);
    assert_vector(quad->up, 0, 0, 1, 1e-5);
    assert_vector(quad->right, 1, 0, 0, 1e-5);
}

#if FLOAT_MODE_BITS
/* Every one of those bits makes the processor flush tiny numbers to zero, and round toward zero. */
TEST(the_hosts_floating_point_mode_changes_nothing_and_is_kept) {
    const char *effect =
        "{mote: 1, emitters: [{emit: {rate: 3000}, init: [{type: 'velocity', value: {min: -1, max: 1}},"
        "{type: 'angle', value: 1e-40}], update: [{type: 'drag', value: 3}]}]}";
    uint64_t standard = read_float_control(), hashes[2], kept = 0;
    mote_document *document = mote_document_parse(effect, strlen(effect), NULL, NULL);
    for (int is_odd = 0; is_odd < 2; is_odd++) {
        finish(NULL);
        scene.world = mote_world_create(NULL, NULL);
        write_float_control(standard | (is_odd ? FLOAT_MODE_BITS : 0));
        scene.effect = mote_effect_compile(document, NULL, NULL);
        scene.id = mote_play(scene.world, scene.effect, NULL);
        mote_world_step(scene.world, 0.0625);
        hashes[is_odd] = scene_hash();
        kept = read_float_control() & FLOAT_MODE_BITS;
        write_float_control(standard);
    }
    mote_document_destroy(document);
    assert_int_equal(hashes[0], hashes[1]);
    assert_int_equal(kept, FLOAT_MODE_BITS);
}
#endif

TEST(wrong_calls_are_refused_by_name) {
    after(0, 60, SPRAY);
    mote_world *world = scene.world;
    assert_int_equal(mote_world_step(world, -1), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_world_step(world, NAN), MOTE_ERROR_ARGUMENT);
    assert_contains(mote_world_error(world)->message, "at least 0");
    assert_int_equal(mote_move(world, scene.id, &(mote_transform){.position = {NAN}}), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_teleport(world, scene.id, &(mote_transform){.scale = -1e7F}), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_world_set_camera(world, &(mote_camera){0}), MOTE_ERROR_ARGUMENT);
    assert_contains(mote_world_error(world)->message, "own target");
    assert_null(mote_world_draw(world, &(mote_camera){.position = {1}, .fov = 180}));
    assert_int_equal(mote_world_set_quality(world, 2), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_set_time_scale(world, scene.id, -1), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_play(world, NULL, NULL), 0);
    assert_int_equal(mote_play(world, scene.effect, &(mote_play_options){.reserved[3] = 1}), 0);
    assert_contains(mote_world_error(world)->message, "reserved");
    assert_int_equal(mote_play(world, scene.effect,
                               &(mote_play_options){.parameters = &(mote_parameter){"wind"}, .parameter_count = 1}),
                     0);
    assert_contains(mote_world_error(world)->message, "no parameter \"wind\"");
    assert_int_equal(mote_world_step(NULL, 1), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_world_stats(world).instances, 1);
}

TEST(events_survive_a_restore_and_plays_but_not_a_kill) {
    static char bytes[4096];
    scene.play_options.events = MOTE_EVENT_BIRTH;
    after(0, 60, "emit: {bursts: [{count: 5}]}");
    size_t size = mote_world_snapshot(scene.world, bytes, sizeof bytes);
    for (int round = 0, count; round < 2; round++) {
        mote_kill(scene.world, mote_play(scene.world, scene.effect, &scene.play_options));
        mote_world_step(scene.world, 0.01);
        const mote_event *events = mote_world_events(scene.world, &count);
        assert_int_equal(count, 5);
        for (int i = 0; i < 500; i++) mote_play(scene.world, scene.effect, &scene.play_options);
        assert_ptr_equal(mote_world_events(scene.world, &count), events);
        assert_true(events[4].id == 4 && events[4].instance == scene.id);
        assert_int_equal(mote_world_restore(scene.world, bytes, size, NULL, 0), MOTE_OK);
    }
}

TEST(a_drained_trail_does_not_come_back) {
    play(
        "{mote: 1, parameters: {kept: 0.01}, emitters: [{emit: {bursts: [{count: 100}]},"
        "init: [{type: 'life', value: 'id < 5 ? 0.1 : 9'}, {type: 'velocity', value: 1}], draw: {type: 'trail', length: 'kept', points: 3}}]}");
    run(0.5, 60);
    mote_set_number(scene.world, scene.id, "kept", 50);
    run(0.1, 60);
    mote_world_draw(scene.world, NULL);
    int drawn = mote_world_stats(scene.world).drawn;
    assert_true(drawn > 0 && drawn % 95 == 0);
}

TEST(seeking_equals_playing) {
    after(0, 60, SPRAY ", update: [{type: 'turbulence', strength: 2, evolve: 1}], draw: {type: 'trail'}");
    for (int step = 0; step < 90; step++) mote_world_step(scene.world, 1.0 / 60);
    uint64_t played = scene_hash();
    assert_int_equal(mote_seek(scene.world, scene.id, 4), MOTE_OK);
    assert_int_not_equal(scene_hash(), played);
    mote_seek(scene.world, scene.id, 1.5);
    assert_int_equal(scene_hash(), played);
}

TEST(a_snapshot_brings_back_ended_instances_and_their_ids) {
    after(0.5, 60, SPRAY);
    uint64_t then = scene_hash();
    size_t size = mote_world_snapshot(scene.world, NULL, 0);
    char *bytes = test_malloc(size);
    assert_int_equal(mote_world_snapshot(scene.world, bytes, size), size);
    mote_instance next = mote_play(scene.world, scene.effect, NULL);
    mote_kill(scene.world, next);
    mote_kill(scene.world, scene.id);
    assert_int_equal(mote_world_restore(scene.world, bytes, size, NULL, 0), MOTE_ERROR_INPUT);
    assert_contains(mote_world_error(scene.world)->message, "not given");
    assert_int_equal(mote_world_restore(scene.world, bytes, size, &scene.effect, 1), MOTE_OK);
    assert_int_equal(scene_hash(), then);
    assert_int_equal(mote_play(scene.world, scene.effect, NULL), next);

    run(0.1, 60);
    uint64_t now = scene_hash();
    for (size_t at = 0; at < size; at += 7) {
        bytes[at] ^= 4;
        assert_int_equal(mote_world_restore(scene.world, bytes, size, NULL, 0), MOTE_ERROR_INPUT);
        bytes[at] ^= 4;
        assert_int_equal(mote_world_restore(scene.world, bytes, at, NULL, 0), MOTE_ERROR_INPUT);
    }
    assert_int_equal(scene_hash(), now);
    after(0, 60, SPRAY ", capacity: 9");
    assert_int_equal(mote_world_restore(scene.world, bytes, size, &scene.effect, 1), MOTE_ERROR_INPUT);
    test_free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_instance_ends_by_itself_and_its_id_goes_stale),
        CASE(stop_lets_it_finish_and_kill_does_not),
        CASE(unseeded_shots_differ_and_many_together_equal_each_alone),
        CASE(local_particles_follow_and_world_particles_stay),
        CASE(time_can_be_paused_scaled_and_outrun),
        CASE(the_budget_counts_trail_points_and_quality_thins_emission),
        CASE(a_moved_origin_keeps_the_digits_far_from_zero),
        CASE(a_z_up_host_sees_its_own_axes),
#if FLOAT_MODE_BITS
        CASE(the_hosts_floating_point_mode_changes_nothing_and_is_kept),
#endif
        CASE(wrong_calls_are_refused_by_name),
        CASE(events_survive_a_restore_and_plays_but_not_a_kill),
        CASE(a_drained_trail_does_not_come_back),
        CASE(seeking_equals_playing),
        CASE(a_snapshot_brings_back_ended_instances_and_their_ids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
