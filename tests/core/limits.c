/* Each limit of the format is allowed, one more is refused, and limits that multiply stay within a cap on memory.
 * CTest's timeout is the cap on time. */
#include "scene.h"

#include <stdio.h>

static const size_t memory_cap = (size_t)1 << 30;
static counting_heap heap;
static char *built;
static bool was_cut_short;

static void *capped_allocate(void *user, size_t size) {
    if (heap.live_bytes + size > memory_cap) return NULL;
    return counting_allocate(user, size);
}

static void hear(void *user, const mote_error *problem) {
    (void)user;
    was_cut_short = was_cut_short || strstr(problem->message, "2^30");
}

static void cap_memory(void) {
    scene.effect_options.allocator = scene.world_options.allocator =
        (mote_allocator){capped_allocate, counting_release, &heap};
    scene.world_options.report = hear;
    was_cut_short = false;
    heap.peak_bytes = 0;
}

/* `before`, then `item` many times, then `after`. The text lasts until the next call, which may use it as its item. */
static const char *repeated(const char *before, const char *item, int count, const char *end) {
    size_t length = strlen(item), at = strlen(before);
    char *made = malloc(at + length * (size_t)count + strlen(end) + 1);
    if (!made) abort();
    memcpy(made, before, at + 1);
    for (int i = 0; i < count; i++, at += length) memcpy(made + at, item, length + 1);
    memcpy(made + at, end, strlen(end) + 1);
    free(built);
    return built = made;
}

#define EMITTER "{mote: 1, emitters: [{name: 'a', emit: {rate: 9}}, {"
#define END "}]}"

TEST(each_list_may_be_as_long_as_its_limit) {
    static const struct {
        const char *before, *item, *after;
        int limit;
    } lists[] = {
        {"{mote: 1, emitters: [", "{emit: {rate: 9}},", "]}", 1024},
        {EMITTER "emit: {rate: 9}, init: [", "{type: 'velocity', value: {min: 0, max: 1}},", "]" END, 256},
        {EMITTER "emit: {rate: 9}, update: [", "{type: 'collide', shape: {type: 'box', size: 1}},", "]" END, 256},
        {EMITTER "emit: {rate: 9}, update: [", "{type: 'gather', amount: 1, radius: 2, speed: 1},", "]" END, 256},
        {EMITTER "emit: {bursts: [", "{count: 1},", "]}" END, 256},
        {EMITTER "emit: {events: [", "{on: 'alive', of: 'a', rate: 9},", "]}" END, 256},
        {EMITTER "emit: {rate: 9}, update: [{type: 'fade', value: {keys: [", "[0.5, {min: 0, max: 1}],", "]}}]" END,
         4096},
        {EMITTER "emit: {rate: 9}, update: [{type: 'fade', value: 'age", "+id", "'}]" END, 1024},
        {EMITTER "emit: {rate: 9}, update: [{type: 'fade', value: '", "id?age:", "1'}]" END, 1024},
    };
    cap_memory();
    for (int i = 0; i < LENGTH(lists); i++) {
        play(repeated(lists[i].before, lists[i].item, lists[i].limit, lists[i].after));
        run(0.5, 60);
        assert_true(look(NULL) > 0);
        assert_contains(refusal(repeated(lists[i].before, lists[i].item, lists[i].limit + 1, lists[i].after)),
                        text("%d", lists[i].limit));
    }
    assert_contains(refusal(repeated(EMITTER "emit: {rate: '", "(", 100000, "'}" END)), "64");
    assert_contains(refusal(repeated(EMITTER, "junk: 1,", 1000000, END)), "unknown key");
}

TEST(each_number_may_be_as_large_as_its_limit) {
    static const char *const pairs[][2] = {
        {"update: [{type: 'turbulence', strength: 1, octaves: 8}]",
         "update: [{type: 'turbulence', strength: 1, octaves: 9}]"},
        {"capacity: 9, emit: {rate: 1e8}", "emit: {rate: 100000001}"},
        {"capacity: 9, emit: {bursts: [{count: 1e8}]}", "emit: {bursts: [{count: 100000001}]}"},
        {"emit: {bursts: [{count: 1, repeat: 1e8, interval: 0.001}]}",
         "emit: {bursts: [{count: 1, repeat: 2, interval: 0.0009}]}"},
        {"draw: {type: 'trail', points: 64}", "draw: {type: 'trail', points: 65}"},
    };
    cap_memory();
    for (int i = 0; i < LENGTH(pairs); i++) {
        after(0.1, 60, pairs[i][0]);
        assert_contains(emitter_refusal(pairs[i][1]), "must be at");
    }
    play("{mote: 1, prewarm: 600, emitters: [{emit: {rate: 10}}]}");
    assert_int_equal(look(NULL), 6000);
    assert_contains(refusal("{mote: 1, prewarm: 600.01, emitters: []}"), "at most 600");
    assert_false(was_cut_short);
}

