/* How to show an effect by itself: for tools, not for games. */
#ifndef MOTE_PREVIEW_H
#define MOTE_PREVIEW_H

#include "world.h"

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

#ifdef __cplusplus
}
#endif

#endif
