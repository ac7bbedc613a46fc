/* What a game changes while effects play: how an instance shows, its detail, its emitters, and a world's lists. */
#include "core/scene.h"

#define STATUES "emit: {bursts: [{count: 100}]}"
#define STREAM "emit: {rate: 60}, init: [{type: 'life', value: 1}]"

#define SET_CONTROL(id, member, value)                                                                                 \
    do {                                                                                                               \
        mote_controls changed = mote_get_controls(scene.world, id);                                                    \
        changed.member = (value);                                                                                      \
        assert_int_equal(mote_set_controls(scene.world, id, &changed), MOTE_OK);                                       \
    } while (0)

static mote_instance_info info(void) {
    return mote_instance_describe(scene.world, scene.id);
}

static void look_from(double z, double toward) {
    const mote_camera camera = {.position = {0, 0, z}, .target = {0, 0, toward}};
    assert_int_equal(mote_world_set_camera(scene.world, &camera), MOTE_OK);
}

static int drawn(void) {
    assert_non_null(mote_world_draw(scene.world, NULL));
    return mote_world_stats(scene.world).drawn;
}

static uint64_t hash_of_fresh(const char *keys) {
    play_emitter(keys);
    look_from(10, 0);
    return scene_hash();
}

TEST(a_tint_gives_the_records_of_an_effect_with_that_colour) {
    static const char *const draws[] = {"sprite", "point", "line", "ribbon"};
    for (int i = 0; i < LENGTH(draws); i++) {
        const char *form = STATUES ", init: [{type: 'color', value: [%s]}, {type: 'opacity', value: %g},"
                                   "{type: 'position', zone: {type: 'sphere', radius: 1}}], draw: {type: '%s'}";
        scene.play_options = (mote_play_options){0};
        uint64_t wanted = hash_of_fresh(text(form, "0.5, 0.125, 0", 0.25, draws[i]));
        mote_controls controls = mote_default_controls();
        controls.tint[0] = 0.5F, controls.tint[1] = 0.25F, controls.tint[2] = 0, controls.opacity = 0.5F;
        scene.play_options.controls = &controls;
        assert_int_equal(hash_of_fresh(text(form, "1, 0.5, 1", 0.5, draws[i])), wanted);
    }
}

TEST(a_tint_leaves_the_other_instances_alone) {
    play_emitter(STATUES);
    mote_instance other = mote_play(scene.world, scene.effect, NULL);
    SET_CONTROL(other, tint[1], 0.5F);
    look(NULL);
    assert_all(p->color[1] == 1);
    scene.id = other;
    look(NULL);
    assert_all(p->color[0] == 1 && p->color[1] == 0.5F);
}

TEST(a_hidden_instance_plays_on_unseen) {
    play_emitter(STREAM);
    look_from(10, 0);
    SET_CONTROL(scene.id, hidden, true);
    run(0.5, 60);
    assert_int_equal(drawn(), 0);
    SET_CONTROL(scene.id, hidden, false);
    assert_int_equal(drawn(), 30);
}

TEST(a_fade_is_even_and_ends_the_instance_with_an_event) {
    scene.play_options = (mote_play_options){.events = MOTE_EVENT_END, .position = {1, 2, 3}};
    play_emitter("emit: {bursts: [{count: 2}]}, init: [{type: 'life', value: 9}]");
    assert_int_equal(mote_fade_out(scene.world, scene.id, 2), MOTE_OK);
    run(0.5, 60);
    look(NULL);
    assert_all(fabsf(p->opacity - 0.75F) < 1e-6);
    run(1.5, 60);
    int count = 0;
    const mote_event *events = mote_world_events(scene.world, &count);
    assert_false(mote_is_playing(scene.world, scene.id));
    assert_int_equal(count, 1);
    assert_true(events->type == MOTE_EVENT_END && events->instance == scene.id && events->emitter == -1);
    assert_vector(events->position, 1, 2, 3, 0);
}

