/* Which instances the camera can see. */
#ifndef MOTE_DRAW_BOUNDS_H
#define MOTE_DRAW_BOUNDS_H

#include "draw/drawer.h"

/* Whether a point of the scene is in the picture. An instance whose own position is there is simply drawn. */
static inline bool is_in_picture(const drawer *d, const float point[3]) {
    const float *camera = d->world->shop.inputs;
    float across = 0, up = 0, depth = 0;
    EACH_AXIS(axis) {
        float offset = point[axis] - camera[WORLD_CAMERA_POSITION + axis];
        across += offset * camera[WORLD_CAMERA_RIGHT + axis];
        up += offset * camera[WORLD_CAMERA_UP + axis];
        depth += offset * camera[WORLD_CAMERA_FORWARD + axis];
    }
    float half = camera[WORLD_CAMERA_HALF_HEIGHT] * (d->camera.is_parallel ? 1 : depth);
    return depth >= 0 && depth <= d->frame.view.far_plane && fabsf(up) <= half &&
           fabsf(across) <= half * camera[WORLD_CAMERA_ASPECT];
}

/* False only if nothing of the instance can be seen. */
bool mote_reaches_into_view(const drawer *d, const instance *owner);

#endif
