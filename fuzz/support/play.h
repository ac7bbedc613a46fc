/* Compiling and playing whatever a fuzzer wrote. */
#ifndef MOTE_FUZZ_PLAY_H
#define MOTE_FUZZ_PLAY_H

#include "fuzz.h"

#include "base/hash.h"

#include <math.h>

enum { FUZZ_BUDGET = 300 };

/* Every file is one triangle, so that no input reaches the disk. */
static inline bool read_triangle(void *user, const char *path, void *bytes, size_t *size, mote_error *error) {
    static const char triangle[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    (void)user, (void)path, (void)error;
    *size = sizeof triangle - 1;
    if (bytes) memcpy(bytes, triangle, *size);
    return true;
}

/* Every image is a small ramp. */
static inline bool decode_ramp(void *user, const void *bytes, size_t size, mote_image *image, mote_error *error) {
    (void)user, (void)bytes, (void)size, (void)error;
    image->width = image->height = 4;
    for (int i = 0; image->pixels && i < 4 * 4 * 4; i++) image->pixels[i] = (uint8_t)(4 * i);
    return true;
}

/* NULL if it is refused. */
static inline mote_effect *fuzz_compile(const mote_document *document) {
    mote_effect_options options = {
        .read_file = read_triangle, .decode_image = decode_ramp, .allocator = fuzz_allocator()};
    mote_error error;
    mote_effect *effect = mote_effect_compile(document, &options, &error);
    if (!effect) require_explained(&error);
    return effect;
}

static inline mote_world *fuzz_world(mote_simd simd) {
    mote_world *world = mote_world_create(
        &(mote_world_options){.budget = FUZZ_BUDGET, .simd = simd, .allocator = fuzz_allocator()}, NULL);
    REQUIRE(world);
    return world;
}

/* Steps, draws, and returns a hash of the records. Every kind of record starts with its position. */
static inline uint64_t step_and_hash(mote_world *world, double dt, uint64_t hash) {
    mote_world_step(world, dt);
    REQUIRE(mote_world_stats(world).particles <= FUZZ_BUDGET);
    const mote_frame *frame = mote_world_draw(world, NULL);
    for (int i = 0; frame && i < frame->batch_count; i++) {
        const mote_batch *batch = &frame->batches[i];
        const char *records = (const char *)frame->records + batch->offset;
        size_t size = (size_t)batch->count * (size_t)batch->stride;
        REQUIRE(batch->count > 0 && batch->offset + size <= frame->size);
        for (size_t at = 0; at < size; at += (size_t)batch->stride) {
            float position[3];
            memcpy(position, records + at, sizeof position);
            REQUIRE(!isnan(position[0]) && !isnan(position[1]) && !isnan(position[2]));
        }
        hash = hash_bytes(hash, records, size);
    }
    return hash;
}

/* Returns the bytes, for free(). */
static inline uint8_t *take_snapshot(const mote_world *world, size_t *size) {
    *size = mote_world_snapshot(world, NULL, 0);
    uint8_t *bytes = malloc(*size);
    REQUIRE(bytes && mote_world_snapshot(world, bytes, *size) == *size);
    return bytes;
}

static inline uint64_t play_on(mote_world *world, mote_instance instance) {
    mote_move(world, instance, &(mote_transform){.position = {1, 2, 0}, .rotation = {1, 0, 0, 2}, .scale = 2});
    uint64_t hash = step_and_hash(world, 0.1, 0);
    mote_instance_bounds(world, instance, &(mote_box){{0}, {0}});
    mote_stop(world, instance);
    return step_and_hash(world, 0.05, hash);
}

/* Plays a few steps, and requires the same bits from scalar code, from the widest, and from a snapshot. */
static inline void fuzz_play(mote_effect *effect) {
    mote_world *narrow = fuzz_world(MOTE_SIMD_SCALAR), *wide = fuzz_world(MOTE_SIMD_BEST);
    mote_instance in_narrow = mote_play(narrow, effect, NULL), instance = mote_play(wide, effect, NULL);
    REQUIRE(!in_narrow == !instance);
    REQUIRE(step_and_hash(narrow, 0.07, 0) == step_and_hash(wide, 0.07, 0));

    size_t size = 0;
    uint8_t *snapshot = take_snapshot(wide, &size);
    uint64_t hash = play_on(wide, instance);
    REQUIRE(play_on(narrow, in_narrow) == hash);
    REQUIRE(mote_world_restore(wide, snapshot, size, &effect, 1) == MOTE_OK);
    REQUIRE(play_on(wide, instance) == hash);

    free(snapshot);
    mote_world_destroy(narrow);
    mote_world_destroy(wide);
}

#endif