TEST(particles_that_never_die_last_through_a_fade) {
    play_emitter(STATUES);
    mote_fade_out(scene.world, scene.id, 1);
    run(0.5, 60);
    assert_int_equal(look(NULL), 100);
    assert_all(fabsf(p->opacity - 0.5F) < 1e-6);
    run(0.5, 60);
    assert_false(mote_is_playing(scene.world, scene.id));
}

TEST(a_restart_fires_again_and_undoes_a_fade) {
    play_emitter("emit: {delay: 0.25, bursts: [{count: 5}]}, init: [{type: 'life', value: 9}]");
    run(1, 60);
    mote_fade_out(scene.world, scene.id, 4);
    run(1, 60);
    assert_int_equal(mote_restart(scene.world, scene.id), MOTE_OK);
    run(0.5, 60);
    assert_int_equal(look(NULL), 10);
    assert_all(p->opacity == 1 && fabs(p->age - (p->id < 5 ? 2.25 : 0.25)) < 1e-6);

    play_emitter(STATUES);
    run(1, 60);
    mote_restart(scene.world, scene.id);
    run(0.1, 60);
    assert_int_equal(look(NULL), 100);
    assert_all(p->id >= 100);
}

TEST(an_emitter_that_is_off_makes_no_births) {
    scene.play_options = (mote_play_options){.emitters = &(mote_emitter_controls){"b", true}, .emitter_count = 1};
    play("{mote: 1, emitters: [{name: 'a', " STREAM "}, {name: 'b', " STREAM "}, {name: 'c', " STATUES "},"
         "{name: 'd', emit: {events: [{on: 'birth', of: 'a'}]}, init: [{type: 'life', value: 1}]}]}");
    run(0.5, 60);
    assert_int_equal(look("b"), 0);
    mote_emitter_controls read = {"b"};
    assert_int_equal(mote_get_emitter(scene.world, scene.id, &read), MOTE_OK);
    assert_true(read.off);
    mote_set_emitter(scene.world, scene.id, &(mote_emitter_controls){"b", false});
    mote_set_emitter(scene.world, scene.id, &(mote_emitter_controls){"c", true});
    mote_set_emitter(scene.world, scene.id, &(mote_emitter_controls){"d", true});
    run(0.25, 60);
    assert_true(look("a") == 45 && look("b") == 15 && look("c") == 0 && look("d") == 30);
    mote_set_emitter(scene.world, scene.id, &(mote_emitter_controls){"c", false});
    run(0.1, 60);
    assert_int_equal(look("c"), 100);
}

TEST(events_come_from_the_emitters_that_ask_with_colour_and_size) {
    const mote_emitter_controls asked = {"b", .events = MOTE_EVENT_DEATH};
    scene.play_options = (mote_play_options){.emitters = &asked, .emitter_count = 1, .events = MOTE_EVENT_END};
    play("{mote: 1, emitters: [{name: 'a', emit: {bursts: [{count: 3}]}, init: [{type: 'life', value: 0.01}]},"
         "{name: 'b', emit: {bursts: [{count: 1}]}, init: [{type: 'life', value: 0.01}, {type: 'size', value: 3},"
         "{type: 'color', value: [1, 0.5, 0.25]}]}]}");
    run(0.02, 50);
    int count = 0;
    const mote_event *events = mote_world_events(scene.world, &count);
    assert_int_equal(count, 2);
    assert_true(events->type == MOTE_EVENT_DEATH && events->emitter == 1 && events->size == 3);
    assert_vector(events->color, 1, 0.5, 0.25, 0);
    assert_int_equal(events[1].type, MOTE_EVENT_END);
}

TEST(quality_multiplies_and_falls_with_distance) {
    play_emitter("emit: {rate: 800}, init: [{type: 'life', value: 9}]");
    mote_world_set_quality(scene.world, 0.5F);
    SET_CONTROL(scene.id, quality, 0.5F);
    run(1, 60);
    assert_int_equal(info().particles, 200);
    SET_CONTROL(scene.id, thin_to, 30);
    SET_CONTROL(scene.id, thin_from, 10);
    static const int births[] = {200, 100, 0};
    for (int i = 0; i < LENGTH(births); i++) {
        uint64_t before = info().born;
        look_from(10 + 10 * i, 0);
        run(1, 60);
        assert_int_equal(info().born - before, births[i]);
    }
}

