/* Which instances the camera can see. */
#ifndef MOTE_DRAW_BOUNDS_H
#define MOTE_DRAW_BOUNDS_H

#include "draw/drawer.h"

/* How far a point of the frame lies from the camera, along each of the camera's own axes. */
typedef struct {
    float across, up, depth;
} view_place;

static inline view_place place_in_view(const mote_view *view, const float point[3]) {
    view_place made = {0};
    EACH_AXIS(axis) {
        float away = point[axis] - view->position[axis];
        made.across += away * view->right[axis], made.up += away * view->up[axis];
        made.depth += away * view->forward[axis];
    }
    return made;
}

/* An instance whose own position is in the picture is simply drawn. */
static inline bool is_in_picture(const mote_view *view, const float point[3]) {
    view_place at = place_in_view(view, point);
    float half = view->half_height * (view->parallel ? 1 : at.depth);
    return at.depth >= 0 && at.depth <= view->far_plane && fabsf(at.up) <= half &&
           fabsf(at.across) <= half * view->aspect;
}

/* False only if nothing of the instance can be seen. */
bool mote_reaches_into_view(const drawer *d, const instance *owner);

#endif
