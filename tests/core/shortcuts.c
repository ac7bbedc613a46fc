/* A world keeps things from one step to the next that only save time: early births, foreseen deaths, the end of an even
 * flow, and the last order of drawing. A snapshot holds none of them. So a world that is restored before each step must
 * stay the same as one that plays on, whatever the host does to both. */
#include "scene.h"

#include "base/hash.h"

enum { INSTANCES = 9, STEPS = 700 };

static const char *const inits[] = {
    "{type: 'position', zone: {type: 'box', size: [2, 1, 2]}}",
    "{type: 'size', value: 'width'}",
    "{type: 'position', space: 'world', zone: {type: 'sphere', radius: 1}}",
    "{type: 'size', value: 'fract(time)'}",
    "{type: 'velocity', value: 'id % 97 == 96 ? 1e16 : 0'}",
};

static const char *const keys[] = {
    "emit: {rate: 'rate'}",
    "emit: {rate: 'rate'}, space: 'local'",
    "emit: {rate: 'rate', per_distance: 3}",
    "emit: {rate: 'rate', duration: 2.5, loop: true, bursts: [{time: 1.25, count: 9}]}",
    "emit: {rate: 'rate'}, capacity: 70, full: 'replace'",
};

static uint32_t seed, draws;

static int pick(int count) {
    return (int)(hash_join(seed, draws++) % (uint32_t)count);
}

static mote_transform pick_transform(void) {
    return (mote_transform){{pick(9) - 4, pick(3), pick(9) - 4}, {0, (float)pick(2), 0, 1}, pick(4) ? 1 : 1.5F};
}

static void disturb(mote_world *world, mote_instance id) {
    mote_transform place = pick_transform();
    mote_controls controls = mote_default_controls();
    controls.quality = pick(2) ? 1 : 0.5F, controls.opacity = pick(4) ? 1 : 0.5F, controls.priority = pick(2);
    float life = 0.3F;
    switch (pick(13)) {
    case 0: mote_move(world, id, &place); break;
    case 1: mote_teleport(world, id, &place); break;
    case 2: mote_set_number(world, id, "rate", (float)(10 + pick(90))); break;
    case 3: mote_set_number(world, id, "width", (float)pick(5)); break;
    case 4: mote_world_set_origin(world, (double[]){pick(50) * 0.37, 0, 0}); break;
    case 5: mote_set_controls(world, id, &controls); break;
    case 6: mote_set_emitter(world, id, &(mote_emitter_controls){"a", !pick(5), (unsigned)pick(4)}); break;
    case 7: mote_emit(world, id, "a", &(mote_particles){1 + pick(3)}); break;
    case 8: mote_emit(world, id, "a", &(mote_particles){1, .life = &life}); break;
    case 9: mote_set_paused(world, id, !pick(4)); break;
    case 10: mote_set_time_scale(world, id, 0.5 + pick(3) * 0.5); break;
    case 11: mote_restart(world, id); break;
    default:
        if (!pick(3)) mote_write_particles(world, id, "a", &(mote_particles){1, .life = &life});
    }
}

/* Returns a hash of all that the host then sees. */
static uint64_t take_step(mote_world *world, int step) {
    mote_instance ids[INSTANCES];
    draws = (uint32_t)step << 8;
    int count = mote_world_instances(world, ids, INSTANCES);
    if (!pick(12)) disturb(world, ids[pick(count)]);
    assert_int_equal(mote_world_step(world, pick(40) ? 1.0 / 60 : pick(9) * 0.01), MOTE_OK);

    mote_camera camera = {.position = {30 * sin(step * 0.01), 5, 30 * cos(step * 0.01)}};
    const mote_frame *frame = mote_world_draw(world, &camera);
    mote_stats stats = mote_world_stats(world);
    int event_count;
    const mote_event *events = mote_world_events(world, &event_count);
    const uint64_t counts[] = {(uint64_t)stats.particles, stats.born, stats.dropped, stats.displaced};
    uint64_t hash = hash_bytes(hash_bytes(0, counts, sizeof counts), frame->records, frame->size);
    return hash_bytes(hash, events, (size_t)event_count * sizeof *events);
}

static mote_world *copy_of(const mote_world *world, mote_effect *effect, const mote_world_options *options) {
    static char snapshot[1 << 21];
    size_t size = mote_world_snapshot(world, snapshot, sizeof snapshot);
    assert_true(size <= sizeof snapshot);
    mote_world *copy = mote_world_create(options, NULL);
    assert_int_equal(mote_world_restore(copy, snapshot, size, &effect, 1), MOTE_OK);
    return copy;
}