TEST(a_lower_quality_thins_living_weather_evenly_and_a_higher_one_makes_it_up) {
    play_emitter("emit: {bursts: [{count: 4000}]}");
    mote_world_set_quality(scene.world, 0.25F);
    run(0.1, 60);
    assert_int_equal(look(NULL), 1000);
    assert_uniform(p->id, 0, 4000);
    mote_world_set_quality(scene.world, 0.75F);
    run(0.1, 60);
    assert_int_equal(look(NULL), 3000);
}

static void play_frames(double seconds) {
    for (int i = 0; i < seconds * 10; i++) drawn(), run(0.1, 10);
}

TEST(an_instance_sleeps_out_of_sight_and_wakes_in_it) {
    play_emitter(STREAM);
    SET_CONTROL(scene.id, sleep_after, 1.05F);
    look_from(10, 0);
    play_frames(2);
    look_from(10, 20);
    play_frames(3);
    assert_true(info().asleep && !info().paused);
    assert_near(info().time, 3, 1e-9);
    look_from(10, 0);
    play_frames(1);
    assert_false(info().asleep);
    assert_near(info().time, 4, 1e-9);
}

TEST(one_that_would_end_does_not_sleep) {
    play_emitter("emit: {bursts: [{count: 1}]}, init: [{type: 'life', value: 2}]");
    SET_CONTROL(scene.id, sleep_after, 0.1F);
    look_from(10, 20);
    play_frames(3);
    assert_false(mote_is_playing(scene.world, scene.id));
}

TEST(groups_pause_together_and_apart_from_an_instances_own_pause) {
    play_emitter(STREAM);
    mote_controls menu = mote_default_controls();
    menu.groups = 2;
    mote_world_set_paused_groups(scene.world, 1);
    mote_instance late = mote_play(scene.world, scene.effect, NULL);
    mote_instance other = mote_play(scene.world, scene.effect, &(mote_play_options){.controls = &menu});
    mote_set_paused(scene.world, scene.id, true);
    run(1, 10);
    mote_world_set_paused_groups(scene.world, 0);
    run(0.5, 10);
    assert_near(info().time, 0, 0);
    assert_near(mote_instance_describe(scene.world, late).time, 0.5, 1e-9);
    assert_near(mote_instance_describe(scene.world, other).time, 1.5, 1e-9);
}

TEST(a_world_lists_its_instances_and_their_costs_and_is_cleared) {
    play("{mote: 1, emitters: [{" STATUES "}, {emit: {bursts: [{count: 7}]}, draw: {type: 'trail'}}]}");
    mote_instance ids[2] = {0}, second = mote_play(scene.world, scene.effect, NULL);
    assert_int_equal(mote_world_instances(scene.world, ids, 1), 2);
    assert_true(ids[0] == scene.id && ids[1] == 0);
    mote_emitter_cost costs[2];
    assert_int_equal(mote_world_costs(scene.world, costs, 2), 2);
    assert_true(costs[0].effect == scene.effect && costs[0].instances == 2 && costs[0].particles == 200);
    assert_true(costs[0].budget == 200 && costs[1].emitter == 1 && costs[1].particles == 14);
    assert_true(costs[1].operations / 14 > 2 * (costs[0].operations / 200) && costs[1].budget > 14);
    mote_world_clear(scene.world);
    assert_false(mote_is_playing(scene.world, second));
    assert_int_equal(mote_world_stats(scene.world).particles, 0);
    assert_int_equal(mote_world_costs(scene.world, costs, 2), 0);
}

TEST(parameters_and_the_transform_are_read_back) {
    scene.world_options.axes = MOTE_AXES_Z_UP;
    play("{mote: 1, parameters: {dial: {default: 1, max: 5}}, emitters: [{" STATUES "}]}");
    float value[3];
    mote_set_number(scene.world, scene.id, "dial", 9);
    assert_int_equal(mote_get_parameter(scene.world, scene.id, "dial", value), MOTE_OK);
    assert_vector(value, 5, 5, 5, 0);
    mote_move(scene.world, scene.id, &(mote_transform){{1, 2, 3}, {0, 3, 0, 4}, -2});
    mote_transform read = mote_get_transform(scene.world, scene.id);
    assert_vector(read.position, 1, 2, 3, 0);
    assert_vector(read.rotation, 0, 0.6, 0, 1e-7);
    assert_near(read.scale, -2, 0);
}

