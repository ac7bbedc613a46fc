/* Bounds are measured when they are asked for, so they are exact, and cost a step nothing. Culling stops measuring as
 * soon as something shows, so it costs a visible instance little. */
#include "draw/bounds.h"

#include "base/axes.h"
#include "base/float_mode.h"
#include "sim/roster.h"

bool mote_instance_bounds(mote_world *world, mote_instance id, mote_box *bounds) {
    instance *owner = mote_find_instance(world, id);
    if (!owner || !bounds) return false;
    scene_box found = EMPTY_BOX;
    float_mode host = enter_standard_floats();
    EACH_EMITTER(state, owner) mote_store_enclose(&state->particles, &found, NULL, NULL);
    leave_standard_floats(host);
    if (!(found.corners[0] <= found.corners[3])) return false;
    double ends[2][3];
    EACH_AXIS(axis) {
        double low = clamp(found.corners[axis], -FLT_MAX, FLT_MAX),
               high = clamp(found.corners[axis + 3], -FLT_MAX, FLT_MAX);
        double rounding = 1e-6 * MAX(fabs(low), fabs(high));
        ends[0][axis] = world->shop.origin[axis] + low - rounding;
        ends[1][axis] = world->shop.origin[axis] + high + rounding;
    }
    for (int end = 0; end < 2; end++) to_host_axes(world->options.axes, ends[end], ends[end]);
    EACH_AXIS(axis) {
        bounds->min[axis] = MIN(ends[0][axis], ends[1][axis]);
        bounds->max[axis] = MAX(ends[0][axis], ends[1][axis]);
    }
    return true;
}

/* The farthest that a box reaches from the camera in a direction. */
static double reach_of(const drawer *d, const scene_box *of, const double direction[3]) {
    double reach = 0;
    EACH_AXIS(axis) {
        reach += direction[axis] * ((double)of->corners[axis + (direction[axis] > 0 ? 3 : 0)] -
                                    d->world->shop.inputs[WORLD_CAMERA_POSITION + axis]);
    }
    return reach;
}

/* What is sized in pixels could reach into the picture from any distance to the side, so only its depth counts. */
static bool is_in_depth(const void *context, const scene_box *of) {
    const drawer *d = context;
    const viewpoint *eye = &d->camera;
    double backward[3] = {-eye->forward[0], -eye->forward[1], -eye->forward[2]};
    return !(reach_of(d, of, eye->forward) < eye->near_plane || -reach_of(d, of, backward) > eye->far_plane);
}

static bool is_in_view(const void *context, const scene_box *of) {
    const double margin = 1.05; /* for specks, which are drawn larger than they are */
    const drawer *d = context;
    const viewpoint *eye = &d->camera;
    if (!is_in_depth(d, of)) return false;
    for (int side = 0; side < 4; side++) {
        const double *outward = side < 2 ? eye->right : eye->up;
        double half = eye->half_height * (side < 2 ? eye->aspect : 1) * margin, inward[3];
        EACH_AXIS(axis)
            inward[axis] =
                (side % 2 ? outward[axis] : -outward[axis]) + (eye->is_parallel ? 0 : half * eye->forward[axis]);
        if (reach_of(d, of, inward) < (eye->is_parallel ? -half : 0)) return false;
    }
    return true;
}

bool mote_reaches_into_view(const drawer *d, const instance *owner) {
    if (d->world->draw_options.keeps_meshes && owner->troupe->effect->has_meshes) return true;
    scene_box found = EMPTY_BOX;
    bool (*shows)(const void *, const scene_box *) = owner->troupe->effect->sized_in_pixels ? is_in_depth : is_in_view;
    EACH_EMITTER(state, owner) {
        if (emitter_of(state)->drawing_count && mote_store_enclose(&state->particles, &found, shows, d)) return true;
    }
    return false;
}
