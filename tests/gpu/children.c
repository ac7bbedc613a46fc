/* Events on the GPU: the children that they make, and what the host is told. */
#include "twins.h"

#define LIFE "{type: 'life', value: {min: 0.2, max: 0.6}}"
#define SPRAY "{type: 'velocity', value: {min: [-3, -4, -3], max: [3, 2, 3]}}"
#define BOUNCERS(keys)                                                                                                 \
    "{name: 'a', " keys " emit: {rate: 300}, variables: {hue: {min: 0, max: 1}}, init: [" LIFE "," SPRAY "],"          \
    " update: [{type: 'accelerate', value: [0, -9.8, 0]}, {type: 'collide', shape: {type: 'plane', center: [0, -0.4, 0]}}]}"

/* A child's velocity tells which event it came from, so a child in another's place would show. */
#define FAMILY(keys)                                                                                                      \
    BOUNCERS(keys)                                                                                                        \
    ",{name: 'b', emit: {rate: 100, duration: 0.3, loop: true, bursts: [{time: 0.1, count: 5}], events: ["                \
    "   {on: 'birth', of: 'a', count: 1}, {on: 'death', of: 'a', count: {min: 0, max: 4}},"                               \
    "   {on: 'collision', of: 'a', count: '1 + 3 * parent.hue'}, {on: 'alive', of: 'a', rate: '20 + 90 * parent.hue'}]}," \
    " init: [" LIFE "," SPRAY ", {type: 'color', value: ['parent.hue', 'parent.age', 'cycle_time']},"                     \
    "  {type: 'size', value: '1 + index / count + event.normal.y'}]},"                                                    \
    "{emit: {events: [{on: 'death', of: 'b', count: 1}]}, init: [" LIFE "," SPRAY "]}"

TEST(children_of_every_event_are_numbered_by_their_moments) {
    play_twins(FAMILY(""));
    compare_after(0.8, 60);
    play_twins(FAMILY(""));
    compare_after(0.8, 10);
}

TEST(they_are_the_same_when_nothing_can_wait) {
    twins.is_late = true;
    play_twins(FAMILY(""));
    compare_after(0.6, 20);
    assert_int_equal(mote_world_gpu_stats(twins.worlds[ON_GPU]).waits, 0);
    assert_int_equal(twins.warnings, 0);
}

TEST(children_at_one_moment_keep_their_parents_order) {
    play_twins(
        "{name: 'a', emit: {bursts: [{time: 0, count: 700}]}, init: [{type: 'life', value: 0.25}, " SPRAY "]},"
        "{capacity: 9000, emit: {events: [{on: 'alive', of: 'a', rate: 40}, {on: 'death', of: 'a', count: 5}]}, init: [" SPRAY
        "]}");
    compare_after(0.2, 60);
    compare_after(0.1, 60);
    assert_int_equal(mote_world_stats(twins.worlds[ON_GPU]).dropped, 700 * 15 - 9000);
}

TEST(moments_stay_exact_on_an_old_clock) {
    play_twins("{name: 'a', emit: {delay: 1000, rate: 200}, init: [" LIFE "," SPRAY "]},"
               "{emit: {events: [{on: 'alive', of: 'a', rate: 50}, {on: 'death', of: 'a', count: 2}]}, init: [" LIFE
               "," SPRAY "]}");
    ON_BOTH(mote_seek, 1000);
    compare_after(0.7, 60);
}

TEST(followers_go_with_their_parents_and_on_from_their_deaths) {
    play_twins(BOUNCERS(
        "space: 'local',") ",{space: 'parent', emit: {events: [{on: 'birth', of: 'a', count: 2}, {on: 'alive', of: 'a', rate: 9}]},"
                           " init: [{type: 'life', value: 0.8}, " SPRAY "]}");
    for (int i = 1; i <= 20; i++) {
        ON_BOTH(mote_move, &(mote_transform){{i * 0.1, 0, 0}});
        run_twins(1.0 / 30, 30);
    }
    compare_after(0, 60);
}

enum { MOST_EVENTS = 4096 };

static void keep_events(int side, mote_event *kept, int *count) {
    int fresh = 0;
    const mote_event *events = mote_world_events(twins.worlds[side], &fresh);
    assert_true(*count + fresh <= MOST_EVENTS);
    if (fresh) memcpy(kept + *count, events, (size_t)fresh * sizeof *events);
    *count += fresh;
}