TEST(a_matrix_places_births_as_it_would_place_points) {
    static const double matrices[][16] = {
        {0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 5, 6, 7, 1},    {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
        {-3, 0, 0, 0, 0, -3, 0, 0, 0, 0, 3, 0, 1, 0, 0, 1},   {0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 4, 1},
        {0.6, 0, 0.8, 0, 0, -1, 0, 0, 0.8, 0, -0.6, 0, 0, 0}, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 1},
    };
    for (int i = 0; i < LENGTH(matrices); i++) {
        const double *m = matrices[i];
        mote_transform place = mote_transform_from_matrix(m);
        play_emitter(
            "emit: {delay: 0.01, bursts: [{count: 1}]}, init: [{type: 'position', zone: {type: 'point', center: [1, 2, 3]}}]");
        assert_int_equal(mote_teleport(scene.world, scene.id, &place), MOTE_OK);
        run(0.1, 60);
        assert_int_equal(look(NULL), 1);
        for (int k = 0; k < 3; k++)
            assert_near(scene.particles->position[k], m[k] + 2 * m[4 + k] + 3 * m[8 + k] + m[12 + k], 1e-5);
        assert_near(scene.particles->size[0], sqrt(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]), 1e-5);
    }
    mote_transform damaged = mote_transform_from_matrix((double[16]){1, 0, 0, 0, 0, NAN, 0, 0, 0, 0, 1});
    assert_int_equal(mote_teleport(scene.world, scene.id, &damaged), MOTE_ERROR_ARGUMENT);
}

TEST(emitted_births_turn_to_a_normal_in_either_axes) {
    float normals[][3] = {{3, 0, 0}, {0, -1, 0}, {0, 0, -1}, {0, 0.6F, 0.8F}};
    for (int i = 0; i < 2 * LENGTH(normals); i++) {
        const float *normal = normals[i / 2];
        scene.world_options.axes = i % 2 ? MOTE_AXES_Z_UP : MOTE_AXES_Y_UP;
        play_emitter("name: 'a', init: [{type: 'velocity', value: [0, 2, 0]}], emit: {bursts: [{time: 9, count: 1}]}");
        float q[4];
        mote_turn_up_to(scene.world_options.axes, normal, q);
        const mote_particles birth = {1, .turn = {q, q + 1, q + 2, q + 3}};
        assert_int_equal(mote_emit(scene.world, scene.id, "a", &birth), MOTE_OK);
        assert_int_equal(look(NULL), 1);
        for (int k = 0; k < 3; k++) assert_near(scene.particles->velocity[k], 2 * normal[k] / length_of(normal), 1e-6);
    }
}

TEST(wrong_controls_are_refused_by_name) {
    play_emitter("name: 'smoke', space: 'local', " STATUES);
    mote_controls controls = mote_default_controls();
    controls.opacity = NAN;
    assert_int_equal(mote_set_controls(scene.world, scene.id, &controls), MOTE_ERROR_ARGUMENT);
    assert_contains(mote_world_error(scene.world)->message, "from 0 to 1");
    controls.opacity = 1, controls.thin_from = 9, controls.thin_to = 3;
    assert_false(mote_play(scene.world, scene.effect, &(mote_play_options){.controls = &controls}));
    assert_contains(mote_world_error(scene.world)->message, "in order");
    assert_int_equal(mote_set_emitter(scene.world, scene.id, &(mote_emitter_controls){"smok"}), MOTE_ERROR_ARGUMENT);
    assert_contains(mote_world_error(scene.world)->message, "\"smoke\"");
    assert_int_equal(mote_fade_out(scene.world, scene.id, -1), MOTE_ERROR_ARGUMENT);
    float one = 1;
    assert_int_equal(mote_emit(scene.world, scene.id, "smoke", &(mote_particles){1, .turn = {&one}}),
                     MOTE_ERROR_ARGUMENT);
    assert_contains(mote_world_error(scene.world)->message, "local space");
}

