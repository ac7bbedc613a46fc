#include "sim/places.h"

#include "base/axes.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/wide_math.h"

bool mote_is_place(const double position[3]) {
    return fabs(position[0]) <= FARTHEST && fabs(position[1]) <= FARTHEST && fabs(position[2]) <= FARTHEST;
}

const char *mote_pose_from(mote_axes axes, const mote_transform *given, pose *made) {
    pose next = {.scale = given->scale == 0 ? 1 : given->scale};
    if (!mote_is_place(given->position)) return "a position must be finite, and within 1e15 of zero";
    if (!is_within(fabs(next.scale), SMALLEST_SCALE, LARGEST_SCALE))
        return "a scale must be from 1e-6 to 1e6, or the negative of that";
    for (int i = 0; i < 4; i++) {
        if (!is_finite(given->rotation[i])) return "a rotation must be finite";
        next.rotation[i] = given->rotation[i];
    }
    from_host_axes(axes, given->position, next.position);
    from_host_axes(axes, next.rotation, next.rotation);
    mote_pose_normalize(&next);
    *made = next;
    return NULL;
}

static const char *read_lens(const mote_camera *given, viewpoint *made) {
    float fov = given->fov == 0 ? 45 : given->fov, half_angle = fov * (float)(PI / 360);
    if (!(fov > 0 && fov < 180)) return "a camera's fov must be above 0 and below 180";
    if (!(given->height >= 0 && given->height <= FLT_MAX)) return "a camera's height must be finite, and at least 0";
    if (!(given->aspect >= 0 && given->aspect <= 1e6F)) return "a camera's aspect must be above 0, and at most 1e6";
    made->is_parallel = given->height > 0;
    made->half_height = made->is_parallel ? given->height / 2 : wide_sin(half_angle) / wide_cos(half_angle);
    made->aspect = given->aspect > 0 ? given->aspect : 16.0F / 9;
    made->near_plane = given->near_plane == 0 ? 0.01F : given->near_plane;
    made->far_plane = given->far_plane == 0 ? INFINITY : given->far_plane;
    if (!is_finite(made->near_plane) || (made->near_plane < 0 && !made->is_parallel) ||
        !(made->far_plane > made->near_plane)) {
        return "a camera's near_plane must be in front of it, and its far_plane beyond that";
    }
    return NULL;
}

const char *mote_viewpoint_from(mote_axes axes, const mote_camera *given, viewpoint *made) {
    viewpoint next;
    double up[3] = {given->up[0], given->up[1], given->up[2]};
    if (!mote_is_place(given->position) || !mote_is_place(given->target) || !mote_is_place(up)) {
        return "a camera's position, target and up must be finite, and within 1e15 of zero";
    }
    if (!IS_CLEAR(given->reserved)) return RESERVED_FAULT;
    from_host_axes(axes, given->position, next.position);
    from_host_axes(axes, given->target, next.forward);
    from_host_axes(axes, up, up);
    EACH_AXIS(axis) next.forward[axis] -= next.position[axis];
    if (normalize3(next.forward) == 0) return "a camera cannot be at its own target";

    /* Looking straight along `up`, the top of the picture is -z, as on a map; and failing that, y. */
    if (normalize3(up) == 0) up[1] = 1;
    const double *tops[] = {up, (const double[]){0, 0, -1}, (const double[]){0, 1, 0}};
    for (int i = 0; i < 3; i++) {
        cross3(next.forward, tops[i], next.right);
        if (normalize3(next.right) > 1e-6) break;
    }
    cross3(next.right, next.forward, next.up);
    const char *fault = read_lens(given, &next);
    if (!fault) *made = next;
    return fault;
}

void mote_viewpoint_inputs(const viewpoint *of, const double origin[3], float inputs[WORLD_INPUTS]) {
    EACH_AXIS(axis) {
        inputs[WORLD_ORIGIN + axis] = (float)origin[axis];
        inputs[WORLD_CAMERA_POSITION + axis] = (float)(of->position[axis] - origin[axis]);
        inputs[WORLD_CAMERA_RIGHT + axis] = (float)of->right[axis];
        inputs[WORLD_CAMERA_UP + axis] = (float)of->up[axis];
        inputs[WORLD_CAMERA_FORWARD + axis] = (float)of->forward[axis];
    }
    inputs[WORLD_CAMERA_HALF_HEIGHT] = (float)of->half_height;
    inputs[WORLD_CAMERA_ASPECT] = (float)of->aspect;
    inputs[WORLD_CAMERA_PARALLEL] = of->is_parallel ? 1 : 0;
}
