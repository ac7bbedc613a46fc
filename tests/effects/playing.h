/* A bundled effect, playing in a world of its own. Any warning fails the test. */
#ifndef MOTE_TESTS_EFFECTS_PLAYING_H
#define MOTE_TESTS_EFFECTS_PLAYING_H

#include "mote/preview.h"
#include "support/test.h"

#include <stdio.h>

typedef struct {
    mote_effect *effect;
    mote_world *world;
    mote_instance instance;
} playing;

static inline void fail_on_problem(void *user, const mote_error *problem) {
    (void)user;
    fail_with("%s", problem->message);
}

/* There is no image decoder, so an effect that needs a file is refused. */
static inline playing play_bundled(const char *name) {
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/effects/%s.mote.json", MOTE_SOURCE_DIR, name);
    playing p = {mote_effect_load(path, &(mote_effect_options){.report = fail_on_problem}, NULL)};
    p.world = mote_world_create(&(mote_world_options){.report = fail_on_problem}, NULL);
    assert_true(p.effect && p.world);
    assert_int_equal(mote_world_set_camera(p.world, &mote_effect_preview(p.effect)->camera), MOTE_OK);
    p.instance = mote_play(p.world, p.effect, &(mote_play_options){.fixed_seed = true});
    assert_true(p.instance != 0);
    return p;
}

static inline void advance(const playing *p, double seconds) {
    int steps = (int)ceil(seconds * 30);
    for (int i = 0; i < steps; i++) assert_int_equal(mote_world_step(p->world, seconds / steps), MOTE_OK);
}

static inline void stop_playing(const playing *p) {
    mote_world_destroy(p->world);
    mote_effect_release(p->effect);
}

#endif
