/* Whole effects on both processors: each bundled one, and random ones that are made from the schema. */
#include "core/random_effect.h"
#include "effect/effect.h"
#include "mote/preview.h"
#include "twins.h"

#include <glob.h>
#include <stdio.h>

/* The largest play at a lower quality, which a software driver gets through quickly. */
static float quality_for(mote_effect *effect) {
    enum { ENOUGH = 3000, SHARE = 50 };
    mote_world *world = mote_world_create(NULL, NULL);
    mote_world_set_quality(world, 1.0F / SHARE);
    mote_play(world, effect, NULL);
    mote_world_step(world, 1);
    int count = mote_world_stats(world).particles * SHARE;
    mote_world_destroy(world);
    return count > ENOUGH ? (float)ENOUGH / (float)count : 1;
}

static bool sorts_several_materials(const mote_effect *effect) {
    const drawing *first = NULL;
    for (int i = 0; i < effect->drawing_count; i++) {
        const drawing *of = effect->drawings[i];
        if (of->sorted && first && (!of->joint || of->joint != first->joint)) return true;
        if (of->sorted) first = of;
    }
    return false;
}

static void check_bundled(const char *path) {
    print_message("%s\n", strrchr(path, '/') + 1);
    mote_effect *effect = mote_effect_load(path, NULL, NULL);
    assert_non_null(effect);
    const mote_preview *preview = mote_effect_preview(effect);
    twins.is_banded = sorts_several_materials(effect);
    start_twins();
    EACH_SIDE(side) {
        mote_world_set_quality(twins.worlds[side], quality_for(effect));
        mote_world_set_camera(twins.worlds[side], &preview->camera);
    }
    play_on_both(effect);
    compare_after(ceil(fmin(preview->time, 2.5) * 30) / 30, 30);
}

/* MOTE_GPU_EFFECTS='[e-h]*' tries only some. */
TEST(each_bundled_effect_is_the_same) {
    const char *names = getenv("MOTE_GPU_EFFECTS");
    char pattern[1024];
    (void)snprintf(pattern, sizeof pattern, "%s/effects/%s.mote.json", MOTE_SOURCE_DIR, names ? names : "*");
    glob_t found;
    twins.strays = 0.02;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) check_bundled(found.gl_pathv[i]);
    globfree(&found);
}

/* A file that is not legal is passed over. */
static bool check_random(const char *text) {
    mote_effect *effect = mote_effect_parse(text, NULL, NULL);
    if (!effect) return false;
    twins.is_banded = sorts_several_materials(effect);
    start_twins();
    play_on_both(effect);
    run_twins(0.7, 30);
    compare_particles();
    compare_frames(NULL);
    return true;
}

/* MOTE_GPU_SEEDS=FIRST,COUNT tries others. */
TEST(random_effects_are_the_same) {
    char *given = getenv("MOTE_GPU_SEEDS");
    unsigned long first = given ? strtoul(given, &given, 10) : 1,
                  count = given && *given ? strtoul(given + 1, NULL, 10) : 12, played = 0;
    mote_document *schema = read_schema();
    twins.strays = 0.02;
    for (unsigned long seed = first; seed < first + count; seed++) {
        print_message("seed %lu\n", seed);
        played += check_random(random_effect(schema, (uint32_t)seed, false));
    }
    mote_document_destroy(schema);
    assert_true(played >= count / 2);
}

int main(int count, char **words) {
    if (count > 1) cmocka_set_test_filter(words[1]);
    const struct CMUnitTest tests[] = {CASE(each_bundled_effect_is_the_same), CASE(random_effects_are_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
