#include "bake/loop.h"

#include "edits.h"
#include "messages.h"
#include "performance.h"

#include <math.h>
#include <stdlib.h>

/* Particles that outlast either of these count as never dying. */
#define LONGEST_LIFE 120.0
enum { MOST_PERIODS = 1000 };

/* Plays the births of one period, and gives for each emitter how many periods pass until the last of them is dead;
 * or -1 if some outlast the limit. If the instance ends, which waits for its trails to drain, that settles the plan. */
static bool measure_lives(loop_plan *self, const stage *shown, int *periods) {
    double period = self->period;
    mote_effect *effect = shown->source.effect;
    int emitters = mote_effect_describe(effect)->emitter_count;
    int limit = 1 + (int)fmin(ceil(LONGEST_LIFE / period), MOST_PERIODS), looks = (int)ceil(period * shown->fps);
    performance probe;
    mote_player_options how = {.clip_fps = looks / period, .period = period};
    bool done = performance_open(&probe, shown, effect, how) && performance_seek(&probe, 0);
    mote_instance instance = mote_player_instance(probe.player, 0);
    for (int passed = 0; done && passed < limit && mote_is_playing(probe.world, instance); passed++) {
        for (int look = 1; done && look <= looks && mote_is_playing(probe.world, instance); look++) {
            done = performance_seek(&probe, (passed + (double)look / looks) * period);
            for (int i = 0; done && i < emitters; i++) {
                if (!mote_count_particles(probe.world, instance, mote_effect_emitter(effect, i))) continue;
                periods[i] = passed + 1 == limit ? -1 : passed + 1;
            }
        }
        if (!mote_is_playing(probe.world, instance)) self->settling_periods = passed + 1;
    }
    if (done && !mote_world_stats(probe.world).born) {
        warn("--loop repeats the births of the first %g seconds, and there are none; give a longer --duration", period);
    }
    performance_close(&probe);
    return done;
}

static bool edit_for_repeating(loop_plan *self, source *text, const int *periods) {
    mote_error error;
    mote_status status = mote_document_set(text->document, "prewarm", "0", &error);
    for (int i = 0; status == MOTE_OK && i < mote_effect_describe(text->effect)->emitter_count; i++) {
        if (periods[i] > self->settling_periods) self->settling_periods = periods[i];
        if (periods[i] >= 0) continue;
        warn("--loop: the particles of \"%s\" live too long to repeat exactly, so they are cross-faded",
             mote_effect_emitter(text->effect, i));
        self->cross_fades = true;
        status = silence_emitter(text->document, i, &error);
    }
    if (status != MOTE_OK) print_problem(NULL, &error);
    return status == MOTE_OK;
}

bool loop_plan_make(loop_plan *self, const clip *wanted) {
    source *text = &wanted->stage->source;
    *self = (loop_plan){.period = wanted->count / wanted->rate};
    int *periods = allocate((size_t)mote_effect_describe(text->effect)->emitter_count, sizeof *periods);
    if (periods && measure_lives(self, wanted->stage, periods) && edit_for_repeating(self, text, periods)) {
        self->repeated = source_compile(text);
    }
    free(periods);
    return self->repeated != NULL;
}

void loop_plan_free(loop_plan *self) {
    mote_effect_release(self->repeated);
}
