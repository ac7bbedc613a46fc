/* The player: a moment has the same particles however it was reached. */
#include "mote/preview.h"
#include "support/test.h"

#include <stdio.h>

enum { MOST = 512, PLENTY = 1 << 24 };

/* Its force depends on where a particle is, so the length of each step shows in the result. */
#define SWIRL                                                                                                          \
    "parameters: {push: 1}, preview: {path: [[0, [0, 0, 0]], [0.7, [3, 0, 0]], [0.7, [0, 5, 0]], [2, [0, 5, 4]]]},"    \
    "emitters: [{name: 'a', emit: {rate: 90}, init: [{type: 'life', value: 2}, {type: 'radial_velocity', speed: 2}],"  \
    "update: [{type: 'accelerate', value: ['push - position.x * 9', 'sin(position.x * 3)', 0]}]}]"

#define WEATHER                                                                                                        \
    "emitters: [{name: 'a', emit: {rate: 90}, init: [{type: 'life', value: 2},"                                        \
    "{type: 'position', zone: {type: 'screen'}}]}]"

typedef struct {
    mote_effect *effect;
    mote_world *world;
    mote_player *player;
} show;

typedef struct {
    int count;
    float position[3][MOST];
} cloud;

static mote_effect *make(const char *members) {
    char text[2048];
    snprintf(text, sizeof text, "{mote: 1, %s}", members);
    mote_error error;
    mote_effect *effect = mote_effect_parse(text, NULL, &error);
    if (!effect) fail_with("%s", error.message);
    return effect;
}

static show open_show(const char *members, mote_player_options options) {
    show self = {make(members), mote_world_create(NULL, NULL)};
    if (options.period) options.repeated = self.effect;
    self.player = mote_player_create(self.world, self.effect, &options, NULL);
    assert_non_null(self.player);
    return self;
}

static void close_show(show *self) {
    mote_player_destroy(self->player);
    mote_world_destroy(self->world);
    mote_effect_release(self->effect);
}

/* Returns how many calls it took. */
static int seek(show *self, double time) {
    int calls = 0;
    for (; mote_player_time(self->player) != time; calls++) {
        assert_int_equal(mote_player_step_toward(self->player, time, NULL), MOTE_OK);
        assert_true(calls < 10000);
    }
    return calls;
}

static cloud cloud_at(show *self, double time) {
    seek(self, time);
    cloud seen = {0};
    mote_instance instance;
    for (int i = 0; (instance = mote_player_instance(self->player, i)); i++) {
        mote_particles particles = {.count = MOST - seen.count};
        for (int axis = 0; axis < 3; axis++) particles.position[axis] = seen.position[axis] + seen.count;
        assert_int_equal(mote_read_particles(self->world, instance, "a", &particles), MOTE_OK);
        seen.count += particles.count;
    }
    return seen;
}

static bool is_same(cloud a, cloud b) {
    bool same = a.count == b.count;
    for (int i = 0; same && i < 3 * a.count; i++) same = a.position[i % 3][i / 3] == b.position[i % 3][i / 3];
    return same;
}

static void set_cues(show *self, const mote_cue *cues, int count) {
    assert_int_equal(mote_player_set_cues(self->player, cues, count, NULL), MOTE_OK);
}

static void set_camera(show *self, double x, bool from_start) {
    mote_camera camera = {.position = {x, 0, 10}, .target = {x, 0, 0}};
    assert_int_equal(mote_player_set_camera(self->player, &camera, from_start, NULL), MOTE_OK);
}

static cloud swirl_at(double time, mote_player_options options, const mote_cue *cues, int count) {
    show fresh = open_show(SWIRL, options);
    set_cues(&fresh, cues, count);
    cloud seen = cloud_at(&fresh, time);
    close_show(&fresh);
    return seen;
}

