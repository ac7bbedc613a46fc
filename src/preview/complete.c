/* Choosing what a preview leaves open, from a survey of the effect. */
#include "preview/survey.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>

#define SHORTEST_ENDLESS_CLIP 3.0
#define SHORTEST_CLIP 0.1
#define NEARLY_THE_BEST 0.85

/* How much a moment shows: its light times how widely that is spread. Light alone would choose the instant when a
 * burst is born, all in one place. */
static double appeal(const mote_survey *survey, const mote_moment *moment) {
    const mote_mark *marks = survey->marks + moment->first;
    double weight = 0, center[3] = {0}, spread = 0;
    for (int i = 0; i < moment->count; i++) weight += marks[i].weight;
    for (int i = 0; i < moment->count; i++) {
        for (int axis = 0; axis < 3; axis++) center[axis] += (double)marks[i].position[axis] * marks[i].weight / weight;
    }
    for (int i = 0; i < moment->count; i++) {
        double square = 0;
        for (int axis = 0; axis < 3; axis++) {
            double offset = marks[i].position[axis] - center[axis];
            square += offset * offset;
        }
        spread += (sqrt(square) + marks[i].radius) * marks[i].weight / weight;
    }
    return moment->light * (spread + 1e-9);
}

/* The first that is nearly the best, so that a steady effect is taken when it has just filled out. */
static const mote_moment *best_moment(const mote_survey *survey) {
    double best = 0;
    for (int i = 0; i < survey->moment_count; i++) {
        double value = appeal(survey, &survey->moments[i]);
        if (value > best) best = value;
    }
    const mote_moment *moment = survey->moments;
    while (appeal(survey, moment) < NEARLY_THE_BEST * best) moment++;
    return moment;
}

static double round_up(double seconds, double parts) {
    return -floor(-seconds * parts) / parts;
}

static double choose_duration(const mote_survey *survey, const mote_preview *preview, double best_time) {
    if (survey->ended) {
        double end = round_up(survey->moments[survey->moment_count - 1].time, 10);
        return end > SHORTEST_CLIP ? end : SHORTEST_CLIP;
    }
    double duration = round_up(best_time + 2, 1);
    if (preview->path_count && preview->path[preview->path_count - 1].time > duration) {
        duration = preview->path[preview->path_count - 1].time;
    }
    return duration > SHORTEST_ENDLESS_CLIP ? duration : SHORTEST_ENDLESS_CLIP;
}

static mote_status choose(const mote_survey *survey, mote_preview *preview, const mote_preview_options *options,
                          mote_error *error) {
    const mote_moment *still = survey->mark_count ? best_moment(survey) : survey->moments;
    double time = survey->mark_count ? still->time : 0;
    double duration = preview->has_duration ? preview->duration : choose_duration(survey, preview, time);
    if (!preview->has_camera) {
        /* Any time within the clip gets the same camera, so that a still matches the clip's frame. */
        double span = preview->has_time && preview->time > duration ? preview->time : duration;
        mote_status status = mote_survey_frame(survey, span, still, options, &preview->camera, error);
        if (status != MOTE_OK) return status;
    }
    if (!preview->has_time) preview->time = time;
    preview->duration = duration;
    preview->has_camera = preview->has_time = preview->has_duration = true;
    return MOTE_OK;
}

mote_status mote_preview_complete(mote_preview *preview, mote_effect *effect, const mote_preview_options *options,
                                  mote_error *error) {
    const mote_preview_options defaults = {0};
    if (!options) options = &defaults;
    if (!preview || !effect || !(options->aspect >= 0 && options->aspect < INFINITY)) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT,
                         "mote_preview_complete needs a preview, an effect, and a finite aspect that is not negative");
    }
    if (preview->has_camera && preview->has_time && preview->has_duration) return MOTE_OK;
    mote_survey *survey = mote_allocate(&options->allocator, sizeof *survey);
    if (!survey) return mote_fail_memory(error);
    mote_status status = mote_survey_take(survey, preview, effect, options, error);
    if (status == MOTE_OK) status = choose(survey, preview, options, error);
    mote_free(&options->allocator, survey);
    return status;
}
