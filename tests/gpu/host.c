/* What a host sees of an instance on the GPU: where it plays, what that costs, and what happens when the GPU fails. */
#include "twins.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#define SPRAY "{type: 'velocity', value: {min: -3, max: 3}}"
#define FOUNTAIN "{name: 'a', emit: {rate: '600 * p'}, init: [{type: 'life', value: {min: 0.3, max: 0.7}}, " SPRAY "]}"
#define EFFECT(emitters) "{mote: 1, parameters: {p: 1}, emitters: [" emitters "]}"

static mote_world *gpu_world(void) {
    return twins.worlds[ON_GPU];
}

static void hit_nothing(void *user, const mote_sweep *sweep) {
    (void)user, (void)sweep;
}

static void check_stays_on_cpu(mote_world *world, const char *text, const char *reason) {
    mote_effect *effect = compile_or_fail(text);
    const mote_parameter many = {"p", {100}};
    mote_play_options options = {.parameters = &many, .parameter_count = 1, .simulate = MOTE_SIMULATE_GPU};
    assert_int_equal(mote_play(world, effect, &options), 0);
    assert_int_equal(mote_world_error(world)->status, MOTE_ERROR_UNSUPPORTED);
    assert_contains(mote_world_error(world)->message, reason);
    assert_int_not_equal(mote_world_prepare_gpu(world, effect), MOTE_OK);
    options.simulate = MOTE_SIMULATE_AUTO;
    const char *why = mote_why_on_cpu(world, mote_play(world, effect, &options));
    assert_non_null(why);
    assert_contains(why, reason);
    mote_effect_release(effect);
}

TEST(what_the_gpu_cannot_play_is_refused_or_left_to_the_cpu_with_its_reason) {
    twins.world_options.collide = hit_nothing;
    start_twins();
    check_stays_on_cpu(twins.worlds[ON_CPU], EFFECT(FOUNTAIN), "no GPU");
    check_stays_on_cpu(gpu_world(), EFFECT("{emit: {rate: 9}, update: [{type: 'collide', shape: {type: 'host'}}]}"),
                       "callback");
    twins.refuses_shaders = true;
    check_stays_on_cpu(gpu_world(), EFFECT(FOUNTAIN), "refused");
}

TEST(a_zone_that_no_buffer_can_hold_is_left_to_the_cpu) {
    twins.largest_buffer = 8192;
    start_twins();
    check_stays_on_cpu(
        gpu_world(),
        EFFECT(
            "{emit: {rate: 9}, init: [{type: 'position', zone: {type: 'image', image: 'builtin:wordmark', size: [4, 1]}}]}"),
        "zones");
}

TEST(auto_takes_the_gpu_for_a_large_effect_that_the_host_does_not_write) {
    mote_parameter amount = {"p", {1}};
    twins.play_options =
        (mote_play_options){.parameters = &amount, .parameter_count = 1, .simulate = MOTE_SIMULATE_AUTO};
    play_twins(FOUNTAIN);
    assert_contains(mote_why_on_cpu(gpu_world(), twins.ids[ON_GPU]), "too few");
    amount.value[0] = 100;
    play_on_both(compile_or_fail(EFFECT(FOUNTAIN)));
    assert_null(mote_why_on_cpu(gpu_world(), twins.ids[ON_GPU]));
    assert_int_equal(mote_emit(gpu_world(), twins.ids[ON_GPU], "a", &(mote_particles){1}), MOTE_ERROR_UNSUPPORTED);
    assert_int_equal(mote_write_particles(gpu_world(), twins.ids[ON_GPU], "a", &(mote_particles){1}),
                     MOTE_ERROR_UNSUPPORTED);
    assert_int_equal(mote_world_snapshot(gpu_world(), NULL, 0), 0);
    mote_kill(gpu_world(), twins.ids[ON_GPU]);
    play_on_both(
        compile_or_fail(EFFECT("{emit: {rate: 1e5}, draw: [{sort: 'depth'}, {type: 'trail', sort: 'depth'}]}")));
    assert_contains(mote_why_on_cpu(gpu_world(), twins.ids[ON_GPU]), "several materials");
    twins.play_options.persistent = true;
    play_on_both(compile_or_fail(EFFECT(FOUNTAIN)));
    assert_contains(mote_why_on_cpu(gpu_world(), twins.ids[ON_GPU]), "write or emit");
    assert_true(mote_world_snapshot(gpu_world(), NULL, 0) > 0);
}

/* A record reads some ten columns and writes eight words. The fountain's step reads three more, and the storm's reads
 * twelve and writes eight. Births and the closing of holes add a little. */