TEST(a_moment_is_the_same_however_it_was_reached) {
    const mote_cue cues[] = {{-1, {"push", {2}}}, {0.41, {"push", {-7}}}};
    const mote_player_options ways[] = {{0},
                                        {.history_bytes = PLENTY},
                                        {.history_bytes = 20000},
                                        {.history_bytes = PLENTY, .clip_start = 0.31, .clip_fps = 7},
                                        {.history_bytes = PLENTY, .period = 0.9}};
    assert_false(is_same(swirl_at(1, ways[0], cues, 2), swirl_at(1, (mote_player_options){.fps = 50}, cues, 2)));
    for (size_t way = 0; way < sizeof ways / sizeof *ways; way++) {
        show wandering = open_show(SWIRL, ways[way]);
        set_cues(&wandering, cues, 2);
        uint32_t random = 1;
        double time = 0;
        for (int i = 0; i < 40; i++) {
            random = random * 1664525 + 1013904223;
            time = i % 4 ? time + (random >> 27) / 1e3 : (random >> 24) / 100.0;
            if (!is_same(cloud_at(&wandering, time), swirl_at(time, ways[way], cues, 2))) {
                fail_with("way %zu differs at %g s", way, time);
            }
        }
        close_show(&wandering);
    }
}

TEST(history_makes_going_back_and_going_on_short) {
    show self = open_show(SWIRL, (mote_player_options){.history_bytes = PLENTY});
    assert_int_equal(seek(&self, 5), 301);
    assert_in_range(seek(&self, 4.105), 2, 20);
    assert_int_equal(seek(&self, 4.11), 2);
    close_show(&self);
}

TEST(a_clip_never_goes_back) {
    show self = open_show(SWIRL, (mote_player_options){.fps = 30, .clip_start = 0.31, .clip_fps = 7});
    assert_int_equal(seek(&self, 0.31), 11);
    for (int frame = 1; frame < 30; frame++) assert_int_equal(seek(&self, 0.31 + frame / 7.0), 5);
    close_show(&self);
}

TEST(new_cues_change_the_past_only_if_they_lie_in_it) {
    const mote_player_options options = {.history_bytes = PLENTY};
    const mote_cue cues[] = {{0.6, {"push", {9}}}, {1.505, {"push", {-9}}}};
    show self = open_show(SWIRL, options);
    seek(&self, 1.505);
    set_cues(&self, cues, 1);
    assert_true(mote_player_time(self.player) == -1);
    assert_true(is_same(cloud_at(&self, 1.505), swirl_at(1.505, options, cues, 1)));
    set_cues(&self, cues, 2);
    assert_true(mote_player_time(self.player) == 1.505);
    assert_true(is_same(cloud_at(&self, 2), swirl_at(2, options, cues, 2)));
    set_cues(&self, NULL, 0);
    assert_true(is_same(cloud_at(&self, 2), swirl_at(2, options, NULL, 0)));
    close_show(&self);
}

TEST(weather_is_replayed_under_a_camera_that_was_always_there) {
    show moved = open_show(WEATHER, (mote_player_options){.history_bytes = PLENTY});
    show still = open_show(WEATHER, (mote_player_options){0});
    set_camera(&still, 100, true);
    set_camera(&moved, 0, true);
    seek(&moved, 1);
    set_camera(&moved, 100, false);
    assert_int_equal(seek(&moved, 1.5), 30);
    assert_false(is_same(cloud_at(&moved, 1.5), cloud_at(&still, 1.5)));
    set_camera(&moved, 100, true);
    assert_true(is_same(cloud_at(&moved, 1.5), cloud_at(&still, 1.5)));
    set_camera(&moved, 100, true);
    assert_int_equal(seek(&moved, 1.5), 0);
    close_show(&moved);
    close_show(&still);
}

TEST(a_camera_that_nothing_follows_costs_no_replay) {
    show self = open_show(SWIRL, (mote_player_options){0});
    seek(&self, 1);
    set_camera(&self, 100, true);
    assert_int_equal(seek(&self, 1), 0);
    close_show(&self);
}