static void compare_worlds(const char *init, const char *emitter) {
    mote_effect *effect = must_compile(
        text("{mote: 1, parameters: {rate: 50, width: 1}, emitters: [{name: 'a', %s, init: ["
             "{type: 'life', value: {min: 1, max: 2}}, {type: 'velocity', value: {min: -2, max: 2}},"
             "{type: 'spin', value: {min: -90, max: 90}}, %s], update: [{type: 'accelerate', value: [0, -3, 0]},"
             "{type: 'scale', value: {keys: [[0, 0.1], [0.5, 0.5], [1, 0.2]]}}]}]}",
             emitter, init));
    const mote_world_options options = {.budget = seed % 3 ? 0 : 600};
    mote_world *steady = mote_world_create(&options, NULL);
    for (int i = 0; i < INSTANCES; i++)
        mote_play(steady, effect, &(mote_play_options){.position = {i % 3, 0, i * 0.3}, .persistent = true});
    mote_world *restored = copy_of(steady, effect, &options);
    for (int step = 0; step < STEPS; step++) {
        if (take_step(steady, step) != take_step(restored, step))
            fail_with("with %s and %s, the worlds part at step %d", emitter, init, step);
        mote_world *next = copy_of(restored, effect, &options);
        mote_world_destroy(restored);
        restored = next;
    }
    assert_true(mote_world_stats(steady).born > 2000);
    mote_world_destroy(steady);
    mote_world_destroy(restored);
    mote_effect_release(effect);
}

TEST(a_world_that_plays_on_is_the_same_as_one_that_is_restored_for_each_step) {
    for (seed = 0; seed < LENGTH(inits) * LENGTH(keys); seed++)
        compare_worlds(inits[seed % LENGTH(inits)], keys[seed / LENGTH(inits)]);
}

/* Foreseen deaths are taken from a few dozen cohorts at a time. */
TEST(a_crowd_loses_the_same_particles_as_after_a_restore) {
    const mote_world_options options = {0};
    play_emitter("emit: {rate: 60}, init: [{type: 'life', value: {min: 0.5, max: 1.5}}]");
    for (int i = 0; i < 250; i++) mote_play(scene.world, scene.effect, NULL);
    run(2, 60);
    for (int step = 0; step < 20; step++) {
        mote_world *worlds[] = {scene.world, copy_of(scene.world, scene.effect, &options)};
        for (int k = 0; k < 2; k++) mote_world_step(worlds[k], 1.0 / 60);
        assert_in_range(mote_world_stats(worlds[0]).particles, 14000, 16000);
        assert_int_equal(mote_world_stats(worlds[0]).particles, mote_world_stats(worlds[1]).particles);
        mote_world_destroy(worlds[1]);
    }
}

/* The age of a long life rounds by more than a forecast allows for an emitter whose own lives are short. */
TEST(long_lives_from_the_host_end_at_the_same_step_as_after_a_restore) {
    enum { EMITTED = 120 };
    const mote_world_options options = {0};
    scene.play_options.persistent = true;
    play_emitter("name: 'a', emit: {rate: 0}, init: [{type: 'life', value: {min: 0, max: 0.5}}]");
    for (int step = 0; step < 1000 * 60 + 2 * EMITTED; step++) {
        float life = 1000;
        if (step < EMITTED) mote_emit(scene.world, scene.id, "a", &(mote_particles){1, .life = &life});
        mote_world *restored = step > 999 * 60 ? copy_of(scene.world, scene.effect, &options) : NULL;
        mote_world_step(scene.world, 1.0 / 60);
        if (!restored) continue;
        mote_world_step(restored, 1.0 / 60);
        assert_int_equal(mote_world_stats(scene.world).particles, mote_world_stats(restored).particles);
        mote_world_destroy(restored);
    }
    assert_int_equal(mote_world_stats(scene.world).born, EMITTED);
    assert_int_equal(mote_world_stats(scene.world).particles, 0);
}

/* The sprites of a whole page have their flight worked out by the writer of records, and not by their program. */
TEST(sprites_in_flight_are_drawn_where_they_are_read) {
    static const char *const pulls[] = {"0", "[0, -9.8, 0]", "[1, -9.8, 0]"};
    for (int i = 0; i < 2 * LENGTH(pulls); i++) {
        scene.play_options.scale = i % 2 ? 1 : 1.7F;
        int count =
            after(1, 60,
                  text("emit: {rate: 900}, init: [{type: 'life', value: {min: 0.5, max: 1}},"
                       "{type: 'velocity', value: {min: -2, max: 2}}, {type: 'angle', value: {min: 0, max: 90}},"
                       "{type: 'spin', value: {min: 0, max: 200}}], update: [{type: 'accelerate', value: %s}]",
                       pulls[i / 2]));
        const mote_frame *frame = mote_world_draw(scene.world, NULL);
        assert_true(count > 512 && frame->size == (size_t)count * sizeof(mote_sprite));
        const mote_sprite *sprite = frame->records;
        EACH_PARTICLE(p) {
            assert_memory_equal(sprite->position, p->position, sizeof p->position);
            assert_near(sprite->angle * (360.0 / 65536), p->angle, 0.01);
            sprite++;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_world_that_plays_on_is_the_same_as_one_that_is_restored_for_each_step),
        CASE(a_crowd_loses_the_same_particles_as_after_a_restore),
        CASE(long_lives_from_the_host_end_at_the_same_step_as_after_a_restore),
        CASE(sprites_in_flight_are_drawn_where_they_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
