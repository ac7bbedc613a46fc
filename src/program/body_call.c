/* Picks points on the host's bodies, evenly by area. */
#include "base/numbers.h"
#include "program/calls.h"
#include "scene/scene.h"

static size_t pick_triangle(const body_shape *shape, float chance) {
    size_t first = 0, last = (size_t)shape->form.triangle_count - 1;
    double wanted = (double)chance * shape->areas[last];
    while (first < last) {
        size_t middle = first + (last - first) / 2;
        if (shape->areas[middle] > wanted) {
            last = middle;
        } else {
            first = middle + 1;
        }
    }
    return first;
}

/* The sum of a triangle's three vectors, each times its weight, as a body's frame turns and scales it. */
static void blend(const float *vectors, const uint32_t *corners, const double weights[3], const body_frame *frame,
                  double out[3]) {
    out[0] = out[1] = out[2] = 0;
    EACH_AXIS(axis) {
        double own = 0;
        for (size_t k = 0; k < 3; k++) own += vectors[3 * (size_t)corners[k] + (size_t)axis] * weights[k];
        EACH_AXIS(row) out[row] += own * frame->scale[axis] * frame->axes[axis][row];
    }
}

static void find_normal(const body *b, const uint32_t *corners, const double weights[3], double normal[3]) {
    if (b->shape.normals) {
        blend(b->shape.normals, corners, weights, &b->frame, normal);
        if (normalize3(normal) > 0) return;
    }
    double edges[2][3];
    blend(b->shape.positions, corners, (const double[]){-1, 1, 0}, &b->frame, edges[0]);
    blend(b->shape.positions, corners, (const double[]){-1, 0, 1}, &b->frame, edges[1]);
    bool is_mirrored = b->transform.scale < 0;
    cross3(edges[is_mirrored], edges[!is_mirrored], normal);
    normalize3(normal);
}

static void pick_point(const world_scene *scene, const body *b, const float *in, double *out) {
    const body_shape *shape = &b->shape;
    const uint32_t *marked = shape->indices + 3 * pick_triangle(shape, in[BODY_CHANCES]);
    const uint32_t corners[3] = {marked[0] ^ INDEX_MARK, marked[1] ^ INDEX_MARK, marked[2] ^ INDEX_MARK};
    double outer = sqrt((double)in[BODY_CHANCES + 1]), earlier[3];
    const double weights[3] = {1 - outer, outer * (1 - in[BODY_CHANCES + 2]), outer * in[BODY_CHANCES + 2]};
    blend(shape->positions, corners, weights, &b->frame, out + BODY_POINT);
    find_normal(b, corners, weights, out + BODY_NORMAL);
    EACH_AXIS(axis) out[BODY_POINT + axis] += b->frame.center[axis];
    out[BODY_IS_FOUND] = 1;

    double step = in[BODY_STEP] > 0 ? in[BODY_STEP] : scene->latest_step;
    if (!(b->has_moved || b->was_moving) || step == 0) return;
    blend(b->is_reshaped ? shape->earlier_positions : shape->positions, corners, weights, &b->earlier_frame, earlier);
    EACH_AXIS(axis) {
        double velocity = (out[BODY_POINT + axis] - earlier[axis] - b->earlier_frame.center[axis]) / step;
        out[BODY_VELOCITY + axis] = velocity;
        out[BODY_POINT + axis] -= velocity * clamp(in[BODY_TIME_LEFT], 0, in[BODY_STEP]);
    }
}

void mote_call_body(const machine *m, const call *c) {
    for (size_t lane = 0; lane < (size_t)(m->count + BLOCK - 1) / BLOCK * BLOCK; lane++) {
        float in[BODY_ARGUMENTS];
        double out[BODY_RESULTS] = {0};
        for (int k = 0; k < BODY_ARGUMENTS; k++) in[k] = stream_at(machine_stream(m, c->arguments[k]), lane);
        const body *b = lane < (size_t)m->count ? scene_find(m->scene, (int)clamp(in[BODY_ID], 0, MAX_BODY_ID)) : NULL;
        if (b && b->shape.form.triangle_count) pick_point(m->scene, b, in, out);
        for (int k = 0; k < BODY_RESULTS; k++)
            machine_array(m, c->results[k])[lane] = (float)clamp(out[k], -1e30, 1e30);
    }
}
