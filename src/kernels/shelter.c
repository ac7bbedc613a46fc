/* Whether points have the host's scene above them. */
#include "base/axes.h"
#include "kernels/trace.h"

/* How far up the host's collider is asked to look. */
static const float highest_roof = 1000;

static void look_at_bodies(const machine *m, const stream position[3], float *is_covered) {
    ray rays[PAGE / WIDTH];
    wide_path points[PAGE / WIDTH];
    size_t lanes = machine_lanes(m);
    const lane_set all = first_lanes(m->count);
    EACH_VECTOR(i, lanes) {
        ray *r = &rays[i / WIDTH];
        wide_path *point = &points[i / WIDTH];
        point->start = point->end = wide3_read(position, i);
        point->radius = wide_set(0);
        r->path = point;
        r->lift = NULL;
        r->wanted = wide_mask(lanes_in(&all, i));
    }
    mote_trace_scene(m->scene, rays, lanes / WIDTH, true);
    EACH_VECTOR(i, lanes) {
        const ray *r = &rays[i / WIDTH];
        wide_store(is_covered + i, r->has_hit ? wide_keep(r->hit.found, wide_set(1)) : wide_set(0));
    }
}

static void ask_host(const machine *m, const stream position[3], float *is_covered) {
    float start[3][PAGE], top[PAGE], radius[PAGE] = {0}, fraction[PAGE], normal[3][PAGE];
    int lanes[PAGE] = {0}, up = m->z_up ? 2 : 1;
    mote_sweep sweep = {.radius = radius, .fraction = fraction, .instance_user = m->instance_user};
    for (int lane = 0; lane < m->count; lane++) {
        float point[3];
        EACH_AXIS(axis) point[axis] = stream_at(position[axis], (size_t)lane);
        if (!mote_are_coordinates(point, 3)) continue;
        floats_to_host_axes(m->z_up ? MOTE_AXES_Z_UP : MOTE_AXES_Y_UP, point, point);
        /* From just above, so that what lies on the ground is not under it. */
        point[up] += 1e-4F + 1e-6F * (fabsf(point[0]) + fabsf(point[1]) + fabsf(point[2]));
        EACH_AXIS(axis) start[axis][sweep.count] = point[axis];
        top[sweep.count] = point[up] + highest_roof;
        fraction[sweep.count] = 2;
        lanes[sweep.count++] = lane;
    }
    EACH_AXIS(axis) {
        sweep.start[axis] = start[axis];
        sweep.end[axis] = axis == up ? top : start[axis];
        sweep.normal[axis] = normal[axis];
    }
    if (sweep.count) m->collide(m->collide_user, &sweep);
    memset(is_covered, 0, machine_lanes(m) * sizeof *is_covered);
    for (int i = 0; i < sweep.count; i++) is_covered[lanes[i]] = fraction[i] <= 1 ? 1 : 0;
}

/* The result may take the place of an argument, so each way reads all before it writes. */
void mote_shelter(machine *m, const call *c) {
    float *is_covered = machine_array(m, c->results[0]);
    stream position[3];
    EACH_AXIS(axis) position[axis] = machine_stream(m, c->arguments[axis]);
    if (has_bodies(m->scene)) {
        look_at_bodies(m, position, is_covered);
    } else if (m->collide) {
        ask_host(m, position, is_covered);
    } else {
        memset(is_covered, 0, machine_lanes(m) * sizeof *is_covered);
    }
}
