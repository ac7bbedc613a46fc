#include "store/pose.h"

#include "base/numbers.h"

void mote_pose_normalize(pose *of) {
    double *q = of->rotation;
    double length = sqrt(dot3(q, q) + q[3] * q[3]);
    for (int i = 0; i < 4; i++) q[i] = length > 0 ? q[i] / length : i == 3;
}

pose mote_pose_between(const pose *from, const pose *to, double share) {
    pose made = *to;
    if (share >= 1) return made;
    EACH_AXIS(axis) made.position[axis] = from->position[axis] + (to->position[axis] - from->position[axis]) * share;
    if (from->scale * to->scale < 0) return made; /* there is no way from a shape to its mirror image */
    made.scale = from->scale + (to->scale - from->scale) * share;
    /* A quaternion and its negative are one turn: go the short way. */
    double sign = dot3(from->rotation, to->rotation) + from->rotation[3] * to->rotation[3] < 0 ? -1 : 1;
    bool turns = false;
    for (int i = 0; i < 4; i++) {
        turns = turns || from->rotation[i] != to->rotation[i];
        made.rotation[i] = from->rotation[i] + (sign * to->rotation[i] - from->rotation[i]) * share;
    }
    if (turns) mote_pose_normalize(&made);
    return made;
}

void mote_pose_inputs(const pose *of, const double origin[3], float *inputs) {
    const double *q = of->rotation;
    EACH_AXIS(row) {
        int next = (row + 1) % 3, last = (row + 2) % 3;
        inputs[FRAME_ENTRY(row, row)] = (float)(of->scale * (1 - 2 * (q[next] * q[next] + q[last] * q[last])));
        inputs[FRAME_ENTRY(row, next)] = (float)(of->scale * 2 * (q[row] * q[next] - q[last] * q[3]));
        inputs[FRAME_ENTRY(row, last)] = (float)(of->scale * 2 * (q[row] * q[last] + q[next] * q[3]));
        inputs[FRAME_ENTRY(row, 3)] = (float)(of->position[row] - origin[row]);
    }
    inputs[INSTANCE_SCALE] = (float)fabs(of->scale);
}
