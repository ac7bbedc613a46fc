/* The host's transforms and cameras, checked and brought into Mote's own axes. */
#ifndef MOTE_SIM_PLACES_H
#define MOTE_SIM_PLACES_H

#include "mote/instance.h"
#include "store/pose.h"

/* No place is farther than this from the world's zero, so that a difference of two fits a float with room to spare. */
#define FARTHEST 1e15

typedef struct {
    double position[3], right[3], up[3], forward[3];
    double half_height, aspect, near_plane, far_plane;
    uint64_t is_parallel;
} viewpoint;

bool mote_is_place(const double position[3]);

/* Both return what is wrong with what the host gave, or NULL once they have filled their result. */
const char *mote_pose_from(mote_axes axes, const mote_transform *given, pose *made);
const char *mote_viewpoint_from(mote_axes axes, const mote_camera *given, viewpoint *made);

void mote_viewpoint_inputs(const viewpoint *of, const double origin[3], float inputs[WORLD_INPUTS]);

#endif