TEST(a_jump_in_the_path_leaves_no_births_between) {
    show self = open_show("preview: {path: [[0, [0, 0, 0]], [0.505, [0, 0, 0]], [0.505, [50, 0, 0]]]},"
                          "emitters: [{name: 'a', emit: {rate: 400, per_distance: 1}}]",
                          (mote_player_options){0});
    cloud seen = cloud_at(&self, 1);
    assert_in_range(seen.count, 399, 401);
    for (int i = 0; i < seen.count; i++) assert_true(seen.position[0][i] == 0 || seen.position[0][i] == 50);
    double position[3];
    mote_player_position(self.player, position);
    assert_near(position[0], 50, 0);
    close_show(&self);
}

TEST(a_cue_names_its_parameter_in_any_letter_case) {
    const mote_player_options options = {0};
    cloud wanted = swirl_at(1, options, &(mote_cue){0.5, {"push", {9}}}, 1);
    assert_true(is_same(swirl_at(1, options, &(mote_cue){0.5, {"Push", {9}}}, 1), wanted));
}

TEST(with_z_up_the_path_is_turned_as_the_particles_are) {
    static const char members[] =
        "preview: {path: [[0, [1, 2, 3]], [0.5, [2, 4, 6]], [0.5, [0, 5, 1]], [2, [0, 8, 4]]]},"
        "emitters: [{name: 'a', emit: {rate: 20, bursts: [{count: 1}]},"
        "init: [{type: 'life', value: 2}, {type: 'inherit_velocity', value: 1}]}]";
    show y_up = open_show(members, (mote_player_options){0});
    show z_up = {make(members), mote_world_create(&(mote_world_options){.axes = MOTE_AXES_Z_UP}, NULL)};
    z_up.player = mote_player_create(z_up.world, z_up.effect, NULL, NULL);
    cloud wanted = cloud_at(&y_up, 1), found = cloud_at(&z_up, 1);
    assert_int_equal(found.count, 21);
    for (int i = 0; i < found.count; i++) {
        assert_near(found.position[1][i], -wanted.position[2][i], 1e-4);
        assert_near(found.position[2][i], wanted.position[1][i], 1e-4);
    }
    double position[3];
    mote_player_position(z_up.player, position);
    assert_near(position[1], -2, 1e-6);
    assert_near(position[2], 6, 1e-6);
    close_show(&y_up);
    close_show(&z_up);
}

TEST(an_effect_that_has_ended_costs_no_more_steps) {
    show self =
        open_show("emitters: [{name: 'a', emit: {bursts: [{time: 0, count: 3}]}, init: [{type: 'life', value: 1}]}]",
                  (mote_player_options){0});
    assert_in_range(seek(&self, 1e6), 60, 65);
    assert_true(mote_player_instance(self.player, 0) == 0);
    assert_int_equal(cloud_at(&self, 0.5).count, 3);
    close_show(&self);
}

TEST(wrong_calls_are_refused_and_change_nothing) {
    show self = open_show(SWIRL, (mote_player_options){0});
    seek(&self, 0.5);
    mote_error error;
    assert_null(mote_player_create(self.world, NULL, NULL, &error));
    assert_null(mote_player_create(self.world, self.effect, &(mote_player_options){.fps = NAN}, &error));
    assert_null(mote_player_create(self.world, self.effect, &(mote_player_options){.repeated = self.effect}, &error));
    assert_int_equal(mote_player_step_toward(self.player, -1, &error), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_player_set_camera(self.player, NULL, true, &error), MOTE_ERROR_ARGUMENT);
    mote_player_set_cues(self.player, &(mote_cue){0, {"pull"}}, 1, &error);
    assert_contains(error.message, "no parameter \"pull\"");
    mote_player_set_cues(self.player, &(mote_cue){0, {"push", {NAN}}}, 1, &error);
    assert_contains(error.message, "finite");
    mote_player_set_cues(self.player, (mote_cue[]){{1, {"push"}}, {0, {"push"}}}, 2, &error);
    assert_contains(error.message, "in order");
    assert_true(mote_player_time(self.player) == 0.5);
    close_show(&self);
}

