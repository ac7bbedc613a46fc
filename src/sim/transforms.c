/* Making a transform of what a host's own mathematics gives it. */
#include "base/axes.h"
#include "base/numbers.h"
#include "sim/places.h"

/* The quaternion whose turn takes x, y and z to these axes. It is found from its largest part, which keeps its digits.
 */
static void find_rotation(double axes[3][3], float rotation[4]) {
    double trace = axes[0][0] + axes[1][1] + axes[2][2];
    int i = axes[1][1] > axes[0][0];
    if (axes[2][2] > axes[i][i]) i = 2;
    int j = (i + 1) % 3, k = (i + 2) % 3;
    pose made = {.rotation = {axes[1][2] - axes[2][1], axes[2][0] - axes[0][2], axes[0][1] - axes[1][0], 1 + trace}};
    if (trace <= 0) {
        made.rotation[3] = made.rotation[i];
        made.rotation[i] = 1 + 2 * axes[i][i] - trace;
        made.rotation[j] = axes[i][j] + axes[j][i];
        made.rotation[k] = axes[i][k] + axes[k][i];
    }
    mote_pose_normalize(&made);
    for (int n = 0; n < 4; n++) rotation[n] = (float)made.rotation[n];
}

mote_transform mote_transform_from_matrix(const double matrix[16]) {
    mote_transform made = {{matrix[12], matrix[13], matrix[14]}, {0, 0, 0, 1}};
    double axes[3][3], scale = 0, across[3];
    EACH_AXIS(axis) {
        memcpy(axes[axis], matrix + (size_t)4 * (size_t)axis, sizeof axes[axis]);
        double length = normalize3(axes[axis]);
        if (isnan(length) || length > scale) scale = length;
    }
    cross3(axes[0], axes[1], across);
    double volume = dot3(across, axes[2]), sign = volume < 0 ? -1 : 1;
    if (volume == 0) scale *= 0;
    made.scale = (float)(sign * (scale < SMALLEST_SCALE ? SMALLEST_SCALE : scale));
    if (!(scale > 0)) return made;
    /* A mirror is a turn, and then a scale of -1. Any shear is dropped. */
    normalize3(across);
    EACH_AXIS(k) axes[0][k] *= sign, axes[2][k] = across[k];
    cross3(axes[2], axes[0], axes[1]);
    find_rotation(axes, made.rotation);
    return made;
}

void mote_turn_up_to(mote_axes axes, const float normal[3], float rotation[4]) {
    double to[3] = {normal[0], normal[1], normal[2]};
    from_host_axes(axes, to, to);
    double length = sqrt(dot3(to, to));
    pose made = {.rotation = {to[2], 0, -to[0], length + to[1]}};
    if (to[0] == 0 && to[2] == 0 && to[1] < 0) made.rotation[0] = 1;
    mote_pose_normalize(&made);
    to_host_axes(axes, made.rotation, made.rotation);
    for (int n = 0; n < 4; n++) rotation[n] = (float)made.rotation[n];
}
