// Where a moving ball first meets a shape. This follows kernels/shapes.h, which explains it, in the same order of
// arithmetic, so that the two agree on what touches.

struct path {
    vec3 start, end;
    float radius;
    vec3 up;
    bool has_touched;
};

struct hit {
    bool found;
    float fraction;
    vec3 normal;
    float depth;
};

struct pose {
    vec3 center;
    mat3 axes;
    vec3 extent;
};

vec3 carriage(pose from, pose to, vec3 point, float radius) {
    vec3 offset = less3(point, from.center), shift = less3(to.center, from.center);
    for (uint k = 0u; k < 3u; k++) {
        float grown = wide_max(wide_add(to.extent[k], radius), 1e-20), least = wide_max(wide_mul(grown, 1e-3), 1e-20);
        float stretch = wide_div(grown, wide_max(wide_add(from.extent[k], radius), least));
        shift = stepped(shift, less3(scaled(to.axes[k], stretch), from.axes[k]), dot3(offset, from.axes[k]));
    }
    return shift;
}

float rough_length(vec3 v) { return wide_add(wide_add(abs(v.x), abs(v.y)), abs(v.z)); }
float height_over(pose plane, vec3 point, float radius) { return wide_sub(dot3(less3(point, plane.center), plane.axes[0]), radius); }
bool near_plane(pose plane, path way) { return height_over(plane, way.end, way.radius) <= 0.0; }

hit hit_plane(pose plane, path way) {
    float height = height_over(plane, way.start, way.radius), descent = dot3(less3(way.start, way.end), plane.axes[0]);
    return hit(0.0 <= descent, wide_saturate(wide_div(height, descent)), plane.axes[0], wide_max(-height, 0.0));
}

bool near_sphere(pose sphere, path way) {
    vec3 half_way = scaled(less3(way.end, way.start), 0.5), offset = sum3(less3(way.start, sphere.center), half_way);
    float reach = wide_add(wide_add(sphere.extent.x, way.radius), rough_length(half_way));
    return dot3(offset, offset) <= wide_mul(reach, reach);
}

hit hit_sphere(pose sphere, path way) {
    vec3 travel = less3(way.end, way.start), offset = less3(way.start, sphere.center);
    float reach = wide_add(sphere.extent.x, way.radius), closing = -dot3(offset, travel);
    float squared = wide_max(dot3(travel, travel), 1e-30), nearest = wide_div(closing, squared);
    vec3 miss = stepped(offset, travel, nearest);
    float room = wide_sub(wide_mul(reach, reach), dot3(miss, miss));
    float fraction = room < 0.0 ? 0.0 : wide_max(wide_sub(nearest, sqrt(wide_div(room, squared))), 0.0);
    vec3 outward = stepped(offset, travel, fraction);
    float away = length3(outward);
    return hit(0.0 <= closing && 0.0 < room && fraction <= 1.0 && 0.0 < away, fraction, scaled(outward, wide_div(1.0, away)),
               wide_max(wide_sub(reach, away), 0.0));
}

pose ball_of_capsule(pose capsule, float place) {
    float end = wide_sub(capsule.extent.x, capsule.extent.y);
    return pose(stepped(capsule.center, capsule.axes[0], wide_clamp(place, -end, end)), capsule.axes, vec3(capsule.extent.y));
}

float along_capsule(pose capsule, path way, float fraction) {
    return dot3(less3(stepped(way.start, less3(way.end, way.start), fraction), capsule.center), capsule.axes[0]);
}

bool near_capsule(pose capsule, path way) { return near_sphere(ball_of_capsule(capsule, along_capsule(capsule, way, 0.5)), way); }

hit hit_capsule(pose capsule, path way) {
    path across = way;
    across.start = stepped(way.start, capsule.axes[0], -along_capsule(capsule, way, 0.0));
    across.end = stepped(way.end, capsule.axes[0], -along_capsule(capsule, way, 1.0));
    hit side = hit_sphere(ball_of_capsule(capsule, 0.0), across);
    float place = along_capsule(capsule, way, side.fraction);
    if (abs(place) < wide_sub(capsule.extent.x, capsule.extent.y)) return side;
    return hit_sphere(ball_of_capsule(capsule, place), way);
}

const float SKINS_OF_LIFT = 4.0;

float skin_of_box(path way, vec3 offset) { return wide_mul_add(wide_add(rough_length(way.start), rough_length(offset)), 4e-7, 1e-12); }

bool near_box(pose box, path way) {
    vec3 from = less3(way.start, box.center), to = less3(way.end, box.center);
    float gap = -3e38;
    for (uint k = 0u; k < 3u; k++) {
        float a = dot3(from, box.axes[k]), b = dot3(to, box.axes[k]);
        gap = wide_max(wide_sub(wide_max(wide_min(a, b), -wide_max(a, b)), box.extent[k]), gap);
    }
    return gap <= wide_mul_add(skin_of_box(way, from), 2.0 * SKINS_OF_LIFT, way.radius);
}

struct box_face {
    float score;
    vec3 normal;
    float reach;
};

box_face better_face(box_face best, float score, vec3 axis, float side, float reach) {
    if (best.score < score) return box_face(score, side < 0.0 ? -axis : axis, reach);
    return best;
}

hit hit_box(pose box, path way) {
    vec3 travel = less3(way.end, way.start), offset = less3(way.start, box.center);
    float skin = skin_of_box(way, offset), leaves = 3e38;
    float lift = wide_div(wide_mul(skin, SKINS_OF_LIFT), wide_max(length3(way.up), 1e-15));
    box_face entry = box_face(-3e38, box.axes[1], 0.0), at_start = entry, at_end = entry;
    bool starts_inside = true, ends_inside = true;
    for (uint k = 0u; k < 3u; k++) {
        vec3 axis = box.axes[k];
        float reach = wide_max(wide_add(box.extent[k], way.radius), skin), outer = wide_add(reach, skin);
        float at = dot3(offset, axis), moves = dot3(travel, axis), lifted = wide_mul_add(dot3(way.up, axis), lift, at);
        if (wide_mul(lifted, at) < 0.0) lifted = at;
        float lifted_end = wide_add(lifted, moves), speed = wide_max(abs(moves), 1e-30), ahead = moves < 0.0 ? lifted : -lifted;
        entry = better_face(entry, wide_div(wide_sub(ahead, outer), speed), axis, moves < 0.0 ? 0.0 : -1.0, reach);
        leaves = wide_min(wide_div(wide_add(ahead, outer), speed), leaves);
        float outside = wide_sub(abs(lifted), outer);
        at_start = better_face(at_start, k == 1u ? wide_mul_add(skin, SKINS_OF_LIFT, outside) : outside, axis, lifted, reach);
        at_end = better_face(at_end, wide_sub(abs(lifted_end), outer), axis, lifted_end, reach);
        starts_inside = starts_inside && outside <= 0.0;
        ends_inside = ends_inside && abs(wide_add(at, moves)) <= outer;
    }
    bool enters = 0.0 <= entry.score && entry.score <= wide_min(leaves, 1.0), sinks = ends_inside && !way.has_touched;
    box_face face = at_end;
    if (enters) face = entry;
    if (starts_inside) face = at_start;
    float height = wide_sub(dot3(offset, face.normal), face.reach), descent = -dot3(travel, face.normal);
    float fraction = wide_saturate(wide_div(height, descent));
    return hit((starts_inside || enters || sinks) && 0.0 <= descent, fraction, face.normal, wide_sub(wide_mul(descent, fraction), height));
}