TEST(running_out_of_memory_leaks_nothing_and_can_be_survived) {
    const mote_cue cue = {-1, {"push", {2}}};
    cloud wanted = swirl_at(0.61, (mote_player_options){0}, &cue, 1);
    for (size_t fail_at = 2, calls = SIZE_MAX; fail_at <= calls; fail_at++) {
        counting_heap heap = {.fail_at = fail_at};
        show self =
            open_show(SWIRL, (mote_player_options){.history_bytes = PLENTY, .allocator = counting_allocator(&heap)});
        if (mote_player_set_cues(self.player, &cue, 1, NULL) != MOTE_OK) set_cues(&self, &cue, 1);
        mote_status status = mote_player_step_toward(self.player, 0, NULL);
        assert_true(status == MOTE_OK || status == MOTE_ERROR_MEMORY);
        seek(&self, 0.605);
        assert_true(is_same(cloud_at(&self, 0.61), wanted));
        close_show(&self);
        assert_int_equal(heap.live_bytes, 0);
        calls = heap.calls;
    }
}

TEST(a_burst_at_time_0_inherits_the_speed_of_the_path) {
    show self = open_show("preview: {path: [[0, [0, 0, 0]], [10, [400, 0, 0]]]}, emitters: [{name: 'a',"
                          "emit: {bursts: [{time: 0, count: 1}]}, init: [{type: 'inherit_velocity', value: 1}]}]",
                          (mote_player_options){0});
    assert_near(cloud_at(&self, 1).position[0][0], 40, 1e-3);
    close_show(&self);
}

TEST(a_reload_goes_on_from_the_present_and_going_back_plays_the_edit_from_its_start) {
#define LIFTED(parameters, lift)                                                                                       \
    "parameters: {" parameters "}, emitters: [{name: 'a', emit: {bursts: [{count: 1}]},"                               \
    "update: [{type: 'accelerate', value: ['push', " #lift ", 0]}]}]"
    show self = open_show(LIFTED("gone: 0, push: 0", 0), (mote_player_options){.history_bytes = PLENTY});
    const mote_cue cues[] = {{0.5, {"gone", {1}}}, {2, {"push", {2}}}};
    assert_int_equal(mote_player_set_cues(self.player, cues, 2, NULL), MOTE_OK);
    seek(&self, 1);
    mote_effect *edited = make(LIFTED("push: 0", 2));
    assert_int_equal(mote_player_reload(self.player, edited, NULL), MOTE_OK);
    mote_effect_release(self.effect);
    self.effect = edited;
    assert_int_equal(seek(&self, 1), 0);
    cloud seen = cloud_at(&self, 3);
    assert_near(seen.position[0][0], 1, 1e-4);
    assert_near(seen.position[1][0], 4, 1e-4);
    assert_near(cloud_at(&self, 2).position[1][0], 4, 1e-4);
    assert_near(cloud_at(&self, 3).position[1][0], 9, 1e-4);
    close_show(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_at_time_0_inherits_the_speed_of_the_path),
        cmocka_unit_test(a_moment_is_the_same_however_it_was_reached),
        cmocka_unit_test(history_makes_going_back_and_going_on_short),
        cmocka_unit_test(a_reload_goes_on_from_the_present_and_going_back_plays_the_edit_from_its_start),
        cmocka_unit_test(a_clip_never_goes_back),
        cmocka_unit_test(new_cues_change_the_past_only_if_they_lie_in_it),
        cmocka_unit_test(weather_is_replayed_under_a_camera_that_was_always_there),
        cmocka_unit_test(a_camera_that_nothing_follows_costs_no_replay),
        cmocka_unit_test(a_jump_in_the_path_leaves_no_births_between),
        cmocka_unit_test(a_cue_names_its_parameter_in_any_letter_case),
        cmocka_unit_test(with_z_up_the_path_is_turned_as_the_particles_are),
        cmocka_unit_test(an_effect_that_has_ended_costs_no_more_steps),
        cmocka_unit_test(wrong_calls_are_refused_and_change_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing_and_can_be_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