TEST(a_frame_takes_few_passes_and_moves_only_its_particles) {
    static const struct {
        const char *file;
        double bytes;
    } workloads[] = {{MOTE_SOURCE_DIR "/bench/workloads/fountain.mote.json", 104},
                     {MOTE_SOURCE_DIR "/bench/workloads/storm.mote.json", 168}};
    enum { FRAMES = 30, PARTICLES = 16000 };
    const mote_parameter rate = {"rate", {PARTICLES / 2.0F}};
    for (int i = 0; i < 2; i++) {
        twins.is_late = true, twins.play_options = (mote_play_options){.parameters = &rate, .parameter_count = 1};
        start_twins();
        mote_effect *effect = mote_effect_load(workloads[i].file, NULL, NULL);
        assert_int_equal(mote_world_prepare_gpu(gpu_world(), effect), MOTE_OK);
        uint64_t shaders = mote_world_gpu_stats(gpu_world()).shaders;
        play_on_both(effect);
        run_twins(2.5, 30), run_twins(0.2, 60);
        mote_gpu_stats before = mote_world_gpu_stats(gpu_world());
        for (int frame = 0; frame < FRAMES; frame++)
            run_twins(1.0 / 60, 60), assert_non_null(mote_world_draw(gpu_world(), NULL));
        mote_gpu_stats after = mote_world_gpu_stats(gpu_world());
        assert_int_equal(after.waits, 0);
        assert_int_equal(after.shaders, shaders);
        assert_in_range(after.dispatches - before.dispatches, 5 * FRAMES, 8 * FRAMES);
        assert_in_range(after.uploaded - before.uploaded, 1, 3000 * FRAMES);
        assert_in_range(after.read_back - before.read_back, 1, 256 * FRAMES);
        assert_in_range((after.moved - before.moved) / FRAMES / PARTICLES, 70, workloads[i].bytes);
        assert_in_range(after.bytes / PARTICLES, 70, 256);
    }
}

TEST(a_seek_a_prewarm_and_a_pause_give_the_same_particles) {
    twins.is_late = true;
    start_twins();
    play_on_both(compile_or_fail("{mote: 1, parameters: {p: 1}, prewarm: 1, emitters: [" FOUNTAIN "]}"));
    compare_after(0.2, 60);
    ON_BOTH(mote_seek, 2.5);
    compare_after(0, 60);
    ON_BOTH(mote_seek, 0.1);
    ON_BOTH(mote_set_paused, true);
    run_twins(0.2, 60);
    settle_twins();
    assert_true(compare_frames(NULL) > 200);
}

TEST(a_lower_quality_thins_what_lasts_and_a_higher_makes_it_up) {
    play_twins("{emit: {bursts: [{time: 0, count: 1000}]}, init: [" SPRAY "]}");
    EACH_SIDE(side) mote_world_set_quality(twins.worlds[side], 0.3F);
    run_twins(0.1, 30);
    assert_int_equal(compare_particles(), 300);
    EACH_SIDE(side) mote_world_set_quality(twins.worlds[side], 0.8F);
    run_twins(0.1, 30);
    assert_int_equal(compare_particles(), 800);
}

TEST(a_stopped_instance_ends_once_only_the_endless_are_left) {
    twins.is_late = true;
    play_twins("{emit: {bursts: [{time: 0, count: 50}]}}," FOUNTAIN);
    run_twins(0.2, 30);
    EACH_SIDE(side) mote_stop(twins.worlds[side], twins.ids[side]);
    while (mote_is_playing(twins.worlds[ON_CPU], twins.ids[ON_CPU])) {
        assert_true(mote_is_playing(gpu_world(), twins.ids[ON_GPU]));
        run_twins(1.0 / 30, 30);
    }
    run_twins(4.0 / 30, 30);
    assert_false(mote_is_playing(gpu_world(), twins.ids[ON_GPU]));
}

TEST(bounds_hold_the_same_box) {
    play_twins(FOUNTAIN);
    run_twins(0.5, 30);
    mote_box boxes[SIDES];
    EACH_SIDE(side) assert_true(mote_instance_bounds(twins.worlds[side], twins.ids[side], &boxes[side]));
    for (int axis = 0; axis < 3; axis++) {
        assert_near(boxes[ON_GPU].min[axis], boxes[ON_CPU].min[axis], 1e-4);
        assert_near(boxes[ON_GPU].max[axis], boxes[ON_CPU].max[axis], 1e-4);
    }
}

