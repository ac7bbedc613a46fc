/* Following a preview's path. Inline, so that the command shares it without the core exporting it. */
#ifndef MOTE_BASE_WAYPOINTS_H
#define MOTE_BASE_WAYPOINTS_H

#include "mote/preview.h"

/* How many waypoints lie before `time`. */
static inline int waypoints_before(const mote_preview *preview, double time) {
    int low = 0, high = preview->path_count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (preview->path[middle].time < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Where the instance is at `time`. At a jump, which is two waypoints at one time, it has yet to leave. */
static inline void path_position(const mote_preview *preview, double time, double position[3]) {
    position[0] = position[1] = position[2] = 0;
    if (!preview->path_count) return;
    int next = waypoints_before(preview, time);
    const mote_waypoint *from = &preview->path[next ? next - 1 : 0];
    const mote_waypoint *to = &preview->path[next < preview->path_count ? next : next - 1];
    double share = to->time > from->time ? (time - from->time) / (to->time - from->time) : 0;
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = from->position[axis] * (1 - share) + to->position[axis] * share;
    }
}

#endif