/* Plays on, and sums up what a host could see. */
static uint64_t hash_of_future(const mote_instance ids[3]) {
    uint64_t hash = 0;
    for (int step = 0; step < 20; step++) {
        if (step == 5) mote_world_set_paused_groups(scene.world, 0);
        if (step == 8) look_from(20, 0);
        play_frames(0.1);
        int events = 0;
        mote_world_events(scene.world, &events);
        for (int i = 0; i < 3; i++) {
            scene.id = ids[i];
            hash = hash * 31 + scene_hash() + (uint64_t)events + (uint64_t)(info().time * 1000) + info().asleep;
        }
    }
    return hash + mote_world_stats(scene.world).displaced;
}

TEST(a_snapshot_holds_every_control) {
    scene.world_options.budget = 400;
    play("{mote: 1, emitters: [{name: 'a', " STREAM "}, {name: 'b', " STATUES "}, {name: 'c', " STREAM "},"
         "{space: 'parent', capacity: 20, full: 'replace', emit: {events: [{on: 'birth', of: 'a'}]}}]}");
    const mote_instance ids[] = {scene.id, mote_play(scene.world, scene.effect, NULL),
                                 mote_play(scene.world, scene.effect, NULL)};
    SET_CONTROL(ids[0], tint[2], 0.5F);
    SET_CONTROL(ids[0], thin_to, 40);
    SET_CONTROL(ids[1], sleep_after, 0.25F);
    SET_CONTROL(ids[1], quality, 0.75F);
    SET_CONTROL(ids[2], groups, 4);
    SET_CONTROL(ids[2], priority, 1);
    mote_set_emitter(scene.world, ids[2], &(mote_emitter_controls){"a", true});
    mote_set_emitter(scene.world, ids[2], &(mote_emitter_controls){"c", .events = MOTE_EVENT_DEATH});
    look_from(10, 20);
    play_frames(1);
    mote_restart(scene.world, ids[2]);
    mote_fade_out(scene.world, ids[0], 1.5F);
    mote_world_set_paused_groups(scene.world, 4);
    play_frames(0.2);

    size_t size = mote_world_snapshot(scene.world, NULL, 0);
    void *bytes = malloc(size);
    assert_int_equal(mote_world_snapshot(scene.world, bytes, size), size);
    uint64_t wanted = hash_of_future(ids);
    mote_world_destroy(scene.world);
    scene.world = mote_world_create(&scene.world_options, NULL);
    assert_int_equal(mote_world_restore(scene.world, bytes, size, &scene.effect, 1), MOTE_OK);
    free(bytes);
    assert_int_equal(hash_of_future(ids), wanted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_tint_gives_the_records_of_an_effect_with_that_colour),
        CASE(a_tint_leaves_the_other_instances_alone),
        CASE(a_hidden_instance_plays_on_unseen),
        CASE(a_fade_is_even_and_ends_the_instance_with_an_event),
        CASE(particles_that_never_die_last_through_a_fade),
        CASE(a_restart_fires_again_and_undoes_a_fade),
        CASE(an_emitter_that_is_off_makes_no_births),
        CASE(events_come_from_the_emitters_that_ask_with_colour_and_size),
        CASE(quality_multiplies_and_falls_with_distance),
        CASE(a_lower_quality_thins_living_weather_evenly_and_a_higher_one_makes_it_up),
        CASE(an_instance_sleeps_out_of_sight_and_wakes_in_it),
        CASE(one_that_would_end_does_not_sleep),
        CASE(groups_pause_together_and_apart_from_an_instances_own_pause),
        CASE(a_world_lists_its_instances_and_their_costs_and_is_cleared),
        CASE(parameters_and_the_transform_are_read_back),
        CASE(a_matrix_places_births_as_it_would_place_points),
        CASE(emitted_births_turn_to_a_normal_in_either_axes),
        CASE(wrong_controls_are_refused_by_name),
        CASE(a_snapshot_holds_every_control),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
