/* Places and turns: of instances and of cameras. Within the simulation y is up, whatever the host's axes. */
#ifndef MOTE_SIM_POSE_H
#define MOTE_SIM_POSE_H

#include "effect/inputs.h"
#include "mote/instance.h"

/* No place is farther than this from the world's zero, so that a difference of two fits a float with room to spare. */
#define FARTHEST 1e15

typedef struct {
    double position[3], rotation[4], scale;
} pose;

typedef struct {
    double position[3], right[3], up[3], forward[3];
    double half_height, aspect, near_plane, far_plane;
    uint64_t is_parallel;
} viewpoint;

static inline void from_host_axes(mote_axes axes, const double host[3], double own[3]) {
    double y = axes == MOTE_AXES_Z_UP ? host[2] : host[1], z = axes == MOTE_AXES_Z_UP ? -host[1] : host[2];
    own[0] = host[0], own[1] = y, own[2] = z;
}

static inline void to_host_axes(mote_axes axes, const double own[3], double host[3]) {
    double y = axes == MOTE_AXES_Z_UP ? -own[2] : own[1], z = axes == MOTE_AXES_Z_UP ? own[1] : own[2];
    host[0] = own[0], host[1] = y, host[2] = z;
}

static inline void floats_to_host_axes(mote_axes axes, const float own[3], float host[3]) {
    float y = axes == MOTE_AXES_Z_UP ? -own[2] : own[1], z = axes == MOTE_AXES_Z_UP ? own[1] : own[2];
    host[0] = own[0], host[1] = y, host[2] = z;
}

bool mote_is_place(const double position[3]);

/* Both return what is wrong with what the host gave, or NULL once they have filled their result. */
const char *mote_pose_from(mote_axes axes, const mote_transform *given, pose *made);
const char *mote_viewpoint_from(mote_axes axes, const mote_camera *given, viewpoint *made);

/* A share of the way from one to the other. */
pose mote_pose_between(const pose *from, const pose *to, double share);

/* Fills the frame and the scale of an instance's inputs. */
void mote_pose_inputs(const pose *of, const double origin[3], float *inputs);

void mote_viewpoint_inputs(const viewpoint *of, const double origin[3], float inputs[WORLD_INPUTS]);

#endif
