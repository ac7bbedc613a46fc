/* The same bits, and the same events, on any number of threads and through any job system. */
#include "scene.h"

#include "base/hash.h"

static const char family[] =
    "{mote: 1, emitters: [{name: 'rain', emit: {rate: 90000}, init: [{type: 'life', value: {min: 0.05, max: 0.4}},"
    "{type: 'velocity', value: {min: -9, max: 9}}], update: [{type: 'turbulence', strength: 9},"
    "{type: 'collide', shape: {type: 'plane', center: [0, -1, 0]}}], draw: [{sort: 'depth'}, {type: 'trail', points: 3}]},"
    "{emit: {events: [{on: 'collision', of: 'rain', count: 2}, {on: 'death', of: 'rain'}, {on: 'alive', of: 'rain', rate: 5}]},"
    "capacity: 15000, init: [{type: 'life', value: 0.1}, {type: 'radial_velocity', speed: 'parent.speed'}]}]}";

static uint64_t play_family(mote_jobs jobs, counting_heap *heap) {
    scene.world_options = (mote_world_options){.jobs = jobs, .allocator = counting_allocator(heap)};
    scene.play_options.events = MOTE_EVENT_BIRTH | MOTE_EVENT_COLLISION;
    play(family);
    uint64_t hash = 0;
    for (int step = 0, count; step < 12; step++) {
        run(1.0 / 30, 30);
        const mote_event *events = mote_world_events(scene.world, &count);
        for (int i = 0; i < count; i++) {
            mote_event event;
            memcpy(&event, &events[i], sizeof event);
            event.instance -= scene.id; /* each world has ids of its own */
            hash = hash_bytes(hash, &event, sizeof event);
        }
    }
    assert_true(mote_world_stats(scene.world).particles > 25000 && mote_world_stats(scene.world).dropped > 0);
    hash ^= scene_hash();
    finish(NULL);
    return hash;
}

/* A job system that runs its tasks backward, and only when it is waited for. */
typedef struct {
    mote_task *task;
    void *context;
    int count, batches;
} lazy_jobs;

static void *enqueue_lazily(void *user, mote_task *task, void *context, int count) {
    lazy_jobs *jobs = user;
    *jobs = (lazy_jobs){task, context, count, jobs->batches + 1};
    return jobs;
}

static void wait_backward(void *user, void *ticket) {
    lazy_jobs *jobs = ticket;
    assert_ptr_equal(user, ticket);
    while (jobs->count > 0) jobs->task(jobs->context, --jobs->count);
}

TEST(threads_change_nothing) {
    counting_heap heap = {0};
    uint64_t alone = play_family((mote_jobs){0}, &heap);
    for (int threads = 2; threads <= 7; threads += 5) {
        mote_pool *pool = mote_pool_create(threads, NULL, NULL);
        assert_int_equal(play_family(mote_pool_jobs(pool), &heap), alone);
        mote_pool_destroy(pool);
    }
    lazy_jobs lazy = {0};
    assert_int_equal(play_family((mote_jobs){3, enqueue_lazily, wait_backward, &lazy}, &heap), alone);
    assert_true(lazy.batches > 12);
    assert_int_equal(heap.live_bytes, 0);
}

/* Such a frame may be stored past the cache, which the scalar kernels never do. */
TEST(a_frame_too_large_for_the_cache_is_the_same) {
    static const char *const looks[] = {"", "{type: 'scale', value: {keys: [[0, 1], [0.5, 3], [1, 2]]}}"};
    mote_pool *pool = mote_pool_create(2, NULL, NULL);
    for (int k = 0; k < LENGTH(looks); k++) {
        uint64_t hashes[2];
        for (int is_plain = 0; is_plain < 2; is_plain++) {
            scene.world_options = is_plain ? (mote_world_options){.simd = MOTE_SIMD_SCALAR}
                                           : (mote_world_options){.jobs = mote_pool_jobs(pool)};
            play_emitter(
                text("emit: {bursts: [{count: 450000}]}, update: [%s], init: [{type: 'life', value: {min: 0, max: 1}},"
                     "{type: 'velocity', value: {min: -1, max: 1}}]",
                     looks[k]));
            run(0.05, 20);
            const mote_frame *frame = mote_world_draw(scene.world, NULL);
            assert_in_range(frame->size, 13 << 20, 450000 * sizeof(mote_sprite) - 1);
            hashes[is_plain] = hash_bytes(0, frame->records, frame->size);
            finish(NULL);
        }
        assert_int_equal(hashes[0], hashes[1]);
    }
    mote_pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(threads_change_nothing),
        CASE(a_frame_too_large_for_the_cache_is_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
