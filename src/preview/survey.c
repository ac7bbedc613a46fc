/* Playing an effect for a survey, within a fixed amount of work. */
#include "preview/survey.h"

#include "base/waypoints.h"

/* A sample serves as well as the whole: a crowded effect is played again at a lower quality. The first thinning is
 * gentle, since the crowd may be the children of a few parents, each of which counts. */
enum { BUDGET = 65536, CROWD = 16384, MAX_TRIES = 5, FIRST_THINNING = 4, THINNING = 16 };

/* A trail's points are not particles, but fill the budget too. And an emitter costs something even when it is empty. */
enum { MOST_PER_PARTICLE = 65, WORK_PER_EMITTER = 8, WORK_PER_BIRTH = 4 };

#define MAX_WORK 8e6         /* particle steps */
#define WATCHED_SECONDS 8.0  /* from when something first shows */
#define PATIENCE_SECONDS 600 /* for that, or for the preview's own time */
#define STEP (1.0 / 30)

typedef struct {
    const mote_preview *preview;
    mote_world *world;
    mote_instance instance;
    double time, work, idle_work;
    bool crowded;
} rehearsal;

static bool play_to(rehearsal *self, double time) {
    while (self->time < time && self->work < MAX_WORK && mote_is_playing(self->world, self->instance)) {
        double next = self->time + STEP < time ? self->time + STEP : time;
        mote_transform place = {.scale = 1};
        path_position(self->preview, next, place.position);
        mote_move(self->world, self->instance, &place);
        uint64_t born = mote_world_stats(self->world).born;
        if (mote_world_step(self->world, next - self->time) != MOTE_OK) return false;
        self->time = next;
        mote_stats stats = mote_world_stats(self->world);
        self->work += stats.particles + self->idle_work + WORK_PER_BIRTH * (double)(stats.born - born);
        self->crowded |= stats.particles > CROWD || (stats.dropped && stats.particles >= BUDGET / MOST_PER_PARTICLE);
    }
    return true;
}

/* Moments lie close together when something has just appeared, since an explosion is over soon. */
static double gap_after(double seconds_shown) {
    double gap = seconds_shown / 16;
    return gap > STEP / 2 ? gap : STEP / 2;
}

static double last_time_wanted(const mote_preview *preview, double first_shown) {
    double last = first_shown + WATCHED_SECONDS;
    if (preview->path_count && preview->path[preview->path_count - 1].time > last) {
        last = preview->path[preview->path_count - 1].time;
    }
    if (preview->has_duration && preview->duration > last) last = preview->duration;
    if (preview->has_time && preview->time > last) last = preview->time;
    return last < PATIENCE_SECONDS ? last : PATIENCE_SECONDS;
}

static bool watch(rehearsal *self, mote_survey *survey, bool may_retry) {
    double first_shown = 0, last = PATIENCE_SECONDS;
    survey->moment_count = survey->mark_count = 0;
    for (;;) {
        const mote_frame *frame = mote_world_draw(self->world, NULL);
        if (!frame) return false;
        if (!survey->mark_count) { /* the empty moments before anything shows are not kept */
            survey->moment_count = 0;
            first_shown = self->time;
        }
        mote_survey_add(survey, self->time, frame);
        if (survey->mark_count) last = last_time_wanted(self->preview, first_shown);
        survey->ended = !mote_is_playing(self->world, self->instance);
        if (survey->ended || self->time >= last || self->work >= MAX_WORK || (self->crowded && may_retry)) return true;
        if (survey->moment_count == MAX_MOMENTS) return true;

        double next = self->time + gap_after(self->time - first_shown);
        if (!play_to(self, next < last && survey->moment_count < MAX_MOMENTS - 1 ? next : last)) return false;
    }
}

mote_status mote_survey_take(mote_survey *survey, const mote_preview *preview, mote_effect *effect,
                             const mote_preview_options *options, mote_error *error) {
    mote_play_options play = {.fixed_seed = true};
    if (options->play) {
        play.seed = options->play->seed;
        play.parameters = options->play->parameters;
        play.parameter_count = options->play->parameter_count;
    }
    path_position(preview, 0, play.position);
    mote_error problem = {0};
    float quality = 1;
    for (int tries = 1;; tries++) {
        mote_world_options world = {.budget = BUDGET, .allocator = options->allocator};
        rehearsal self = {.preview = preview, .world = mote_world_create(&world, &problem)};
        if (!self.world) break;
        self.idle_work = WORK_PER_EMITTER * mote_effect_describe(effect)->emitter_count;
        mote_world_set_quality(self.world, quality);
        self.instance = mote_play(self.world, effect, &play);
        if (!self.instance || !watch(&self, survey, tries < MAX_TRIES)) problem = *mote_world_error(self.world);
        mote_world_destroy(self.world);
        if (problem.status != MOTE_OK || !self.crowded || tries == MAX_TRIES) break;
        quality /= tries == 1 ? FIRST_THINNING : THINNING;
    }
    if (problem.status != MOTE_OK && error) *error = problem;
    return problem.status;
}
