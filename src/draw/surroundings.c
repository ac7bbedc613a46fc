/* What shaders read of a frame. */
#include "base/axes.h"
#include "program/shader.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static_assert(sizeof(mote_point_light) == POINT_FLOATS * sizeof(float), "a light is copied as floats");
static_assert(SURROUNDINGS_POINTS + MOTE_MAX_POINT_LIGHTS * POINT_FLOATS == MOTE_SURROUNDINGS, "the lights come last");

/* A direction of no length becomes zero. */
static void put_vector(mote_axes axes, const float host[3], bool is_direction, float *to) {
    double own[3] = {host[0], host[1], host[2]};
    from_host_axes(axes, own, own);
    double length = is_direction ? sqrt(own[0] * own[0] + own[1] * own[1] + own[2] * own[2]) : 1;
    for (int axis = 0; axis < 3; axis++) to[axis] = length > 0 ? (float)(own[axis] / length) : 0;
}

static void put_lighting(mote_axes axes, const mote_lighting *lighting, float *to) {
    memcpy(to + SURROUNDINGS_AMBIENT, lighting->ambient, sizeof lighting->ambient);
    memcpy(to + SURROUNDINGS_SUN_COLOR, lighting->sun_color, sizeof lighting->sun_color);
    put_vector(axes, lighting->sun_direction, true, to + SURROUNDINGS_SUN_DIRECTION);
    for (int i = 0; i < MOTE_MAX_POINT_LIGHTS; i++) {
        bool shines = i < lighting->point_count && lighting->points[i].range > 0;
        mote_point_light light = shines ? lighting->points[i] : (mote_point_light){.range = 1};
        put_vector(axes, light.position, false, light.position);
        memcpy(to + SURROUNDINGS_POINTS + (size_t)i * POINT_FLOATS, &light, sizeof light);
        if (shines) to[SURROUNDINGS_POINT_COUNT] = (float)(i + 1);
    }
}

void mote_frame_surroundings(const mote_frame *frame, float surroundings[MOTE_SURROUNDINGS]) {
    const mote_view *view = &frame->view;
    mote_axes axes = view->z_up ? MOTE_AXES_Z_UP : MOTE_AXES_Y_UP;
    memset(surroundings, 0, MOTE_SURROUNDINGS * sizeof(float));
    put_vector(axes, view->position, false, surroundings + SURROUNDINGS_EYE);
    put_vector(axes, view->right, false, surroundings + SURROUNDINGS_RIGHT);
    put_vector(axes, view->up, false, surroundings + SURROUNDINGS_UP);
    put_vector(axes, view->forward, false, surroundings + SURROUNDINGS_FORWARD);
    put_vector(axes, view->origin, false, surroundings + SURROUNDINGS_ORIGIN);
    surroundings[SURROUNDINGS_PARALLEL] = view->parallel;
    surroundings[SURROUNDINGS_Z_UP] = view->z_up;
    const mote_lighting daylight = mote_daylight(axes);
    put_lighting(axes, frame->lighting ? frame->lighting : &daylight, surroundings);
}
