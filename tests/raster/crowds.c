/* A crowd of one effect is drawn in one batch, and looks as it does with each draw in a batch of its own. */
#include "picture.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 240, INSTANCES = 300 };

/* The benchmark's impact, with these edits: paths and their values by turns. */
static mote_effect *load_impact(const char *const *edits) {
    char text[4096];
    FILE *file = fopen(MOTE_SOURCE_DIR "/bench/workloads/impact.mote.json", "rb");
    assert_non_null(file);
    mote_document *document = mote_document_parse(text, fread(text, 1, sizeof text, file), NULL, NULL);
    (void)fclose(file);
    for (; *edits; edits += 2) assert_int_equal(mote_document_set(document, edits[0], edits[1], NULL), MOTE_OK);
    mote_effect *effect = mote_effect_compile(document, NULL, NULL);
    mote_document_destroy(document);
    assert_non_null(effect);
    return effect;
}

/* Returns how many batches there were. */
static int draw_crowd(mote_effect *effect, mote_world_options options, uint8_t *pixels) {
    mote_world *world = mote_world_create(&options, NULL);
    mote_camera camera = {.position = {3, 9, 2}, .aspect = (float)WIDTH / HEIGHT};
    for (int i = 0; i < INSTANCES; i++) {
        mote_play(world, effect,
                  &(mote_play_options){.position = {i * 7 % 23 / 4.0 - 3, i % 17 / 4.0, i * 5 % 19 / 4.0 - 2}});
        if (i % 10 == 9) mote_world_step(world, 0.016);
    }
    const mote_frame *frame = mote_world_draw(world, &camera);
    int batches = frame->batch_count;
    assert_true(mote_world_stats(world).drawn > 6000);
    const mote_image *picture =
        draw_sized(frame, (mote_raster_scene){.background = {{0.1F, 0.2F, 0.4F}}}, WIDTH, HEIGHT);
    memcpy(pixels, picture->pixels, (size_t)WIDTH * HEIGHT * 4);
    mote_world_destroy(world);
    return batches;
}

static void compare(mote_axes axes, const char *const *edits) {
    static uint8_t joined[WIDTH * HEIGHT * 4], separate[WIDTH * HEIGHT * 4];
    mote_effect *effect = load_impact(edits);
    assert_int_equal(draw_crowd(effect, (mote_world_options){.axes = axes}, joined), 1);
    assert_true(draw_crowd(effect, (mote_world_options){.axes = axes, .separate_blends = true}, separate) > 500);
    mote_effect_release(effect);
    double sum = 0;
    int worst = 0;
    for (size_t i = 0; i < sizeof joined; i++) {
        int difference = abs(joined[i] - separate[i]);
        sum += difference;
        if (difference > worst) worst = difference;
    }
    assert_near(sum / sizeof joined, 0, 0.1);
    assert_in_range(worst, 0, 6);
}

TEST(impacts_make_one_batch_and_the_same_picture) {
    compare(MOTE_AXES_Y_UP, (const char *[]){NULL});
}

TEST(so_do_they_when_some_or_all_are_sorted) {
    compare(MOTE_AXES_Y_UP, (const char *[]){"emitters.0.draw.sort", "'depth'", NULL});
    compare(MOTE_AXES_Y_UP, (const char *[]){"emitters.0.draw.sort", "'depth'", "emitters.1.draw.sort", "'depth'",
                                             "emitters.2.draw.sort", "'depth'", NULL});
}

TEST(so_do_turned_sprites_quads_sheets_and_intensities) {
    const char *edits[] = {
        "emitters.0.draw",
        "{texture: 'builtin:puffs', sheet: {columns: 4, rows: 4}}",
        "emitters.0.update.0",
        "{type: 'formula', code: 'angle = id * 50 + age * 900; frame = id; color = [0.2, 0.1, 0];'}",
        "emitters.1.draw",
        "{texture: 'builtin:spark', blend: 'add', facing: 'velocity', stretch: 0.1, intensity: 3}",
        NULL,
    };
    compare(MOTE_AXES_Y_UP, edits);
    compare(MOTE_AXES_Z_UP, edits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(impacts_make_one_batch_and_the_same_picture),
        cmocka_unit_test(so_do_they_when_some_or_all_are_sorted),
        cmocka_unit_test(so_do_turned_sprites_quads_sheets_and_intensities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
