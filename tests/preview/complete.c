/* Choosing a camera, a moment and a duration. */
#include "mote/preview.h"
#include "support/test.h"

#include <stdio.h>

#define EXPLOSION                                                                                                       \
    "emit: {bursts: [{time: 0, count: 500}]}, init: [{type: 'life', value: 1.5}, {type: 'radial_velocity', speed: 9}]," \
    "update: [{type: 'fade', value: {keys: [[0, 1], [1, 0]]}}]"

static mote_effect *make(const char *emitter, const char *rest) {
    char text[2048];
    snprintf(text, sizeof text, "{mote: 1, emitters: [{name: 'a', %s}], %s}", emitter, rest);
    mote_error error;
    mote_effect *effect = mote_effect_parse(text, NULL, &error);
    if (!effect) fail_with("%s", error.message);
    return effect;
}

typedef struct {
    mote_preview preview;
    int alive;     /* at its time */
    double inside; /* the share of those that its camera sees */
    double fill;   /* how far toward the picture's edge the farthest of those lies */
} outcome;

static void look(outcome *seen, mote_world *world, mote_instance instance) {
    enum { MOST = 4000 };
    static float places[3][MOST];
    mote_particles particles = {.count = MOST, .position = {places[0], places[1], places[2]}};
    seen->alive = mote_count_particles(world, instance, "a");
    if (!seen->alive) return;
    assert_int_equal(mote_read_particles(world, instance, "a", &particles), MOTE_OK);
    const mote_view *view = &mote_world_draw(world, &seen->preview.camera)->view;
    for (int i = 0; i < particles.count; i++) {
        double right = 0, up = 0, depth = 0;
        for (int axis = 0; axis < 3; axis++) {
            double offset = places[axis][i] - view->position[axis];
            right += offset * view->right[axis];
            up += offset * view->up[axis];
            depth += offset * view->forward[axis];
        }
        double reach = fmax(fabs(right) / view->aspect, fabs(up)) / (depth * view->half_height);
        if (depth < view->near_plane || reach > 1) continue;
        seen->inside += 1.0 / particles.count;
        seen->fill = fmax(seen->fill, reach);
    }
}

static outcome complete(const char *emitter, const char *rest, float aspect) {
    mote_effect *effect = make(emitter, rest);
    outcome seen = {*mote_effect_preview(effect)};
    assert_int_equal(mote_preview_complete(&seen.preview, effect, &(mote_preview_options){aspect}, NULL), MOTE_OK);
    assert_true(seen.preview.has_camera && seen.preview.has_time && seen.preview.has_duration);
    seen.preview.camera.aspect = aspect;

    mote_world *world = mote_world_create(&(mote_world_options){.budget = 100000}, NULL);
    mote_instance instance = mote_play(world, effect, &(mote_play_options){.fixed_seed = true});
    assert_int_equal(mote_world_set_camera(world, &seen.preview.camera), MOTE_OK);
    mote_seek(world, instance, seen.preview.time);
    look(&seen, world, instance);
    mote_world_destroy(world);
    mote_effect_release(effect);
    return seen;
}

TEST(an_explosion_is_caught_in_flight_and_played_to_its_end) {
    outcome seen = complete(EXPLOSION, "", 16.0F / 9);
    assert_near(seen.preview.time, 0.6, 0.4);
    assert_near(seen.preview.duration, 1.6, 0.11);
    assert_near(seen.inside, 1, 1e-6);
    assert_true(seen.fill > 0.25);
}

TEST(any_size_place_and_shape_fills_any_picture) {
    static const char *const zones[] = {"size: [0.002, 0.002, 0.002]", "size: [9000, 9000, 9000]",
                                        "size: [50, 1, 1], center: [700, -300, 90]", "size: [1, 50, 1]",
                                        "size: [50, 0, 50]"};
    for (size_t i = 0; i < 2 * sizeof zones / sizeof *zones; i++) {
        char emitter[256];
        snprintf(emitter, sizeof emitter,
                 "emit: {rate: 500}, init: [{type: 'life', value: 2}, {type: 'size', value: 1e-5},"
                 "{type: 'position', zone: {type: 'box', %s}}]",
                 zones[i / 2]);
        outcome seen = complete(emitter, "", i % 2 ? 0.5F : 2);
        assert_true(seen.alive > 700);
        assert_near(seen.inside, 1, 0.01);
        assert_true(seen.fill > 0.8);
    }
}

TEST(a_flat_effect_is_seen_from_above) {
    outcome seen = complete("emit: {rate: 99}, init: [{type: 'position', zone: {type: 'circle', radius: 30}}]", "", 1);
    assert_true(seen.preview.camera.position[1] > 20);
}

