/* What must not show from outside: restores, failed allocations, shared pages and joined draws. */
#include "scene.h"

#include "base/hash.h"

#define TRAILS                                                                                                         \
    "name: 'a', emit: {bursts: [{count: 4}]},"                                                                         \
    "init: [{type: 'life', value: 'id < 2 ? 0.1 : id < 3 ? 0.25 : 9'}, {type: 'velocity', value: 1}],"                 \
    "draw: [{type: 'trail', length: 1}, {type: 'ribbon'}]"

static char snapshot[1 << 14];
static size_t snapshot_size;

static void take_snapshot(void) {
    snapshot_size = mote_world_snapshot(scene.world, snapshot, sizeof snapshot);
    assert_true(snapshot_size <= sizeof snapshot);
}

static mote_status restore(void) {
    return mote_world_restore(scene.world, snapshot, snapshot_size, &scene.effect, 1);
}

/* Replaces the last place in the snapshot that holds `was`, and mends the checksum. */
static void forge(const void *was, const void *now, size_t size) {
    size_t end = snapshot_size - sizeof(uint64_t), at = end - size;
    while (at > 0 && memcmp(snapshot + at, was, size) != 0) at--;
    assert_true(at > 0);
    memcpy(snapshot + at, now, size);
    uint64_t checksum = hash_bytes(0, snapshot, end);
    memcpy(snapshot + end, &checksum, sizeof checksum);
}

TEST(emitting_after_a_restore_keeps_the_trails_that_are_draining) {
    after(0.2, 60, TRAILS);
    take_snapshot();
    mote_emit(scene.world, scene.id, "a", &(mote_particles){1});
    uint64_t first_time = scene_hash();
    assert_int_equal(restore(), MOTE_OK);
    mote_emit(scene.world, scene.id, "a", &(mote_particles){1});
    assert_int_equal(scene_hash(), first_time);
}

TEST(a_forged_snapshot_cannot_wake_an_idle_loop) {
    play_emitter("emit: {rate: 0, loop: true, duration: 0.001}");
    mote_seek(scene.world, scene.id, 1e9);
    take_snapshot();
    assert_int_equal(restore(), MOTE_OK);
    forge(&(double){INFINITY}, &(double){0}, sizeof(double));
    assert_int_equal(restore(), MOTE_ERROR_INPUT);
}

TEST(a_forged_count_of_trails_cannot_hide_a_death) {
    assert_int_equal(after(0.24, 60, TRAILS), 2);
    take_snapshot();
    forge((const int16_t[]){4, 4}, (const int16_t[]){4, 3}, sizeof(int16_t[2]));
    assert_int_equal(restore(), MOTE_OK);
    run(0.02, 50);
    assert_int_equal(look(NULL), 1);
}

TEST(a_draw_that_fails_leaves_the_next_as_it_would_be) {
    static counting_heap heap;
    scene.world_options.allocator = counting_allocator(&heap);
    uint64_t wanted = 0;
    for (size_t call = 0;; call++) {
        play_emitter("emit: {bursts: [{count: 3}]}, draw: [{}, {blend: 'add'}, {}, {blend: 'add'}]");
        mote_play(scene.world, scene.effect, &(mote_play_options){.position = {1, 0, 0}});
        heap.fail_at = heap.calls + call;
        bool has_failed = !mote_world_draw(scene.world, NULL);
        heap.fail_at = 0;
        if (!call) wanted = scene_hash();
        if (call && !has_failed) break;
        if (call) assert_int_equal(scene_hash(), wanted);
    }
}

TEST(a_joint_sheet_keeps_the_shape_of_every_cell) {
    after(0, 60,
          "emit: {bursts: [{count: 1}]}, draw: [{texture: 'builtin:wordmark', sort: 'depth'},"
          "{texture: 'builtin:smoke', sort: 'depth'}, {texture: 'builtin:spark', sort: 'depth'}]");
    const mote_frame *frame = mote_world_draw(scene.world, NULL);
    assert_int_equal(frame->batch_count, 2);
    for (int i = 0; i < 2; i++) {
        const mote_texture *sheet = frame->batches[i].material->texture;
        assert_int_equal(sheet->image.width / sheet->columns, (i ? 1 : 4) * sheet->image.height / sheet->rows);
    }
}

/* How far the last of a burst moves in its first step, in the one instance of a crowd that has a strong drag. */
static float last_of_a_burst(int count, int crowd) {
    play(text("{mote: 1, parameters: {thick: 1}, emitters: [{emit: {bursts: [{time: 0.01, count: %d}]},"
              "init: [{type: 'velocity', value: 9}], update: [{type: 'drag', value: 'thick'}]}]}",
              count));
    if (crowd > 1) scene.id = mote_play(scene.world, scene.effect, NULL);
    for (int i = 2; i < crowd; i++) mote_play(scene.world, scene.effect, NULL);
    mote_set_number(scene.world, scene.id, "thick", 20);
    run(0.03, 30);
    assert_int_equal(look(NULL), count);
    return scene.particles[count - 1].position[0];
}

TEST(newborns_of_a_crowd_move_as_they_would_alone) {
    for (int count = 8; count < 140; count += 16) {
        float alone = last_of_a_burst(count, 1);
        assert_near(last_of_a_burst(count, 6), alone, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(emitting_after_a_restore_keeps_the_trails_that_are_draining),
        CASE(a_forged_snapshot_cannot_wake_an_idle_loop),
        CASE(a_forged_count_of_trails_cannot_hide_a_death),
        CASE(a_draw_that_fails_leaves_the_next_as_it_would_be),
        CASE(a_joint_sheet_keeps_the_shape_of_every_cell),
        CASE(newborns_of_a_crowd_move_as_they_would_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
