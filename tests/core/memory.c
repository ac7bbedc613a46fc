/* How much memory is used, when it is asked for, and what happens when there is none. */
#include "scene.h"

static const char busy[] =
    "{mote: 1, prewarm: 0.05, parameters: {lift: 1}, emitters: [{name: 'a', variables: {v: {min: 0, max: 1}}, emit: {rate: 3000, bursts: [{count: 70}],"
    "duration: 0.25, loop: true}, init: [{type: 'life', value: {min: 0.05, max: 0.3}}, {type: 'position', zone: {type: 'mesh', mesh: 'builtin:cube'}},"
    "{type: 'position', zone: {type: 'route', points: [0, 1]}}], update: [{type: 'accelerate', value: [0, '-90 * lift', 0]},"
    "{type: 'turbulence', strength: 1}, {type: 'collide', shape: {type: 'plane'}}, {type: 'fade', value: {keys: [[0, 1], [1, 0]]}}],"
    "draw: [{texture: 'builtin:square', sort: 'depth'}, {type: 'trail', length: 0.05}]},"
    "{emit: {events: [{on: 'death', of: 'a', count: 'parent.v * 2'}, {on: 'alive', of: 'a', rate: 5}]}, init: [{type: 'life', value: 0.1}],"
    "draw: {type: 'ribbon'}}], preview: {path: [[0, 0]]}}";

static void play_frames(int count) {
    for (int i = 0; i < count; i++) {
        assert_int_equal(mote_world_step(scene.world, 1.0 / 60), MOTE_OK);
        assert_non_null(mote_world_draw(scene.world, NULL));
    }
}

TEST(steady_play_allocates_nothing) {
    counting_heap heap = {0};
    scene.world_options.allocator = counting_allocator(&heap);
    scene.play_options.events = MOTE_EVENT_DEATH;
    play(busy);
    play_frames(300);
    size_t calls = heap.calls;
    play_frames(600);
    assert_int_equal(heap.calls, calls);
    finish(NULL);
    assert_int_equal(heap.live_bytes, 0);
}

TEST(a_particle_of_the_fountain_takes_at_most_64_bytes) {
    counting_heap heap = {0};
    scene.world_options.allocator = counting_allocator(&heap);
    mote_effect *fountain = mote_effect_load(MOTE_SOURCE_DIR "/bench/workloads/fountain.mote.json", NULL, NULL);
    scene.world = mote_world_create(&scene.world_options, NULL);
    mote_play(scene.world, fountain, NULL);
    mote_effect_release(fountain);
    run(5, 60);
    assert_in_range(mote_world_stats(scene.world).particles, 99000, 101000);
    assert_in_range(heap.live_bytes, mote_world_stats(scene.world).state_bytes, 64 * 100000);
    finish(NULL);
}

TEST(a_million_instances_leave_memory_level) {
    counting_heap heap = {0};
    scene.world_options.allocator = counting_allocator(&heap);
    play_emitter("emit: {bursts: [{count: 2}]}, init: [{type: 'life', value: 0.02}]");
    size_t early = 0;
    for (int shot = 0; shot < 1000000; shot++) {
        mote_instance id = mote_play(scene.world, scene.effect, NULL);
        if (shot % 2) mote_kill(scene.world, id);
        if (shot % 100 == 0) play_frames(1);
        if (shot == 10000) early = heap.live_bytes;
    }
    assert_int_equal(heap.live_bytes, early);
    finish(NULL);
}

enum { MEGABYTE = 1000000 };

/* The stats count all but the world's own two small structs. */
static void assert_all_is_counted(const counting_heap *heap) {
    mote_stats stats = mote_world_stats(scene.world);
    assert_in_range(heap->live_bytes - stats.state_bytes - stats.frame_bytes, 0, 8192);
}

static const char chain[] = "{mote: 1, emitters: [{name: 'a', emit: {bursts: [{time: 0.01, count: 300}]}},"
                            "{name: 'b', emit: {events: [{on: 'birth', of: 'a', count: 700}]}},"
                            "{name: 'c', emit: {events: [{on: 'birth', of: 'b', count: 700}]}},"
                            "{name: 'd', emit: {events: [{on: 'birth', of: 'c', count: 700}]}}]}";

