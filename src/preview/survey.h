/* A survey is a sample of what an effect draws, taken at moments from its start. */
#ifndef MOTE_PREVIEW_SURVEY_H
#define MOTE_PREVIEW_SURVEY_H

#include "mote/preview.h"

enum { MAX_MOMENTS = 128, MARKS_PER_MOMENT = 128 };

/* A ball round one drawn record. */
typedef struct {
    float position[3], radius;
    uint32_t weight; /* its opacity, above 0; whole, so that sums do not depend on their order */
} mote_mark;

typedef struct {
    double time;
    double light;     /* the sum of all the records' opacities */
    int first, count; /* its marks */
} mote_moment;

typedef struct {
    mote_moment moments[MAX_MOMENTS];
    mote_mark marks[MAX_MOMENTS * MARKS_PER_MOMENT];
    int moment_count, mark_count;
    bool ended; /* the instance had, by the last moment */
} mote_survey;

/* Plays the effect until it ends, has shown for a while, or has cost enough; and on to the preview's own time. */
mote_status mote_survey_take(mote_survey *survey, const mote_preview *preview, mote_effect *effect,
                             const mote_preview_options *options, mote_error *error);

/* Adds what a frame shows, as one more moment. */
void mote_survey_add(mote_survey *survey, double time, const mote_frame *frame);

/* A camera that shows the marks of the moments up to `duration`, and those of the moment `still` above all. */
mote_status mote_survey_frame(const mote_survey *survey, double duration, const mote_moment *still,
                              const mote_preview_options *options, mote_camera *camera, mote_error *error);

/* Half the picture's height at a depth of 1, for the default field of view of 45 degrees. */
#define HALF_VIEW 0.41421356237309503

#endif
