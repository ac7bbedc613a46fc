#include "bake/loop.h"

#include "bake/tear.h"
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
static bool measure_lives(loop_plan *self, const stage *shown, int *periods, uint64_t *born) {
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
    *born = mote_world_stats(probe.world).born;
    for (int i = 0; i < emitters; i++) {
        if (periods[i] > self->settling_periods) self->settling_periods = periods[i];
    }
    if (done && !*born) {
        warn("--loop repeats the births of the first %g seconds, and there are none; give a longer --duration", period);
    }
    performance_close(&probe);
    return done;
}

static bool edit_for_repeating(loop_plan *self, source *text, const int *periods) {
    mote_error error;
    self->repeated = source_copy_document(text);
    if (!self->repeated) return false;
    mote_status status = mote_document_set(self->repeated, "prewarm", "0", &error);
    for (int i = 0; status == MOTE_OK && i < mote_effect_describe(text->effect)->emitter_count; i++) {
        if (periods[i] >= 0) continue;
        warn("--loop: the particles of \"%s\" live too long to repeat exactly, so they are cross-faded",
             mote_effect_emitter(text->effect, i));
        self->cross_fades = true;
        status = silence_emitter(self->repeated, i, &error);
    }
    if (status != MOTE_OK) print_problem(NULL, &error);
    return status == MOTE_OK;
}

/* Gives the name of an emitter that would tear, or NULL. One whose particles never die is not repeated, and cannot. */
static bool find_torn_emitter(const loop_plan *self, const stage *shown, const int *periods, const char **name) {
    int emitters = mote_effect_describe(shown->source.effect)->emitter_count;
    bool *torn = allocate((size_t)emitters, sizeof *torn);
    double seconds = fmin(self->settling_periods * self->period, LONGEST_LIFE);
    bool done = torn && find_tears(shown, self->period, seconds, torn);
    *name = NULL;
    for (int i = 0; done && i < emitters && !*name; i++) {
        if (torn[i] && periods[i] > 0) *name = mote_effect_emitter(shown->source.effect, i);
    }
    free(torn);
    return done;
}

/* Plays the effect as usual, and gives the last period, counted from 0, that has births; it looks no further than a
 * cross-fade would. It gives 0 if there are no more than the `born` of the first period, their children included. */
static bool find_last_busy_period(const loop_plan *self, const stage *shown, uint64_t born, int *last) {
    performance probe;
    bool done =
        performance_open(&probe, shown, shown->source.effect, (mote_player_options){.clip_fps = 1 / self->period});
    uint64_t so_far = 0;
    *last = 0;
    for (int period = 0; done && period <= self->settling_periods + 1; period++) {
        done = performance_seek(&probe, (period + 1) * self->period);
        if (mote_world_stats(probe.world).born > so_far) *last = period;
        so_far = mote_world_stats(probe.world).born;
    }
    if (so_far <= born) *last = 0;
    performance_close(&probe);
    return done;
}

static bool choose_method(loop_plan *self, stage *shown, int *periods) {
    uint64_t born;
    const char *torn;
    int last_busy = 0;
    if (!measure_lives(self, shown, periods, &born) || !find_torn_emitter(self, shown, periods, &torn)) return false;
    if (torn && !find_last_busy_period(self, shown, born, &last_busy)) return false;

    /* If all births come in the first period, as an explosion's do, the repeats are apart and nothing can tear. */
    if (!last_busy) return edit_for_repeating(self, &shown->source, periods);
    warn("--loop: \"%s\" changes with time in a way that does not repeat in %g seconds, so the clip is cross-faded",
         torn, self->period);
    self->cross_fades = true;
    self->settling_periods = last_busy - 1;
    return true;
}

bool loop_plan_make(loop_plan *self, const clip *wanted) {
    *self = (loop_plan){.period = wanted->count / wanted->rate};
    int *periods = allocate((size_t)mote_effect_describe(wanted->stage->source.effect)->emitter_count, sizeof *periods);
    bool done = periods && choose_method(self, wanted->stage, periods);
    free(periods);
    return done;
}

void loop_plan_free(loop_plan *self) {
    mote_document_destroy(self->repeated);
}