TEST(a_chain_of_events_is_bounded_by_the_budget) {
    counting_heap heap = {0};
    scene.world_options = (mote_world_options){.budget = 1000000, .allocator = counting_allocator(&heap)};
    play(chain);
    play_frames(1);
    assert_int_equal(mote_world_stats(scene.world).particles, 1000000);
    assert_in_range(heap.peak_bytes, 0, 200 * MEGABYTE);
    assert_all_is_counted(&heap);
    finish(NULL);
}

TEST(once_memory_has_run_out_a_step_asks_for_no_more) {
    counting_heap heap = {0};
    scene.world_options = (mote_world_options){.budget = 1000000, .allocator = counting_allocator(&heap)};
    play(chain);
    heap.fail_at = heap.calls + 40;
    assert_int_equal(mote_world_step(scene.world, 0.5), MOTE_ERROR_MEMORY);
    assert_int_equal(heap.calls, heap.fail_at);
    assert_int_equal(mote_world_step(scene.world, 0.5), MOTE_OK);
    finish(NULL);
}

/* One in 5,000 of them plays on, so that the survivors are scattered all through the memory. */
static void play_a_spike(void) {
    mote_effect *brief = must_compile(
        "{mote: 1, parameters: {lasts: 0.2}, emitters: [{emit: {bursts: [{count: 20}]}, init: [{type: 'life', value: 'lasts'},"
        "{type: 'radial_velocity', speed: 1}], draw: {sort: 'depth'}}]}");
    for (int i = 0; i < 50000; i++) {
        mote_parameter lasts = {"lasts", {i % 5000 ? 0.2F : 999}};
        mote_play_options options = {
            .position = {i % 100}, .parameters = &lasts, .parameter_count = 1, .events = MOTE_EVENT_DEATH};
        assert_true(mote_play(scene.world, brief, &options));
    }
    mote_effect_release(brief);
}

TEST(memory_and_snapshots_shrink_again_after_a_spike) {
    counting_heap heap = {0};
    scene.world_options.allocator = counting_allocator(&heap);
    play(busy);
    play_frames(60);
    size_t calm = mote_world_snapshot(scene.world, NULL, 0);
    play_a_spike();
    for (int frame = 0; frame < 3; frame++) mote_world_draw(scene.world, NULL), mote_world_step(scene.world, 0.1);
    assert_true(heap.live_bytes > (size_t)100 * MEGABYTE);
    assert_all_is_counted(&heap);
    assert_in_range(mote_world_snapshot(scene.world, NULL, 0), 0, 1.5 * (double)calm);

    play_frames(60 * 60);
    assert_int_equal(mote_world_stats(scene.world).instances, 11);
    assert_in_range(heap.live_bytes, 0, 4 * MEGABYTE);
    assert_all_is_counted(&heap);
    size_t calls = heap.calls;
    play_frames(60 * 40);
    assert_int_equal(heap.calls, calls);
    finish(NULL);
}