TEST(an_edit_keeps_the_particles_that_it_stores_alike) {
    play_twins(FOUNTAIN);
    run_twins(0.3, 30);
    mote_effect *edited = compile_or_fail(
        EFFECT("{name: 'a', emit: {rate: '600 * p'}, init: [{type: 'life', value: {min: 0.3, max: 0.7}}, " SPRAY "],"
               " update: [{type: 'accelerate', value: [0, -5, 0]}], draw: {blend: 'add'}}"));
    EACH_SIDE(side) assert_int_equal(mote_world_reload(twins.worlds[side], twins.effect, edited), MOTE_OK);
    mote_effect_release(edited);
    assert_null(mote_why_on_cpu(gpu_world(), twins.ids[ON_GPU]));
    compare_after(0.1, 30);
}

TEST(with_no_room_on_the_gpu_births_are_dropped_and_the_step_says_so) {
    play_twins(FOUNTAIN);
    run_twins(0.2, 30);
    twins.has_no_room = true;
    mote_set_number(gpu_world(), twins.ids[ON_GPU], "p", 1000);
    assert_int_equal(mote_world_step(gpu_world(), 1.0 / 30), MOTE_ERROR_MEMORY);
    mote_stats stats = mote_world_stats(gpu_world());
    assert_int_equal(stats.born + stats.dropped, 120 + 20000);
    assert_true(stats.dropped > 15000 && stats.particles >= 120);
    assert_null(mote_world_draw(gpu_world(), NULL));
    twins.has_no_room = false;
    assert_int_equal(mote_world_step(gpu_world(), 1.0 / 30), MOTE_OK);
    assert_non_null(mote_world_draw(gpu_world(), NULL));
}

TEST(a_lost_gpu_fails_one_step_and_leaves_the_cpus_instances_playing) {
    play_twins(FOUNTAIN);
    mote_instance other = mote_play(gpu_world(), twins.effect, NULL);
    run_twins(0.1, 30);
    twins.is_lost = true;
    assert_int_equal(mote_world_step(gpu_world(), 1.0 / 30), MOTE_ERROR_UNSUPPORTED);
    assert_contains(mote_world_error(gpu_world())->message, "lost");
    assert_false(mote_is_playing(gpu_world(), twins.ids[ON_GPU]));
    assert_int_equal(mote_world_step(gpu_world(), 1.0 / 30), MOTE_OK);
    assert_int_equal(mote_world_stats(gpu_world()).particles, mote_count_particles(gpu_world(), other, "a"));
    assert_int_equal(mote_world_draw(gpu_world(), NULL)->batch_count, 1);
    check_stays_on_cpu(gpu_world(), EFFECT(FOUNTAIN), "lost");
}

TEST(memory_goes_back_and_the_hosts_bindings_stay) {
    counting_heap heap = {0};
    twins.world_options.allocator = counting_allocator(&heap);
    play_twins("{emit: {bursts: [{time: 0.05, count: 50000}]}, init: [{type: 'life', value: 0.1}]}");
    GLuint own;
    GLint bound[2];
    glGenBuffers(1, &own);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, own);
    glBufferData(GL_SHADER_STORAGE_BUFFER, 1024, NULL, GL_STATIC_DRAW);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 2, own, 256, 512);
    compare_after(0.1, 30);
    glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, 2, bound),
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_START, 2, bound + 1);
    assert_true(bound[0] == (GLint)own && bound[1] == 256);
    assert_true(mote_world_gpu_stats(gpu_world()).bytes > 3000000);
    run_twins(0.2, 30), compare_frames(NULL), run_twins(5, 60);
    assert_true(mote_world_gpu_stats(gpu_world()).bytes < 100000);
    assert_int_equal(finish_twins(NULL), 0);
    assert_int_equal(heap.live_bytes, 0);
}

int main(int count, char **words) {
    if (count > 1) cmocka_set_test_filter(words[1]);
    const struct CMUnitTest tests[] = {
        CASE(what_the_gpu_cannot_play_is_refused_or_left_to_the_cpu_with_its_reason),
        CASE(a_zone_that_no_buffer_can_hold_is_left_to_the_cpu),
        CASE(auto_takes_the_gpu_for_a_large_effect_that_the_host_does_not_write),
        CASE(a_frame_takes_few_passes_and_moves_only_its_particles),
        CASE(a_seek_a_prewarm_and_a_pause_give_the_same_particles),
        CASE(a_lower_quality_thins_what_lasts_and_a_higher_makes_it_up),
        CASE(a_stopped_instance_ends_once_only_the_endless_are_left),
        CASE(bounds_hold_the_same_box),
        CASE(an_edit_keeps_the_particles_that_it_stores_alike),
        CASE(with_no_room_on_the_gpu_births_are_dropped_and_the_step_says_so),
        CASE(a_lost_gpu_fails_one_step_and_leaves_the_cpus_instances_playing),
        CASE(memory_goes_back_and_the_hosts_bindings_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
