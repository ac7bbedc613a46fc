/* How to show an effect by itself: for tools, not for games. */
#ifndef MOTE_PREVIEW_H
#define MOTE_PREVIEW_H

#include "instance.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_waypoint {
    double time, position[3];
} mote_waypoint;

typedef struct mote_preview {
    bool has_camera, has_time, has_duration;
    mote_camera camera;        /* y up; its aspect is left 0 */
    double time;               /* the moment for a still */
    double duration;           /* the length of a clip */
    float background[2][3];    /* the colours at the top and the bottom */
    const mote_waypoint *path; /* in order of time; the effect owns it */
    int path_count;
    uint64_t reserved[4];
} mote_preview;

/* What the file's `preview` says. The effect owns it. */
MOTE_API const mote_preview *mote_effect_preview(const mote_effect *effect);

typedef struct mote_preview_options {
    float aspect;                  /* of the picture to frame for, width / height; 16 / 9 */
    const mote_play_options *play; /* the seed and parameters to play with; its transform is ignored */
    mote_allocator allocator;
    uint64_t reserved[4];
} mote_preview_options;

/* Chooses whichever of the camera, time and duration `preview` lacks, and sets their flags. Start from a copy of
 * mote_effect_preview. It plays the effect along the path in a world of its own, for a bounded amount of work, and
 * gives the same answer on every machine. The camera holds all but stray particles; the time is one at which many show;
 * the duration is the effect's own if that ends soon. A failure leaves `preview` as it was. */
MOTE_API mote_status mote_preview_complete(mote_preview *preview, mote_effect *effect,
                                           const mote_preview_options *options, mote_error *error);

#ifdef __cplusplus
}
#endif

#endif