TEST(giving_memory_back_changes_no_particle) {
    uint64_t hashes[2];
    for (int has_spike = 0; has_spike < 2; has_spike++) {
        scene.play_options.seed = 1;
        play(busy);
        mote_effect *flood = must_compile("{mote: 1, emitters: [{emit: {bursts: [{count: 200000}]}}]}");
        if (has_spike) mote_kill(scene.world, mote_play(scene.world, flood, NULL));
        mote_effect_release(flood);
        run(50, 30);
        assert_in_range(mote_world_stats(scene.world).state_bytes, 0, 2 * MEGABYTE);
        hashes[has_spike] = scene_hash();
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(spare_memory_serves_an_effect_of_another_layout) {
    counting_heap heap = {0};
    scene.world_options.allocator = counting_allocator(&heap);
    play_emitter("emit: {bursts: [{count: 200000}]}");
    mote_kill(scene.world, scene.id);
    size_t before = heap.live_bytes;
    mote_effect *wider =
        must_compile("{mote: 1, emitters: [{emit: {bursts: [{count: 100000}]}, init: ["
                     "{type: 'color', value: {min: [0, 0, 0], max: 1}}, {type: 'size', value: {min: 1, max: 2}}]}]}");
    mote_play(scene.world, wider, NULL);
    mote_effect_release(wider);
    assert_int_equal(mote_world_stats(scene.world).particles, 100000);
    assert_in_range(heap.live_bytes, before, before + MEGABYTE / 5);
    finish(NULL);
}

static bool is_for_want_of_memory(const mote_error *error) {
    assert_int_equal(error->status, MOTE_ERROR_MEMORY);
    assert_contains(error->message, "out of memory");
    return true;
}

/* Returns whether every call succeeded. After a failure, the world must go on. */
static bool use_a_world(counting_heap *heap, mote_effect *effect) {
    static char snapshot[1 << 20];
    mote_error error;
    mote_world *world = mote_world_create(&(mote_world_options){.allocator = counting_allocator(heap)}, &error);
    if (!world) return !is_for_want_of_memory(&error);
    int failures = 0;
    for (int round = 0; round < 2; round++) {
        mote_instance id =
            mote_play(world, effect, &(mote_play_options){.events = MOTE_EVENT_BIRTH | MOTE_EVENT_COLLISION});
        failures += !id;
        for (int step = 0; step < 4; step++)
            failures += (mote_world_step(world, 0.03) != MOTE_OK) + !mote_world_draw(world, NULL);
        failures += id && mote_emit(world, id, "a", &(mote_particles){.count = 300}) != MOTE_OK;
        size_t size = mote_world_snapshot(world, snapshot, sizeof snapshot);
        assert_true(size <= sizeof snapshot);
        failures += mote_world_restore(world, snapshot, size, NULL, 0) != MOTE_OK;
    }
    assert_true(mote_world_stats(world).particles > 300);
    if (failures) is_for_want_of_memory(mote_world_error(world));
    mote_world_destroy(world);
    return !failures;
}

TEST(the_living_move_on_when_memory_has_run_out) {
    counting_heap heap = {0};
    scene.world_options.allocator = counting_allocator(&heap);
    after(
        0, 60,
        "emit: {bursts: [{count: 9000}], rate: 1e6}, init: [{type: 'velocity', value: 1}], update: [{type: 'limit_speed', value: 9}]");
    heap.fail_at = heap.calls + 1;
    assert_int_equal(mote_world_step(scene.world, 0.02), MOTE_ERROR_MEMORY);
    look(NULL);
    assert_all(fabsf(p->position[0] - p->age) < 1e-6);
    finish(NULL);
}

TEST(each_allocation_can_fail) {
    for (size_t fail_at = 1;; fail_at++) {
        counting_heap heap = {.fail_at = fail_at};
        mote_error error;
        mote_effect *effect =
            mote_effect_parse(busy, &(mote_effect_options){.allocator = counting_allocator(&heap)}, &error);
        bool succeeded = effect ? use_a_world(&heap, effect) : !is_for_want_of_memory(&error);
        mote_effect_release(effect);
        assert_int_equal(heap.live_bytes, 0);
        assert_int_equal(succeeded, heap.calls < fail_at);
        if (!succeeded) continue;
        assert_true(fail_at > 100);
        break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(steady_play_allocates_nothing),
        CASE(a_particle_of_the_fountain_takes_at_most_64_bytes),
        CASE(a_million_instances_leave_memory_level),
        CASE(a_chain_of_events_is_bounded_by_the_budget),
        CASE(once_memory_has_run_out_a_step_asks_for_no_more),
        CASE(memory_and_snapshots_shrink_again_after_a_spike),
        CASE(giving_memory_back_changes_no_particle),
        CASE(spare_memory_serves_an_effect_of_another_layout),
        CASE(the_living_move_on_when_memory_has_run_out),
        CASE(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
