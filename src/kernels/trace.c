/* Tracing paths through all the bodies of a scene, for collisions and for shelter. */
#include "kernels/trace.h"

#include "kernels/path_index.h"

void mote_stance_of(const terrain *of, const wide_pose *pose, stance *made) {
    wide inverse[3];
    made->pose = *pose;
    made->reach = rough_length(pose->center);
    made->is_turned = false;
    EACH_AXIS(k) {
        wide extent = made->pose.extent[k] = wide_max(pose->extent[k], wide_set(1e-12F));
        inverse[k] = wide_div(wide_set(1), extent);
        made->reach = wide_mul_add(extent, wide_set(of->reach[k]), made->reach);
        wide3 upright = {wide_set(k == 0), wide_set(k == 1), wide_set(k == 2)};
        wide change = rough_length(wide3_sub(pose->axes[k], upright));
        made->is_turned = made->is_turned || wide_bits(wide_equal(change, wide_set(0))) != ALL_LANES;
    }
    made->inverse = (wide3){inverse[0], inverse[1], inverse[2]};
}

static wide_pose pose_of_frame(const body_frame *frame) {
    wide_pose pose = {wide3_set(frame->center)};
    EACH_AXIS(k) pose.axes[k] = wide3_set(frame->axes[k]), pose.extent[k] = wide_set(frame->scale[k]);
    return pose;
}

void mote_body_stance(const body *of, stance *made) {
    const body_frame *frame = &of->frame;
    made->pose.center = wide3_set(frame->center);
    EACH_AXIS(k) made->pose.axes[k] = wide3_set(frame->axes[k]), made->pose.extent[k] = wide_set(frame->scale[k]);
    made->inverse = wide3_set(of->inverse_scale);
    made->reach = wide_set(of->reach);
    made->is_turned = of->is_turned;
}

unsigned mote_aim_probe(const terrain *of, const stance *at, const wide_path *path, wide_int wanted, probe *p) {
    if (!aim_probe(of, at, path, wanted, p)) return 0;
    /* A path that is not finite is left alone. */
    wide size = wide_add(rough_length(p->start), rough_length(p->end));
    p->wanted = wide_and(p->wanted, wide_less(size, wide_set(1e18F)));
    p->lift = NULL, p->up = at->pose.axes[1];
    p->scale = (wide3){at->pose.extent[0], at->pose.extent[1], at->pose.extent[2]};
    return wide_bits(p->wanted);
}

/* From just above a ray's start, so that what lies on the ground is not under it, to above the body. */
WIDE_INLINE void aim_upward(const body *b, const stance *at, wide3 start, wide_path *path) {
    path->start = path->end = start;
    path->start.y = wide_mul_add(skin_at(at, start), wide_set(0.5F), start.y);
    path->end.y = wide_max(wide_set(MIN(b->high[1], LARGEST_COORDINATE)), path->start.y);
    path->radius = wide_set(0);
    path->has_touched = false;
}

/* How far a body that has moved carries a ray's start along. */
static wide3 shift_of(const body *b, const stance *at, const ray *r) {
    wide_pose earlier = pose_of_frame(&b->earlier_frame);
    return wide3_scale(carriage(&earlier, &at->pose, r->path->start, wide_set(0)), r->share);
}

/* A particle that a sweeping body meets is put out on its surface, where that is now. */
WIDE_INLINE void take_hit(const body *b, const stance *at, ray *r, wide_hit *hit, bool sweeps) {
    if (at->is_turned) hit->normal = turn_out_of(&at->pose, hit->normal);
    if (sweeps) {
        wide pushed = wide3_dot(shift_of(b, at, r), hit->normal);
        hit->depth = wide_mul_add(pushed, wide_sub(wide_set(1), hit->fraction), hit->depth);
    }
    if (r->has_hit) {
        keep_earlier_hit(&r->hit, hit);
    } else {
        r->hit = *hit;
    }
}

/* A body that sweeps is tried where it is now, against a path whose start it has carried along. */
static void trace_body(const body *b, ray *rays, size_t count, const lane_set *near, bool is_overhead, bool sweeps) {
    probe probes[PAGE / WIDTH];
    ray *aimed[PAGE / WIDTH];
    size_t used = 0;
    stance at;
    mote_body_stance(b, &at);
    for (ray *r = rays; r < rays + count; r++) {
        unsigned lanes = lanes_in(near, (size_t)(r - rays) * WIDTH);
        if (!lanes) continue;
        wide_int wanted = wide_and(r->wanted, wide_mask(lanes));
        if (is_overhead && r->has_hit) wanted = wide_and_not(wanted, r->hit.found);
        if (!wide_bits(wanted)) continue;
        wide_path changed;
        if (is_overhead) aim_upward(b, &at, r->path->start, &changed);
        if (sweeps) changed = *r->path, changed.start = wide3_add(changed.start, shift_of(b, &at, r));
        const wide_path *path = is_overhead || sweeps ? &changed : r->path;
        if (!mote_aim_probe(&b->shape.terrain, &at, path, wanted, &probes[used])) continue;
        probes[used].lift = r->lift;
        aimed[used++] = r;
    }
    trace_terrain(&b->shape.terrain, probes, used, is_overhead);
    for (size_t i = 0; i < used; i++) {
        if (!wide_bits(probes[i].hit.found)) continue;
        if (is_overhead) {
            aimed[i]->hit.found =
                aimed[i]->has_hit ? wide_or(aimed[i]->hit.found, probes[i].hit.found) : probes[i].hit.found;
        } else {
            take_hit(b, &at, aimed[i], &probes[i].hit, sweeps);
        }
        aimed[i]->has_hit = true;
    }
}

void mote_trace_scene(const world_scene *scene, ray *rays, size_t count, bool is_overhead) {
    path_index index;
    bool has_many = scene->bodies.count > FEW_BODIES;
    index.lanes = 0;
    for (ray *r = rays; r < rays + count; r++) {
        r->has_hit = false;
        if (has_many) mote_index_path(&index, r->path, wide_bits(r->wanted), is_overhead);
    }
    if (has_many) mote_finish_index(&index);
    lane_set near = first_lanes(PAGE);
    EACH_BODY(b, scene) {
        if (b->shape.terrain.words && (!has_many || mote_lanes_near(&index, b, &near)))
            trace_body(b, rays, count, &near, is_overhead, !is_overhead && body_sweeps(scene, b));
    }
}
