/* What holds for any effect, tried on random ones. MOTE_TEST_SEEDS asks for more of them. */
#include "scene.h"

#include "random_effect.h"

static const char *effect_text;
static uint32_t seed, crowds;

#define require(holds)                                                                                                 \
    do {                                                                                                               \
        if (!(holds)) fail_with("seed %u breaks %s in:\n%s", seed, #holds, effect_text);                               \
    } while (0)

/* The same calls for the same steps: moves, turns, a parameter, a teleport and a new origin. */
static void take_steps(int first, int end) {
    for (int step = first; step < end; step++) {
        float t = (float)step / 8;
        mote_transform moved = {{t, -t, 0}, {0, t, 0, 1}, step > 12 ? 1.5F : 1};
        if (seed % 2 && step % 3) (step == 10 ? mote_teleport : mote_move)(scene.world, scene.id, &moved);
        if (step == 14) mote_set_number(scene.world, scene.id, "dial", 2);
        if (step == 17) mote_world_set_origin(scene.world, (double[]){3, 0, -1});
        require(mote_world_step(scene.world, step % 5 ? 1.0 / 60 : 0.07) == MOTE_OK);
    }
}

static void check_records(const mote_box *box) {
    static const int floats[] = {5, 5, 9, 9, 13, 5};
    double origin[3];
    mote_world_origin(scene.world, origin);
    const mote_frame *frame = mote_world_draw(scene.world, NULL);
    for (const mote_batch *batch = frame->batches; batch && batch < frame->batches + frame->batch_count; batch++) {
        bool is_strip = batch->kind == MOTE_BATCH_STRIPS;
        for (size_t i = 0; i < (size_t)batch->count; i++) {
            const float *numbers =
                (const void *)((const char *)frame->records + batch->offset + i * (size_t)batch->stride);
            for (int k = 0; k < floats[batch->kind]; k++) require(isfinite(numbers[k]));
            for (int axis = 0; axis < 3; axis++) {
                double at = numbers[axis] + origin[axis],
                       side = is_strip ? ((const mote_strip_point *)numbers)->width : 0;
                require(fmax(at - side, -3e38) >= box->min[axis] && fmin(at + side, 3e38) <= box->max[axis]);
            }
        }
    }
}

static void check_numbers(void) {
    mote_box box = {{0}};
    bool has_bounds = mote_instance_bounds(scene.world, scene.id, &box);
    for (int i = 0; mote_effect_emitter(scene.effect, i); i++) {
        require(!look(mote_effect_emitter(scene.effect, i)) || has_bounds);
        EACH_PARTICLE(p) {
            float numbers[offsetof(particle, id) / sizeof(float)];
            memcpy(numbers, p, sizeof numbers);
            for (int k = 0; k < LENGTH(numbers); k++) require(isfinite(numbers[k]) || (k == 1 && numbers[k] > 0));
        }
    }
    check_records(&box);
}

/* Others of its effect, which share its pages, must change nothing in an instance while the budget lasts. */
static void try_in_a_crowd(uint64_t alone) {
    enum { OTHERS = 6 };
    mote_instance others[OTHERS];
    play(effect_text);
    mote_kill(scene.world, scene.id);
    for (int i = 0; i < OTHERS; i++) {
        if (i == OTHERS / 2) scene.id = mote_play(scene.world, scene.effect, &(mote_play_options){.fixed_seed = true});
        others[i] =
            mote_play(scene.world, scene.effect, &(mote_play_options){{i, 1}, {1, 0, 0, (float)i}, .scale = 0.5F});
        mote_set_number(scene.world, others[i], "dial", (float)i / 4);
        mote_set_time_scale(scene.world, others[i], i % 3 ? 1 : 0.8);
    }
    take_steps(0, 12);
    mote_kill(scene.world, others[1]);
    take_steps(12, 24);
    if (mote_world_stats(scene.world).dropped) return;
    require(particles_hash() == alone);
    crowds++;
}

/* Returns whether any particle was born. */
static bool try_effect(void) {
    play(effect_text);
    take_steps(0, 9);
    check_numbers();
    size_t size = mote_world_snapshot(scene.world, NULL, 0);
    void *bytes = test_malloc(size);
    mote_world_snapshot(scene.world, bytes, size);
    take_steps(9, 24);
    check_numbers();
    uint64_t hash = scene_hash();
    require(mote_world_restore(scene.world, bytes, size, &scene.effect, 1) == MOTE_OK);
    test_free(bytes);
    take_steps(9, 24);
    require(scene_hash() == hash);
    if (!mote_world_stats(scene.world).dropped) try_in_a_crowd(particles_hash());

    /* The other instruction sets play the text as a document writes it back after an edit. */
    mote_document *document = mote_document_parse(effect_text, strlen(effect_text), NULL, NULL);
    require(mote_document_set(document, "emitters.0.extras.note", "'a'", NULL) == MOTE_OK);
    for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_WASM; simd++) {
        if (!mote_simd_name(simd) || strcmp(mote_simd_name(simd), mote_simd_name(MOTE_SIMD_BEST)) == 0) continue;
        scene.world_options.simd = simd;
        play(mote_document_text(document, NULL));
        take_steps(0, 24);
        require(scene_hash() == hash);
    }
    mote_document_destroy(document);
    return mote_world_stats(scene.world).born > 0;
}

static void try_effects(bool is_wild) {
    mote_document *schema = read_schema();
    const char *wanted = getenv("MOTE_TEST_SEEDS");
    uint32_t seeds = wanted ? (uint32_t)strtoul(wanted, NULL, 10) : 200, lively = 0;
    for (seed = 0; seed < seeds; seed++) {
        effect_text = random_effect(schema, seed, is_wild);
        mote_effect *effect = mote_effect_parse(effect_text, NULL, NULL);
        mote_effect_release(effect);
        scene.world_options = (mote_world_options){.budget = 3000};
        lively += effect && try_effect();
    }
    mote_document_destroy(schema);
    assert_true(lively > seeds / 2 && crowds > seeds / 4);
    crowds = 0;
}

TEST(ordinary_effects_are_finite_bounded_and_repeatable) {
    try_effects(false);
}

TEST(so_are_effects_with_wild_numbers) {
    try_effects(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(ordinary_effects_are_finite_bounded_and_repeatable),
        CASE(so_are_effects_with_wild_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
