/* Swapping an edited effect under the instances that play it. */
#include "core/random_effect.h"
#include "core/scene.h"

static void reload_compiled(mote_effect *edited) {
    assert_int_equal(mote_world_reload(scene.world, scene.effect, edited), MOTE_OK);
    mote_effect_release(scene.effect);
    scene.effect = edited;
}

static void reload(const char *effect) {
    reload_compiled(must_compile(effect));
}

static const char *stream(const char *more) {
    return text("{mote: 1, emitters: [{emit: {rate: 100}, init: [{type: 'life', value: 9},"
                "{type: 'velocity', value: [1, 0, 0]}], %s}]}",
                more);
}

static void assert_same_particles(const particle *wanted, int count) {
    assert_int_equal(scene.count, count);
    for (int i = 0; i < count; i++) {
        const particle *a = &scene.particles[i], *b = &wanted[i];
        assert_true(a->id == b->id && a->age == b->age && a->life == b->life && a->size[0] == b->size[0]);
        assert_vector(a->position, b->position[0], b->position[1], b->position[2], 1e-4 * (1 + length_of(b->position)));
    }
}

TEST(an_edit_of_the_motion_or_the_look_keeps_every_particle) {
    scene.play_options.position[2] = 5;
    play(stream(""));
    run(1, 60);
    reload(stream("update: [{type: 'accelerate', value: [0, 2, 0]}, {type: 'fade', value: 0.5}]"));
    run(1, 60);
    assert_int_equal(look(NULL), 200);
    assert_near(mote_instance_describe(scene.world, scene.id).time, 2, 1e-9);
    EACH_PARTICLE(p) {
        assert_int_equal(p->id, p - scene.particles);
        assert_vector(p->position, p->age, pow(fmin(p->age, 1), 2), 5, 1e-4);
        assert_near(p->opacity, 0.5, 0);
    }
}

TEST(an_edit_of_the_birth_reaches_only_new_particles_and_repeats_no_burst) {
    const char *form = "{mote: 1, emitters: [{emit: {rate: %d, bursts: [{count: 5}, {time: 1.5, count: 7}]}, init: ["
                       "{type: 'life', value: 9}, {type: 'velocity', value: [%d, 0, 0]}]}]}";
    play(text(form, 10, 1));
    run(1, 60);
    reload(text(form, 20, 3));
    run(1, 60);
    assert_int_equal(look(NULL), 5 + 10 + 20 + 7);
    assert_all(p->velocity[0] == (p->id < 15 ? 1 : 3));
}

TEST(particles_that_never_die_are_born_again_when_their_birth_is_edited) {
    const char *form = "{mote: 1, emitters: [{emit: {bursts: [{count: %d}]}, init: [{type: 'size', value: %d}]}]}";
    play(text(form, 10, 1));
    run(1, 60);
    reload(text(form, 30, 2));
    assert_int_equal(look(NULL), 30);
    assert_all(p->size[0] == 2);
    run(1, 60);
    assert_int_equal(look(NULL), 30);
}

TEST(emitters_parameters_and_controls_are_matched_by_name) {
    play("{mote: 1, parameters: {set: 1, left: 1, gone: 1}, emitters: [{name: 'a', emit: {rate: 10}},"
         "{name: 'b', emit: {rate: 20}}, {name: 'c', emit: {rate: 30}}]}");
    mote_controls controls = mote_default_controls();
    controls.opacity = 0.25F;
    mote_set_controls(scene.world, scene.id, &controls);
    mote_set_number(scene.world, scene.id, "set", 7);
    run(1, 60);
    mote_set_emitter(scene.world, scene.id, &(mote_emitter_controls){"c", true});
    reload("{mote: 1, parameters: {left: 2, set: 2}, emitters: [{name: 'c', emit: {rate: 30}},"
           "{name: 'new', emit: {rate: 40}}, {name: 'a', emit: {rate: 10}}]}");
    run(1, 60);
    assert_true(look("a") == 20 && look("c") == 30 && look("new") == 40);
    assert_all(p->opacity == 0.25F);
    assert_int_equal(mote_world_stats(scene.world).particles, 90);
    float set[3], left[3];
    mote_get_parameter(scene.world, scene.id, "set", set);
    mote_get_parameter(scene.world, scene.id, "left", left);
    assert_true(set[0] == 7 && left[0] == 2);
}

TEST(particles_that_lack_what_the_edit_needs_are_dropped) {
    play(stream(""));
    run(1, 60);
    reload(stream("variables: {luck: {min: 0, max: 1}}, update: [{type: 'fade', value: 'luck'}]"));
    run(0.5, 60);
    assert_int_equal(look(NULL), 50);
    assert_int_equal(scene.particles->id, 100);
}

TEST(a_reload_that_runs_out_of_memory_leaves_a_world_that_plays_and_frees) {
    for (size_t failing = 1, has_failed = true; has_failed; failing++) {
        counting_heap heap = {0};
        scene.world_options.allocator = counting_allocator(&heap);
        play(stream(""));
        run(4, 10);
        mote_effect *edited = must_compile(stream("draw: {type: 'trail'}"));
        heap.fail_at = heap.calls + failing;
        has_failed = mote_world_reload(scene.world, scene.effect, edited) == MOTE_ERROR_MEMORY;
        heap.fail_at = 0;
        mote_effect_release(edited);
        run(0.1, 10);
        assert_true(mote_is_playing(scene.world, scene.id));
        finish(NULL);
        assert_int_equal(heap.live_bytes, 0);
    }
}

static const char *legal_effect(const mote_document *schema, uint32_t seed) {
    for (;; seed += 10000) {
        const char *source = random_effect(schema, seed, false);
        mote_effect *effect = mote_effect_parse(source, NULL, NULL);
        mote_effect_release(effect);
        if (effect) return source;
    }
}

TEST(a_random_effect_is_unchanged_by_itself_and_sound_under_another) {
    scene.world_options.budget = 3000;
    mote_document *schema = read_schema();
    for (uint32_t seed = 1; seed <= 40; seed++) {
        play(legal_effect(schema, seed));
        run(0.5, 30);
        int count = look(NULL);
        particle *before = scene.particles;
        scene.particles = NULL;
        reload(legal_effect(schema, seed));
        look(NULL);
        assert_same_particles(before, count);
        free(before);
        reload(legal_effect(schema, seed + 1000));
        run(0.2, 30);
        scene_hash();
        EACH_PARTICLE(p) assert_true(isfinite(length_of(p->position)));
        assert_true(mote_world_stats(scene.world).particles <= 3000);
    }
    mote_document_destroy(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_edit_of_the_motion_or_the_look_keeps_every_particle),
        CASE(an_edit_of_the_birth_reaches_only_new_particles_and_repeats_no_burst),
        CASE(particles_that_never_die_are_born_again_when_their_birth_is_edited),
        CASE(emitters_parameters_and_controls_are_matched_by_name),
        CASE(particles_that_lack_what_the_edit_needs_are_dropped),
        CASE(a_reload_that_runs_out_of_memory_leaves_a_world_that_plays_and_frees),
        CASE(a_random_effect_is_unchanged_by_itself_and_sound_under_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
