#include "shader/drawing/matrices.h"

#include <math.h>
#include <string.h>

void mote_view_matrix(const mote_view *view, float matrix[16]) {
    const float *axes[3] = {view->right, view->up, view->forward};
    memset(matrix, 0, 16 * sizeof *matrix);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            float entry = row == 2 ? -axes[row][column] : axes[row][column];
            matrix[4 * column + row] = entry;
            matrix[12 + row] -= entry * view->position[column];
        }
    }
    matrix[15] = 1;
}

void mote_projection_matrix(const mote_view *view, double near_clip, double far_clip, float matrix[16]) {
    double nearest = view->near_plane, farthest = view->far_plane;
    memset(matrix, 0, 16 * sizeof *matrix);
    matrix[0] = 1 / (view->half_height * view->aspect);
    matrix[5] = 1 / view->half_height;
    if (view->parallel) { /* clip depth is linear in the distance */
        if (isinf(farthest)) farthest = nearest + 20000.0 * view->half_height;
        double slope = (far_clip - near_clip) / (farthest - nearest);
        matrix[10] = (float)-slope;
        matrix[14] = (float)(near_clip - slope * nearest);
        matrix[15] = 1;
    } else { /* clip depth is linear in 1 / distance */
        double slope = (near_clip - far_clip) / (1 / nearest - 1 / farthest);
        matrix[10] = (float)(slope / farthest - far_clip);
        matrix[11] = -1;
        matrix[14] = (float)slope;
    }
}
