/* Bounds are measured when they are asked for, so they are exact, and cost a step nothing. Culling stops measuring at
 * the first page that shows, so it costs a visible instance little. */
#include "draw/drawer.h"

/* The least corner and then the greatest, in the scene. */
typedef struct {
    float corners[6];
} box;

static const box no_box = {{INFINITY, INFINITY, INFINITY, -INFINITY, -INFINITY, -INFINITY}};
static const float zeros[BLOCK];

/* Widens a box by one that is in the emitter's own space, with a margin. */
static void add_box(box *to, const instance *owner, const emitter *rules, const box *own, float margin) {
    EACH_AXIS(row) {
        const float *frame = owner->saved.inputs + FRAME_ENTRY(row, 0);
        float low = rules->is_local ? frame[3] : own->corners[row],
              high = rules->is_local ? frame[3] : own->corners[row + 3];
        for (int k = 0; k < 3 && rules->is_local; k++) {
            float a = frame[k] * own->corners[k], b = frame[k] * own->corners[k + 3];
            low += MIN(a, b);
            high += MAX(a, b);
        }
        to->corners[row] = MIN(low - margin, to->corners[row]);
        to->corners[row + 3] = MAX(high + margin, to->corners[row + 3]);
    }
}

static void enclose_page(worker *w, instance *owner, emitter_state *state, const page *of, box *bounds) {
    const emitter *rules = state->rules;
    machine *m = &w->machine;
    const program *p = &rules->extent[state->saved.mode];
    const stream none = {zeros, 0};
    bind_page(w, of);
    run_program(w, p, owner, state);
    stream position[3], reach = machine_output(m, p, EXTENT_REACH);
    EACH_AXIS(axis) position[axis] = machine_output(m, p, EXTENT_POSITION + axis);
    lane_set lanes = of->alive;
    if (rules->trail_samples) {
        lanes = first_lanes(of->count);
        w->world->kernels->expire(m, owner->saved.inputs + INSTANCE_CLOCK, FLT_MAX, &lanes);
    }
    w->world->kernels->enclose(m, position, reach, &lanes, bounds->corners);
    if (!rules->trail_samples) return;

    box samples = no_box, widest = no_box;
    w->world->kernels->enclose(m, (stream[]){none, none, none}, reach, &lanes, widest.corners);
    for (int k = 0; k < rules->trail_samples; k++) {
        EACH_AXIS(axis) position[axis] = (stream){page_column(of, rules->trail_column + 3 * k + axis), true};
        w->world->kernels->enclose(m, position, none, &lanes, samples.corners);
    }
    if (widest.corners[3] >= 0) add_box(bounds, owner, rules, &samples, widest.corners[3]);
}

bool mote_instance_bounds(mote_world *world, mote_instance id, mote_box *bounds) {
    instance *owner = find_instance(world, id);
    if (!owner || !bounds) return false;
    worker *w = mote_own_worker(world);
    box found = no_box;
    EACH_EMITTER(state, owner) {
        EACH_PAGE(each, state) enclose_page(w, owner, state, each, &found);
    }
    if (!(found.corners[0] <= found.corners[3])) return false;
    double ends[2][3];
    EACH_AXIS(axis) {
        double low = clamp(found.corners[axis], -FLT_MAX, FLT_MAX),
               high = clamp(found.corners[axis + 3], -FLT_MAX, FLT_MAX);
        double rounding = 1e-6 * MAX(fabs(low), fabs(high));
        ends[0][axis] = world->saved.origin[axis] + low - rounding;
        ends[1][axis] = world->saved.origin[axis] + high + rounding;
    }
    for (int end = 0; end < 2; end++) to_host_axes(world->options.axes, ends[end], ends[end]);
    EACH_AXIS(axis) {
        bounds->min[axis] = MIN(ends[0][axis], ends[1][axis]);
        bounds->max[axis] = MAX(ends[0][axis], ends[1][axis]);
    }
    return true;
}

/* The farthest that a box reaches from the camera in a direction. */
static double reach_of(const drawer *d, const box *of, const double direction[3]) {
    double reach = 0;
    EACH_AXIS(axis) {
        reach += direction[axis] *
                 ((double)of->corners[axis + (direction[axis] > 0 ? 3 : 0)] - d->inputs[WORLD_CAMERA_POSITION + axis]);
    }
    return reach;
}

/* What is sized in pixels could reach into the picture from any distance to the side. */
static bool is_in_view(const drawer *d, const box *of, bool sides_count) {
    const double margin = 1.05; /* for specks, which are drawn larger than they are */
    const viewpoint *eye = &d->camera;
    double backward[3] = {-eye->forward[0], -eye->forward[1], -eye->forward[2]};
    if (reach_of(d, of, eye->forward) < eye->near_plane || -reach_of(d, of, backward) > eye->far_plane) return false;
    for (int side = 0; side < 4 && sides_count; side++) {
        const double *outward = side < 2 ? eye->right : eye->up;
        double half = eye->half_height * (side < 2 ? eye->aspect : 1) * margin, inward[3];
        EACH_AXIS(axis)
            inward[axis] =
                (side % 2 ? outward[axis] : -outward[axis]) + (eye->is_parallel ? 0 : half * eye->forward[axis]);
        if (reach_of(d, of, inward) < (eye->is_parallel ? -half : 0)) return false;
    }
    return true;
}

/* An instance whose own position is in view is simply drawn. */
static bool is_centre_in_view(const drawer *d, const instance *owner) {
    const viewpoint *eye = &d->camera;
    double offset[3];
    EACH_AXIS(axis) offset[axis] = owner->saved.at.position[axis] - eye->position[axis];
    double depth = dot3(offset, eye->forward), half = eye->half_height * (eye->is_parallel ? 1 : depth);
    return depth >= 0 && depth <= eye->far_plane && fabs(dot3(offset, eye->up)) <= half &&
           fabs(dot3(offset, eye->right)) <= half * eye->aspect;
}

bool mote_may_be_seen(drawer *d, instance *owner) {
    if (is_centre_in_view(d, owner)) return true;
    worker *w = drawing_worker(d, mote_own_worker(d->world));
    box found = no_box;
    EACH_EMITTER(state, owner) {
        if (!state->rules->drawing_count) continue;
        EACH_PAGE(each, state) {
            enclose_page(w, owner, state, each, &found);
            if (is_in_view(d, &found, !owner->effect->sized_in_pixels)) return true;
        }
    }
    return false;
}