TEST(a_stray_does_not_shrink_the_rest) {
    outcome seen = complete("emit: {bursts: [{time: 0, count: 2000}]}, init: [{type: 'position', zone: {type: 'sphere',"
                            "radius: 20}}, {type: 'velocity', value: ['id < 3 ? 100000 : 0', 0, 0]}]",
                            "", 1);
    assert_true(seen.inside > 0.98);
    assert_true(seen.preview.camera.position[2] < 100);
}

TEST(a_late_or_brief_effect_is_found) {
    assert_true(complete("emit: {rate: 50, delay: 100}, init: [{type: 'life', value: 1}]", "", 1).alive > 25);
    assert_int_equal(
        complete("emit: {bursts: [{time: 0, count: 3}]}, init: [{type: 'life', value: 0.01}]", "", 1).alive, 3);
    assert_int_equal(complete("emit: {bursts: [{time: 7, count: 3}]}, init: [{type: 'life', value: 0.1}]", "", 1).alive,
                     3);
}

TEST(a_flood_is_sampled_over_its_whole_life) {
    mote_effect *effect =
        make("emit: {rate: 5e7}, init: [{type: 'life', value: 2}, {type: 'velocity', value: [0, 50, 0]}]", "");
    mote_preview preview = *mote_effect_preview(effect);
    assert_int_equal(mote_preview_complete(&preview, effect, NULL, NULL), MOTE_OK);
    assert_near(preview.camera.target[1], 50, 8);
    mote_effect_release(effect);
}

TEST(a_path_is_framed_and_played_whole) {
    outcome seen = complete("emit: {rate: 100}, init: [{type: 'life', value: 0.5}]",
                            "preview: {path: [[0, [0, 0, 0]], [12, [240, 0, 0]]]}", 1);
    assert_near(seen.preview.camera.target[0], 120, 15);
    assert_near(seen.preview.duration, 12, 0);
}

TEST(an_effect_that_shows_nothing_still_gets_a_usable_preview) {
    outcome seen = complete("emit: {rate: 5}, draw: {type: 'none'}", "", 1);
    assert_near(seen.preview.time, 0, 0);
    assert_true(seen.preview.duration > 0 && seen.preview.duration <= 10);
}

TEST(what_the_file_says_is_kept) {
    outcome seen = complete(EXPLOSION, "preview: {time: 1.25, camera: {position: [1, 2, 3], target: [0, 0, 0]}}", 1);
    assert_near(seen.preview.time, 1.25, 0);
    assert_near(seen.preview.camera.position[2], 3, 0);
    assert_near(complete(EXPLOSION, "preview: {duration: 9}", 1).preview.duration, 9, 0);
}

TEST(a_time_within_the_clip_leaves_the_camera_alone) {
    outcome free_choice = complete(EXPLOSION, "", 1), timed = complete(EXPLOSION, "preview: {time: 0.1}", 1);
    assert_memory_equal(&free_choice.preview.camera, &timed.preview.camera, sizeof(mote_camera));
}

TEST(a_failure_leaves_the_preview_alone_and_leaks_nothing) {
    mote_effect *effect = make(EXPLOSION, "");
    mote_preview preview = *mote_effect_preview(effect);
    assert_int_equal(mote_preview_complete(&preview, effect, &(mote_preview_options){NAN}, NULL), MOTE_ERROR_ARGUMENT);
    for (counting_heap heap = {.fail_at = 1};; heap = (counting_heap){.fail_at = heap.fail_at + 1}) {
        mote_error error = {0};
        mote_preview_options options = {.allocator = counting_allocator(&heap)};
        mote_status status = mote_preview_complete(&preview, effect, &options, &error);
        assert_int_equal(heap.live_bytes, 0);
        if (heap.calls < heap.fail_at) break;
        if (status == MOTE_OK) { /* the world could do without that allocation */
            preview = *mote_effect_preview(effect);
            continue;
        }
        assert_int_equal(error.status, MOTE_ERROR_MEMORY);
        assert_false(preview.has_camera || preview.has_time || preview.has_duration);
    }
    assert_true(preview.has_camera);
    mote_effect_release(effect);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_explosion_is_caught_in_flight_and_played_to_its_end),
        cmocka_unit_test(any_size_place_and_shape_fills_any_picture),
        cmocka_unit_test(a_flat_effect_is_seen_from_above),
        cmocka_unit_test(a_stray_does_not_shrink_the_rest),
        cmocka_unit_test(a_late_or_brief_effect_is_found),
        cmocka_unit_test(a_flood_is_sampled_over_its_whole_life),
        cmocka_unit_test(a_path_is_framed_and_played_whole),
        cmocka_unit_test(an_effect_that_shows_nothing_still_gets_a_usable_preview),
        cmocka_unit_test(what_the_file_says_is_kept),
        cmocka_unit_test(a_time_within_the_clip_leaves_the_camera_alone),
        cmocka_unit_test(a_failure_leaves_the_preview_alone_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
