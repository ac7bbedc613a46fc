/* Where an instance is, in Mote's own axes. */
#ifndef MOTE_STORE_POSE_H
#define MOTE_STORE_POSE_H

#include "effect/inputs.h"

typedef struct {
    double position[3], rotation[4], scale; /* a negative scale mirrors */
} pose;

/* Makes its rotation a unit quaternion. All zero is no turn. */
void mote_pose_normalize(pose *of);

/* A share of the way from one to the other. */
pose mote_pose_between(const pose *from, const pose *to, double share);

/* Fills the frame and the scale of an instance's inputs. */
void mote_pose_inputs(const pose *of, const double origin[3], float *inputs);

#endif
