/* Every file of effects/ loads without a warning, is described, and has a preview that shows it, and is hidden
 * by what stands before it. */
#include "playing.h"

#include "mote/raster.h"

#include <glob.h>

enum { WIDTH = 160, HEIGHT = 90, PIXELS = WIDTH * HEIGHT };

static void follow_path(const playing *p, const mote_preview *preview, double *clock) {
    for (int i = 0; i < preview->path_count && preview->path[i].time <= preview->time; i++) {
        mote_transform transform = {0};
        memcpy(transform.position, preview->path[i].position, sizeof transform.position);
        assert_int_equal((i ? mote_move : mote_teleport)(p->world, p->instance, &transform), MOTE_OK);
        assert_int_equal(mote_world_step(p->world, preview->path[i].time - *clock), MOTE_OK);
        *clock = preview->path[i].time;
    }
}

static void draw(const playing *p, const float *depth, uint8_t *pixels) {
    mote_raster_scene scene = {.depth = depth};
    memcpy(scene.background, mote_effect_preview(p->effect)->background, sizeof scene.background);
    mote_raster *raster = mote_raster_create(NULL, NULL);
    const mote_frame *frame = mote_world_draw(p->world, NULL);
    assert_true(raster && frame);
    assert_int_equal(mote_raster_draw(raster, frame, &(mote_image){WIDTH, HEIGHT, pixels}, &scene, NULL), MOTE_OK);
    mote_raster_destroy(raster);
}

static void check_effect(const char *name) {
    static uint8_t shown[PIXELS * 4], hidden[PIXELS * 4], empty[PIXELS * 4];
    static const float wall_at_the_eye[PIXELS];
    playing p = play_bundled(name);
    const mote_preview *preview = mote_effect_preview(p.effect);
    assert_string_equal(mote_effect_describe(p.effect)->name, name);
    assert_true(mote_effect_describe(p.effect)->description[0]);
    assert_true(preview->has_camera && preview->has_time && preview->has_duration);

    double clock = 0;
    follow_path(&p, preview, &clock);
    advance(&p, preview->time - clock);
    draw(&p, NULL, shown);
    draw(&p, wall_at_the_eye, hidden);
    assert_int_equal(mote_kill(p.world, p.instance), MOTE_OK);
    draw(&p, NULL, empty);
    if (memcmp(hidden, empty, sizeof empty) != 0) fail_with("%s shows through a wall", name);
    int changed = 0;
    for (int i = 0; i < PIXELS * 4; i += 4) {
        changed += abs(shown[i] - empty[i]) + abs(shown[i + 1] - empty[i + 1]) + abs(shown[i + 2] - empty[i + 2]) > 24;
    }
    if (changed < PIXELS / 200) fail_with("%s changes only %d of %d pixels", name, changed, PIXELS);
    stop_playing(&p);
}

static void check_ending(const char *name) {
    playing p = play_bundled(name);
    advance(&p, 0.1);
    mote_stop(p.world, p.instance);
    for (int second = 0; second < 120 && mote_is_playing(p.world, p.instance); second++) advance(&p, 1);
    if (mote_is_playing(p.world, p.instance)) fail_with("%s is still alive two minutes after it was stopped", name);
    stop_playing(&p);
}

TEST(each_is_described_shows_something_and_ends) {
    glob_t found;
    assert_int_equal(glob(MOTE_SOURCE_DIR "/effects/*.mote.json", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *name = strrchr(found.gl_pathv[i], '/') + 1;
        name[strcspn(name, ".")] = 0;
        check_effect(name);
        check_ending(name);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_is_described_shows_something_and_ends)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
