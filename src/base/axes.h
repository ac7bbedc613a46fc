/* Between the host's axes and Mote's own, in which y is always up. */
#ifndef MOTE_BASE_AXES_H
#define MOTE_BASE_AXES_H

#include "mote/world.h"

/* Where one of Mote's own three components is found among the host's. */
typedef struct {
    int index;
    float sign;
} host_axis;

static inline host_axis host_axis_of(mote_axes axes, int own) {
    if (axes != MOTE_AXES_Z_UP || own == 0) return (host_axis){own, 1};
    return own == 1 ? (host_axis){2, 1} : (host_axis){1, -1};
}

/* In each of these, the two arrays may be the same. */

static inline void from_host_axes(mote_axes axes, const double host[3], double own[3]) {
    const double given[3] = {host[0], host[1], host[2]};
    for (int axis = 0; axis < 3; axis++)
        own[axis] = given[host_axis_of(axes, axis).index] * host_axis_of(axes, axis).sign;
}

static inline void to_host_axes(mote_axes axes, const double own[3], double host[3]) {
    const double given[3] = {own[0], own[1], own[2]};
    for (int axis = 0; axis < 3; axis++)
        host[host_axis_of(axes, axis).index] = given[axis] * host_axis_of(axes, axis).sign;
}

static inline void floats_to_host_axes(mote_axes axes, const float own[3], float host[3]) {
    double turned[3] = {own[0], own[1], own[2]};
    to_host_axes(axes, turned, turned);
    for (int axis = 0; axis < 3; axis++) host[axis] = (float)turned[axis];
}

#endif