TEST(the_host_is_told_the_same_events_in_the_same_order_however_late) {
    static mote_event events[SIDES][MOST_EVENTS];
    for (int is_late = 0; is_late < 2; is_late++) {
        twins.is_late = is_late, twins.world_options.axes = MOTE_AXES_Z_UP;
        twins.play_options.events = MOTE_EVENT_BIRTH | MOTE_EVENT_DEATH | MOTE_EVENT_COLLISION | MOTE_EVENT_END;
        play_twins(BOUNCERS(""));
        int counts[SIDES] = {0};
        for (int step = 0; step < 45; step++) {
            EACH_SIDE(side) step == 15 ? mote_stop(twins.worlds[side], twins.ids[side]) : MOTE_OK;
            run_twins(1.0 / 30, 30);
            EACH_SIDE(side) keep_events(side, events[side], &counts[side]);
        }
        assert_int_equal(counts[ON_GPU], counts[ON_CPU]);
        assert_int_equal(events[ON_GPU][counts[ON_GPU] - 1].type, MOTE_EVENT_END);
        for (int i = 0; i < counts[ON_CPU] - 1; i++) {
            const mote_event *found = &events[ON_GPU][i], *wanted = &events[ON_CPU][i];
            assert_true(found->type == wanted->type && found->id == wanted->id && found->instance == twins.ids[ON_GPU]);
            assert_near(found->time, wanted->time, 1e-6);
            for (int k = 0; k < 3; k++) {
                assert_near(found->position[k], wanted->position[k], 1e-4);
                assert_near(found->velocity[k], wanted->velocity[k], 1e-4);
                assert_near(found->normal[k], wanted->normal[k], 1e-4);
            }
        }
    }
}

TEST(events_that_find_no_room_are_reported) {
    twins.largest_buffer = 1 << 20;
    play_twins("{name: 'a', emit: {bursts: [{time: 0, count: 20000}]}, init: [{type: 'life', value: 0.05}]},"
               "{emit: {events: [{on: 'death', of: 'a', count: 1}]}}");
    run_twins(0.1, 30);
    assert_int_equal(twins.warnings, 1);
}

#define PARENTS "{name: 'a', emit: {bursts: [{time: 0, count: 100}]}, init: [{type: 'life', value: 0.05}]}"
#define CHILDREN "{emit: {events: [{on: 'death', of: 'a', count: 8}]}}"

TEST(children_that_the_cpu_has_not_heard_of_keep_to_the_budget) {
    twins.is_late = true, twins.world_options.budget = 1000;
    play_twins(PARENTS "," CHILDREN "," CHILDREN);
    run_twins(0.1, 30);
    settle_twins();
    mote_stats stats = mote_world_stats(twins.worlds[ON_GPU]);
    assert_int_equal(stats.born, 100 + 1000);
    assert_int_equal(stats.dropped, 600);
    assert_int_equal(stats.displaced, 0);
    assert_int_equal(twins.warnings, 0);
}

TEST(room_that_both_processors_gave_out_is_taken_back) {
    twins.is_late = true, twins.world_options.budget = 1000;
    play_twins(PARENTS "," CHILDREN);
    run_twins(2.0 / 30, 30);
    mote_effect *burst = compile_or_fail("{mote: 1, emitters: [{emit: {bursts: [{time: 0, count: 700}]}}]}");
    assert_true(mote_play(twins.worlds[ON_GPU], burst, NULL));
    mote_effect_release(burst);
    run_twins(0.3, 30);
    settle_twins();
    assert_int_equal(mote_world_stats(twins.worlds[ON_GPU]).born, 100 + 800 + 700);
    assert_in_range(mote_world_stats(twins.worlds[ON_GPU]).particles, 990, 1000);
}

/* They come to 500,000, and no count arrives meanwhile. */
TEST(a_prewarm_waits_for_room_for_its_children_or_else_warns) {
    for (int can_wait = 0; can_wait < 2; can_wait++) {
        twins.is_late = true, twins.can_wait = can_wait, twins.warnings = 0;
        start_twins();
        play_on_both(compile_or_fail("{mote: 1, prewarm: 0.25, emitters: [{name: 'a', emit: {rate: 2000}},"
                                     "{emit: {events: [{on: 'birth', of: 'a', count: 1000}]}}]}"));
        settle_twins();
        mote_stats wanted = mote_world_stats(twins.worlds[ON_CPU]), found = mote_world_stats(twins.worlds[ON_GPU]);
        assert_int_equal(found.born + found.dropped, wanted.born);
        assert_int_equal(found.dropped == 0, can_wait);
        assert_int_equal(twins.warnings, !can_wait);
    }
}

int main(int count, char **words) {
    if (count > 1) cmocka_set_test_filter(words[1]);
    const struct CMUnitTest tests[] = {
        CASE(children_of_every_event_are_numbered_by_their_moments),
        CASE(they_are_the_same_when_nothing_can_wait),
        CASE(children_at_one_moment_keep_their_parents_order),
        CASE(moments_stay_exact_on_an_old_clock),
        CASE(followers_go_with_their_parents_and_on_from_their_deaths),
        CASE(the_host_is_told_the_same_events_in_the_same_order_however_late),
        CASE(events_that_find_no_room_are_reported),
        CASE(children_that_the_cpu_has_not_heard_of_keep_to_the_budget),
        CASE(room_that_both_processors_gave_out_is_taken_back),
        CASE(a_prewarm_waits_for_room_for_its_children_or_else_warns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
