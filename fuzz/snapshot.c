/* A damaged snapshot whose checksum is right: refused with the world left alone, or restored and safe to play.
 *
 * The input is a list of edits to a real snapshot, so the corpus outlives changes to the layout. */
#include "support/play.h"

static const char effect_text[] =
    "{mote: 1, parameters: {wind: 2}, emitters: ["
    " {name: 'a', variables: {phase: {min: 0, max: 1}},"
    "  emit: {rate: 30, per_distance: 2, duration: 0.15, loop: true, bursts: [{time: 0, count: 2}]},"
    "  init: [{type: 'life', value: {min: 0.1, max: 0.4}}, {type: 'velocity', value: {min: -2, max: 2}}],"
    "  update: [{type: 'drag', value: 'wind'}, {type: 'collide', shape: {type: 'plane', center: [0, -0.1, 0]}},"
    "           {type: 'collide', shape: {type: 'host'}}, {type: 'shelter'}],"
    "  draw: [{sort: 'depth'}, {type: 'trail', length: 0.1}]},"
    " {name: 'b', space: 'local', emit: {events: [{on: 'death', of: 'a'}, {on: 'alive', of: 'a', rate: 10}]},"
    "  init: [{type: 'life', value: 0.2}, {type: 'position', zone: {type: 'body', inherit: 1}}], draw: {type: 'ribbon'}}]}";

enum { EDIT_BYTES = 7, CHECKSUM_BYTES = 8 };

/* An edit is a kind, a place of two bytes, and a value of four. Returns the new size. */
static size_t apply_edit(uint8_t *bytes, size_t size, const uint8_t *edit) {
    uint32_t value = 0, word = 0;
    if (size < 2 * sizeof word) return size;
    size_t place = (size_t)(edit[1] | edit[2] << 8) % (size - sizeof word + 1), aligned = place - place % sizeof word;
    memcpy(&value, edit + 3, sizeof value);
    memcpy(&word, bytes + aligned, sizeof word);
    switch (edit[0] % 8) {
    case 0: return place;
    case 1: bytes[place] = edit[3]; return size;
    case 2: memcpy(bytes + place, &value, sizeof value); return size;
    case 3:
    case 4: word += (uint32_t)(int8_t)edit[3]; break;
    case 5: memcpy(&word, bytes + value % (size / sizeof word) * sizeof word, sizeof word); break;
    default: word = value;
    }
    memcpy(bytes + aligned, &word, sizeof word);
    return size;
}

static size_t damage(uint8_t *bytes, size_t size, const uint8_t *edits, size_t edit_count) {
    size -= CHECKSUM_BYTES;
    for (size_t i = 0; i < edit_count; i++) size = apply_edit(bytes, size, edits + i * EDIT_BYTES);
    uint64_t checksum = hash_bytes(0, bytes, size);
    memcpy(bytes + size, &checksum, CHECKSUM_BYTES);
    return size + CHECKSUM_BYTES;
}

/* Leaves two instances playing, with an ended one between them, and two bodies, of which one is moving. */
static void set_the_scene(mote_world *world, mote_effect *effect, mote_instance instances[3]) {
    mote_body sail = {.positions = (const float[]){0, 0.1F, 0, 1, 0.1F, 0, 0, 0, 1}, .vertex_count = 3};
    REQUIRE(mote_world_set_body(world, 0, &sail) == MOTE_OK && mote_world_set_body(world, 0, &sail) == MOTE_OK);
    REQUIRE(mote_world_set_body(world, 1, &(mote_body){.heights = (const float[]){-0.2F, 0}, 2, 1, 4, 4}) == MOTE_OK);
    for (int i = 0; i < 3; i++) {
        instances[i] = mote_play(world, effect, &(mote_play_options){.layer = i, .events = MOTE_EVENT_DEATH});
    }
    mote_kill(world, instances[1]);
    mote_move(world, instances[0], &(mote_transform){.position = {1, 0, 0}});
    REQUIRE(mote_world_step(world, 0.2) == MOTE_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static mote_effect *effect;
    if (!effect) effect = mote_effect_parse(effect_text, NULL, NULL);
    REQUIRE(effect);
    mote_world *world = fuzz_world(MOTE_SIMD_BEST);
    mote_instance instances[3];
    set_the_scene(world, effect, instances);

    size_t sound_size = 0, damaged_size = 0, after_size = 0;
    uint8_t *sound = take_snapshot(world, &sound_size), *damaged = take_snapshot(world, &damaged_size);
    damaged_size = damage(damaged, damaged_size, data, size / EDIT_BYTES);
    if (mote_world_restore(world, damaged, damaged_size, &effect, 1) != MOTE_OK) {
        REQUIRE(size >= EDIT_BYTES);
        require_explained(mote_world_error(world));
        uint8_t *after = take_snapshot(world, &after_size);
        REQUIRE(after_size == sound_size && memcmp(after, sound, sound_size) == 0);
        free(after);
    } else {
        /* Forged particles may be anywhere, so only safety is asked of them. */
        mote_play(world, effect, NULL);
        for (int i = 0; i < 3; i++) {
            mote_world_draw(world, NULL);
            mote_world_step(world, 0.1);
            mote_stop(world, instances[i]);
        }
    }
    free(sound);
    free(damaged);
    mote_world_destroy(world);
    return 0;
}
