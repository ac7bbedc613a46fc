/* Playing an effect for a survey, within a fixed amount of work. */
#include "preview/survey.h"

#include "base/error.h"
#include "preview/scenery.h"
#include "preview/timeline.h"

/* An effect with too many particles is played again at a lower quality, since a sample is enough. The first cut is
 * small: the particles may be the children of a few parents, and losing one parent would change the picture. */
enum { BUDGET = 65536, CROWD = 16384, MAX_TRIES = 5, FIRST_THINNING = 4, THINNING = 16 };

/* With its trail, a particle takes up to MOST_PER_PARTICLE of the budget. Work is counted in particle steps. */
enum { MOST_PER_PARTICLE = 65, WORK_PER_EMITTER = 8, WORK_PER_BIRTH = 4 };

#define MAX_WORK 8e6         /* particle steps */
#define WATCHED_SECONDS 8.0  /* from when something first shows */
#define PATIENCE_SECONDS 600 /* for that, or for the preview's own time */
#define STEP (1.0 / 30)

typedef struct {
    mote_timeline timeline;
    double work, idle_work;
    bool crowded;
} rehearsal;

static mote_status play_to(rehearsal *self, double time, mote_error *error) {
    mote_timeline *timeline = &self->timeline;
    while (timeline->time < time && self->work < MAX_WORK && !mote_timeline_is_over(timeline)) {
        uint64_t born = mote_world_stats(timeline->world).born;
        mote_status status =
            mote_timeline_step_to(timeline, timeline->time + STEP < time ? timeline->time + STEP : time, error);
        if (status != MOTE_OK) return status;
        mote_stats stats = mote_world_stats(timeline->world);
        self->work += stats.particles + self->idle_work + WORK_PER_BIRTH * (double)(stats.born - born);
        self->crowded |= stats.particles > CROWD || (stats.dropped && stats.particles >= BUDGET / MOST_PER_PARTICLE);
    }
    return MOTE_OK;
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

static mote_status watch(rehearsal *self, mote_survey *survey, bool may_retry, mote_error *error) {
    mote_timeline *timeline = &self->timeline;
    double first_shown = 0, last = PATIENCE_SECONDS;
    survey->moment_count = survey->mark_count = 0;
    mote_status status = mote_timeline_start(timeline, error);
    while (status == MOTE_OK) {
        double now = timeline->time;
        const mote_frame *frame = mote_world_draw(timeline->world, NULL);
        if (!frame) return mote_timeline_fail(timeline, error);
        if (!survey->mark_count) { /* the empty moments before anything shows are not kept */
            survey->moment_count = 0;
            first_shown = now;
        }
        mote_survey_add(survey, now, frame);
        if (survey->mark_count) last = last_time_wanted(timeline->preview, first_shown);
        survey->ended = mote_timeline_is_over(timeline);
        if (survey->ended || now >= last || self->work >= MAX_WORK || (self->crowded && may_retry)) break;
        if (survey->moment_count == MAX_MOMENTS) break;

        double next = now + gap_after(now - first_shown);
        status = play_to(self, next < last && survey->moment_count < MAX_MOMENTS - 1 ? next : last, error);
    }
    return status;
}

/* `plan` is a timeline with no world yet. */
static mote_status rehearse(mote_survey *survey, const mote_timeline *plan, mote_error *error) {
    float quality = 1;
    for (int tries = 1;; tries++) {
        rehearsal self = {*plan, .idle_work = WORK_PER_EMITTER * mote_effect_describe(plan->effect)->emitter_count};
        mote_world_options world = {.budget = BUDGET, .allocator = *plan->allocator};
        self.timeline.world = mote_world_create(&world, error);
        if (!self.timeline.world) return error->status;
        mote_world_set_quality(self.timeline.world, quality);
        mote_status status = mote_add_scene_body(self.timeline.world, plan->effect, error);
        if (status == MOTE_OK) status = watch(&self, survey, tries < MAX_TRIES, error);
        mote_world_destroy(self.timeline.world);
        mote_timeline_free(&self.timeline);
        if (status != MOTE_OK || !self.crowded || tries == MAX_TRIES) return status;
        quality /= tries == 1 ? FIRST_THINNING : THINNING;
    }
}

mote_status mote_survey_take(mote_survey *survey, const mote_preview *preview, mote_effect *effect,
                             const mote_preview_options *options, mote_error *error) {
    const mote_play_options play = options->play ? *options->play : (mote_play_options){0};
    if (play.parameter_count < 0 || (play.parameter_count && !play.parameters)) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "the parameters are NULL, or their count is negative");
    }
    mote_cue *cues = mote_allocate_zeroed(&options->allocator, (size_t)play.parameter_count, sizeof *cues);
    if (!cues) return mote_fail_memory(error);
    for (int i = 0; i < play.parameter_count; i++) cues[i] = (mote_cue){-1, play.parameters[i]};
    mote_timeline plan = {.allocator = &options->allocator,
                          .preview = preview,
                          .seed = play.seed,
                          .cues = cues,
                          .cue_count = play.parameter_count,
                          .effect = effect};
    mote_error problem;
    mote_status status = rehearse(survey, &plan, &problem);
    if (status != MOTE_OK && error) *error = problem;
    mote_free(&options->allocator, cues);
    return status;
}