TEST(a_flood_stops_at_the_budget_and_its_prewarm_with_a_warning) {
    cap_memory();
    play("{mote: 1, prewarm: 600, emitters: [{emit: {rate: 1e8}}]}");
    assert_int_equal(mote_world_stats(scene.world).particles, 1 << 24);
    assert_true(was_cut_short);
}

TEST(a_chain_of_floods_makes_one_budget_of_births_a_step) {
    cap_memory();
    scene.world_options.budget = 100000;
    static char chain[1 << 17];
    size_t length = (size_t)sprintf(
        chain, "{mote: 1, emitters: [{emit: {rate: 1e8}, capacity: 100, init: [{type: 'life', value: 0}]},");
    for (int i = 1; i < 1024; i++) {
        length += (size_t)sprintf(
            chain + length,
            "{emit: {events: [{on: 'death', of: 'emitter%d', count: 1e8}]}, init: [{type: 'life', value: 0}]},", i);
    }
    sprintf(chain + length, "]}");
    play(chain);
    run(0.1, 60);
    assert_int_equal(mote_world_stats(scene.world).born, 6 * 100000);
}

TEST(events_into_a_full_emitter_take_no_memory) {
    cap_memory();
    play(repeated("{mote: 1, emitters: [{name: 'a', emit: {bursts: [{count: 40000}]}}, {capacity: 1, emit: {events: [",
                  "{on: 'birth', of: 'a'},", 256, "]}}]}"));
    assert_int_equal(mote_world_stats(scene.world).dropped, 40000 * 256 - 1);
    assert_true(heap.peak_bytes < memory_cap / 16);
}

TEST(many_quick_bursts_in_many_emitters_end_their_prewarm) {
    cap_memory();
    repeated("{capacity: 1, emit: {duration: 0.001, loop: true, bursts: [", "{count: 1e8},", 256, "]}},");
    play(repeated("{mote: 1, prewarm: 600, emitters: [", built, 64, "]}"));
    assert_true(was_cut_short);
    assert_int_equal(mote_world_stats(scene.world).particles, 64);
}

TEST(long_formulas_in_many_modules_end_their_prewarm) {
    cap_memory();
    repeated("{type: 'formula', code: 'position = position", "*0.5+age", 512, ";'},");
    play(repeated("{mote: 1, prewarm: 600, emitters: [{emit: {bursts: [{count: 4096}]}, update: [", built, 64, "]}]}"));
    assert_true(was_cut_short);
}

TEST(a_frame_that_many_drawings_multiply_is_refused) {
    cap_memory();
    play(repeated("{mote: 1, emitters: [{emit: {bursts: [{count: 1e6}]}, draw: [", "{type: 'mesh'},", 256, "]}]}"));
    assert_null(mote_world_draw(scene.world, NULL));
    assert_contains(mote_world_error(scene.world)->message, "over 2 GiB");
}

TEST(ten_times_the_size_takes_about_ten_times_the_memory_and_allocations) {
    size_t peaks[2], calls[2];
    for (int large = 0; large < 2; large++) {
        finish(NULL);
        cap_memory();
        heap.calls = 0;
        repeated("{emit: {rate: 2000}, update: [", "{type: 'vortex', strength: {min: 0, max: 1}},", 8, "]},");
        play(repeated("{mote: 1, emitters: [", built, large ? 200 : 20, "]}"));
        run(0.5, 60);
        assert_non_null(mote_world_draw(scene.world, NULL));
        peaks[large] = heap.peak_bytes, calls[large] = heap.calls;
    }
    assert_in_range(peaks[1], 4 * peaks[0], 12 * peaks[0]);
    assert_in_range(calls[1], calls[0], 12 * calls[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_list_may_be_as_long_as_its_limit),
        CASE(each_number_may_be_as_large_as_its_limit),
        CASE(a_flood_stops_at_the_budget_and_its_prewarm_with_a_warning),
        CASE(a_chain_of_floods_makes_one_budget_of_births_a_step),
        CASE(events_into_a_full_emitter_take_no_memory),
        CASE(many_quick_bursts_in_many_emitters_end_their_prewarm),
        CASE(long_formulas_in_many_modules_end_their_prewarm),
        CASE(a_frame_that_many_drawings_multiply_is_refused),
        CASE(ten_times_the_size_takes_about_ten_times_the_memory_and_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
