/* Placing a camera before a survey's marks. Each measure is a weighted quantile, so that a few strays do not count. */
#include "preview/survey.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

#define STRAY_SHARE 0.01 /* of the light, on each side */
#define MARGIN 1.12

typedef struct {
    double value;
    uint64_t weight;
} measurement;

typedef struct {
    const mote_survey *survey;
    const mote_moment *still;
    int clip_moments;
    measurement *measurements; /* room for every mark */

    double axis[3]; /* what a measure measures along */
    double target[3], up[3], back[3], aspect;
} framing;

typedef double measure_function(const framing *self, const mote_mark *mark);

static int compare_measurements(const void *a, const void *b) {
    double first = ((const measurement *)a)->value, second = ((const measurement *)b)->value;
    return (first > second) - (first < second);
}

/* The value that all but the strays stay within. A moment counts by its light, and by how long it stands for. */
static double upper_bound(const framing *self, measure_function *measure, const mote_moment *moments, int count) {
    size_t size = 0;
    uint64_t total = 0;
    for (const mote_moment *moment = moments; moment < moments + count; moment++) {
        const mote_mark *marks = self->survey->marks + moment->first;
        double seconds = moment > moments ? moment->time - moment[-1].time : 0, sampled = 0;
        for (int i = 0; i < moment->count; i++) sampled += marks[i].weight;
        for (int i = 0; i < moment->count; i++) {
            uint64_t weight = (uint64_t)(marks[i].weight * moment->light / sampled * (1 + 100 * seconds));
            self->measurements[size++] = (measurement){measure(self, &marks[i]), weight};
            total += weight;
        }
    }
    if (!size) return -HUGE_VAL;
    qsort(self->measurements, size, sizeof *self->measurements, compare_measurements);
    uint64_t strays = (uint64_t)((double)total * STRAY_SHARE);
    for (; size > 1 && self->measurements[size - 1].weight <= strays; size--) {
        strays -= self->measurements[size - 1].weight;
    }
    return self->measurements[size - 1].value;
}

static double bound(const framing *self, measure_function *measure) {
    double clip = upper_bound(self, measure, self->survey->moments, self->clip_moments);
    double still = upper_bound(self, measure, self->still, 1);
    return clip > still ? clip : still;
}

static double along(const framing *self, const mote_mark *mark, const double axis[3]) {
    double sum = 0;
    for (int i = 0; i < 3; i++) sum += (mark->position[i] - self->target[i]) * axis[i];
    return sum;
}

static double reach_along_axis(const framing *self, const mote_mark *mark) {
    return along(self, mark, self->axis) + mark->radius;
}

/* How far back from the target the camera must stand to see the whole mark. */
static double distance_needed(const framing *self, const mote_mark *mark) {
    double across = (fabs(mark->position[0] - self->target[0]) + mark->radius) / self->aspect;
    double high = fabs(along(self, mark, self->up)) + mark->radius;
    return along(self, mark, self->back) + MARGIN * (across > high ? across : high) / HALF_VIEW;
}

static double reach(framing *self, int axis, double sign) {
    for (int i = 0; i < 3; i++) self->axis[i] = i == axis ? sign : 0;
    return bound(self, reach_along_axis);
}

/* From the front, unless the effect lies flat and would be seen edge-on: then from above. */
static void aim(framing *self) {
    double center[3], size[3];
    for (int axis = 0; axis < 3; axis++) {
        double high = reach(self, axis, 1), low = -reach(self, axis, -1);
        center[axis] = (high + low) / 2;
        size[axis] = high - low;
    }
    for (int axis = 0; axis < 3; axis++) self->target[axis] = center[axis];
    bool flat = size[1] < size[2] / 2;
    self->up[1] = self->back[2] = flat ? 0.8 : 1;
    self->back[1] = flat ? 0.6 : 0;
    self->up[2] = -self->back[1];
}

mote_status mote_survey_frame(const mote_survey *survey, double duration, const mote_moment *still,
                              const mote_preview_options *options, mote_camera *camera, mote_error *error) {
    framing self = {.survey = survey, .still = still, .aspect = options->aspect > 0 ? options->aspect : 16.0 / 9};
    self.measurements = mote_allocate(&options->allocator, (size_t)survey->mark_count * sizeof(measurement) + 1);
    if (!self.measurements) return mote_fail_memory(error);
    while (self.clip_moments < survey->moment_count && survey->moments[self.clip_moments].time <= duration) {
        self.clip_moments++;
    }
    double distance = 0;
    self.back[2] = 1;
    if (still->count) {
        aim(&self);
        distance = bound(&self, distance_needed);
    }
    mote_free(&options->allocator, self.measurements);

    /* Far from the origin, a camera too close to its target would round to the same place. */
    double least = 1e-6 * (1 + fabs(self.target[1]) + fabs(self.target[2]));
    if (distance < least) distance = 10 + least;
    *camera = (mote_camera){.up = {0, 1, 0}, .fov = 45, .near_plane = distance < 1 ? (float)(distance / 100) : 0};
    for (int axis = 0; axis < 3; axis++) {
        camera->target[axis] = self.target[axis];
        camera->position[axis] = self.target[axis] + self.back[axis] * distance;
    }
    return MOTE_OK;
}
