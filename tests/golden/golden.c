/* The same bits everywhere: plays effects on every instruction set that this machine has, and on 1, 2 and 7 threads,
 * and compares a hash of their particles and draw data with a recorded one. It needs the core alone, and no test
 * library, so that it builds for every target.
 *
 *     golden LIST EFFECT...      checks
 *     golden --print EFFECT...   prints the list
 */
#include "mote/mote.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUDGET = 60000, SEED = 7, STEPS = 120, STEPS_A_LOOK = 10, LONGEST_NAME = 63 };

typedef struct {
    mote_simd simd;
    int threads;
} machine;

static const machine machines[] = {
    {MOTE_SIMD_SCALAR, 1}, {MOTE_SIMD_SSE2, 1}, {MOTE_SIMD_AVX2, 1},
    {MOTE_SIMD_AVX512, 1}, {MOTE_SIMD_NEON, 1}, {MOTE_SIMD_WASM, 1},
#ifndef __wasm__
    {MOTE_SIMD_BEST, 2},   {MOTE_SIMD_BEST, 7},
#endif
};

static void require(bool succeeded, const mote_error *error) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", error->message);
    exit(1);
}

/* FNV-1a over words, with a shift so that high bits reach low ones. JavaScript can do the same with Math.imul. */
static void fold(uint32_t *hash, const void *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const char *)words + i * sizeof word, sizeof word);
        *hash = (*hash ^ word) * 16777619U;
        *hash ^= *hash >> 15;
    }
}

static void fold_number(uint32_t *hash, uint32_t number) {
    fold(hash, &number, 1);
}

static void fold_particles(uint32_t *hash, mote_world *world, mote_instance instance, const char *emitter) {
    static uint32_t ids[BUDGET];
    static float motion[6][BUDGET];
    int count = mote_count_particles(world, instance, emitter);
    fold_number(hash, (uint32_t)count);
    if (count == 0) return;

    mote_particles particles = {
        .count = BUDGET,
        .id = ids,
        .position = {motion[0], motion[1], motion[2]},
        .velocity = {motion[3], motion[4], motion[5]},
    };
    require(mote_read_particles(world, instance, emitter, &particles) == MOTE_OK, mote_world_error(world));
    fold(hash, ids, (size_t)particles.count);
    for (int i = 0; i < 6; i++) fold(hash, motion[i], (size_t)particles.count);
}

/* Returns how many records there were. */
static int fold_frame(uint32_t *hash, mote_world *world) {
    const mote_frame *frame = mote_world_draw(world, NULL);
    require(frame, mote_world_error(world));
    int records = 0;
    for (int i = 0; i < frame->batch_count; i++) {
        const mote_batch *batch = &frame->batches[i];
        fold_number(hash, batch->kind);
        fold_number(hash, (uint32_t)batch->count);
        fold(hash, (const char *)frame->records + batch->offset, (size_t)batch->count * (size_t)batch->stride / 4);
        records += batch->count;
    }
    return records;
}

static uint32_t hash_playing(mote_world *world, mote_effect *effect) {
    mote_instance instance = mote_play(world, effect, &(mote_play_options){.seed = SEED});
    require(instance, mote_world_error(world));
    uint32_t hash = 2166136261U;
    int records = 0;
    for (int step = 1; step <= STEPS; step++) {
        mote_move(world, instance, &(mote_transform){.position = {step / 16.0, 0, 0}});
        require(mote_world_step(world, 1.0 / 30) == MOTE_OK, mote_world_error(world));
        if (step % STEPS_A_LOOK) continue;
        for (int i = 0; mote_effect_emitter(effect, i); i++) {
            fold_particles(&hash, world, instance, mote_effect_emitter(effect, i));
        }
        records += fold_frame(&hash, world);
    }
    require(records > 0, &(mote_error){.message = "the effect drew nothing, so its hash would prove nothing"});
    return hash;
}

static uint32_t hash_on(machine on, mote_effect *effect) {
    mote_error error;
    mote_world_options options = {.budget = BUDGET, .simd = on.simd};
    mote_pool *pool = NULL;
    if (on.threads > 1) {
        pool = mote_pool_create(on.threads, NULL, &error);
        require(pool, &error);
        options.jobs = mote_pool_jobs(pool);
    }
    mote_world *world = mote_world_create(&options, &error);
    require(world, &error);
    uint32_t hash = hash_playing(world, effect);
    mote_world_destroy(world);
    mote_pool_destroy(pool);
    return hash;
}

/* In WebAssembly the library opens no files itself. */
static mote_effect *load(const char *path) {
    static char text[1 << 16];
    mote_error error;
    snprintf(error.message, sizeof error.message, "cannot read all of %s", path);
    FILE *file = fopen(path, "rb");
    require(file, &error);
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    require(feof(file), &error);
    fclose(file);
    mote_effect *effect = mote_effect_parse(text, NULL, &error);
    require(effect, &error);
    return effect;
}

/* 0 if the list has no such line. */
static uint32_t recorded_hash(const char *list, const char *name) {
    FILE *file = fopen(list, "r");
    char found[LONGEST_NAME + 1], digits[9];
    uint32_t hash = 0;
    while (file && fscanf(file, "%63s %8s", found, digits) == 2) {
        if (strcmp(found, name) == 0) hash = (uint32_t)strtoul(digits, NULL, 16);
    }
    if (file) fclose(file);
    return hash;
}

static int count_mismatches(mote_effect *effect, const char *name, uint32_t wanted) {
    int mismatches = 0;
    printf("%-12s %08" PRIx32, name, wanted);
    for (size_t i = 0; i < sizeof machines / sizeof machines[0]; i++) {
        const char *simd = mote_simd_name(machines[i].simd);
        if (!simd) continue;
        uint32_t hash = hash_on(machines[i], effect);
        printf("  %s x%d", simd, machines[i].threads);
        if (hash != wanted) printf(" GIVES %08" PRIx32, hash);
        mismatches += hash != wanted;
    }
    printf("\n");
    return mismatches;
}

int main(int count, char **arguments) {
    require(count > 2, &(mote_error){.message = "usage: golden LIST|--print EFFECT..."});
    int mismatches = 0;
    for (int i = 2; i < count; i++) {
        const char *slash = strrchr(arguments[i], '/'), *file = slash ? slash + 1 : arguments[i];
        char name[LONGEST_NAME + 1];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(file, "."), file);

        mote_effect *effect = load(arguments[i]);
        if (strcmp(arguments[1], "--print") == 0) {
            printf("%s %08" PRIx32 "\n", name, hash_on((machine){MOTE_SIMD_BEST, 1}, effect));
        } else {
            mismatches += count_mismatches(effect, name, recorded_hash(arguments[1], name));
        }
        mote_effect_release(effect);
    }
    if (mismatches) printf("If an effect or the engine was changed on purpose, run: scripts/record.sh hashes\n");
    return mismatches != 0;
}
