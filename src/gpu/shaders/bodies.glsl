// The world's bodies: hitting them and sheltering under them, as kernels/trace.c does, and births on them, as
// program/body_call.c does. A list of bodies is the address of their number, which the address of each job follows.

pose job_pose(uint at) {
    return pose(job_vec3(at), mat3(job_vec3(at + 3u), job_vec3(at + 6u), job_vec3(at + 9u)), job_vec3(at + 12u));
}

stance body_stance(uint body) { return stance(job_pose(solid_frame(body)), solid_inverse_scale(body), solid_reach(body)); }

// `share` is that of a body's move which happens while the path is travelled.
hit trace_scene(uint solids, path way, float share, bool may_lift) {
    hit best = no_hit();
    vec3 low = min(way.start, way.end) - vec3(way.radius), high = max(way.start, way.end) + vec3(way.radius);
    for (uint i = 1u; i <= jobs[solids]; i++) {
        uint body = jobs[solids + i];
        if (!boxes_meet(low, high, solid_low(body), solid_high(body))) continue;
        stance standing = body_stance(body);
        vec3 shift = vec3(0.0);
        if (solid_sweeps(body)) shift = scaled(carriage(job_pose(solid_earlier_frame(body)), standing.at, way.start, 0.0), share);
        hit met = trace_terrain(solid_terrain(body), standing, path(sum3(way.start, shift), way.end, way.radius, way.up, way.has_touched), false, may_lift);
        met.depth = wide_mul_add(dot3(shift, met.normal), wide_sub(1.0, met.fraction), met.depth);
        if (met.found && !(best.found && best.fraction <= met.fraction)) best = met;
    }
    return best;
}

float shelter(uint solids, vec3 point) {
    for (uint i = 1u; i <= jobs[solids]; i++) {
        uint body = jobs[solids + i];
        float top = min(solid_high(body).y, 1e15);
        if (!boxes_meet(point, vec3(point.x, top, point.z), solid_low(body), solid_high(body))) continue;
        stance standing = body_stance(body);
        float bottom = wide_mul_add(skin_at(standing, point), 0.5, point.y);
        path way = path(vec3(point.x, bottom, point.z), vec3(point.x, max(top, bottom), point.z), 0.0, vec3(0.0), false);
        if (trace_terrain(solid_terrain(body), standing, way, true, false).found) return 1.0;
    }
    return 0.0;
}

struct spot {
    vec3 point, normal, velocity, is_found;
};

// The sum of a triangle's three vectors, each times its weight, as a body's frame turns and scales it.
vec3 blend_corners(uint vectors, uvec3 corners, vec3 weights, pose frame) {
    vec3 own = vec3(0.0);
    for (uint k = 0u; k < 3u; k++) own += table3(vectors + 3u * corners[k]) * weights[k];
    return frame.axes * (own * frame.extent);
}

vec3 unit_or_zero(vec3 v) {
    float most = max(max(abs(v.x), abs(v.y)), abs(v.z));
    if (most < 1e-30) return vec3(0.0);
    return normalize(v / most);
}

uvec3 pick_triangle(uint body, float chance) {
    uint first = 0u, last = surface_triangle_count(body) - 1u;
    float wanted = chance * tables[surface_areas(body) + last];
    while (first < last) {
        uint middle = (first + last) / 2u;
        if (tables[surface_areas(body) + middle] > wanted) {
            last = middle;
        } else {
            first = middle + 1u;
        }
    }
    uvec3 corners;
    for (uint k = 0u; k < 3u; k++) corners[k] = floatBitsToUint(tables[surface_indices(body) + 3u * first + k]) ^ INDEX_MARK;
    return corners;
}

spot spot_on(uint body, vec3 chances, float whole_step, float time_left) {
    uvec3 corners = pick_triangle(body, chances.x);
    pose frame = job_pose(surface_frame(body)), earlier = job_pose(surface_earlier_frame(body));
    float outer = sqrt(chances.y), seconds = whole_step > 0.0 ? whole_step : surface_latest_step(body);
    vec3 weights = vec3(1.0 - outer, outer * (1.0 - chances.z), outer * chances.z), normal = vec3(0.0), velocity = vec3(0.0);
    uint positions = surface_positions(body);
    vec3 offset = blend_corners(positions, corners, weights, frame);
    if (surface_normals(body) != NOWHERE) normal = unit_or_zero(blend_corners(surface_normals(body), corners, weights, frame));
    if (dot(normal, normal) == 0.0) {
        normal = unit_or_zero(cross(blend_corners(positions, corners, vec3(-1.0, 1.0, 0.0), frame),
                                    blend_corners(positions, corners, vec3(-1.0, 0.0, 1.0), frame))) * surface_handedness(body);
    }
    if (surface_moves(body) && seconds > 0.0) {
        vec3 change = less3(offset, blend_corners(surface_earlier_positions(body), corners, weights, earlier));
        velocity = sum3(change, less3(frame.center, earlier.center)) / seconds;
    }
    return spot(offset + frame.center - velocity * wide_clamp(time_left, 0.0, whole_step), normal, velocity, vec3(1.0));
}

spot spot_on_body(uint surfaces, float id, vec3 chances, float whole_step, float time_left) {
    for (uint i = 1u; i <= jobs[surfaces]; i++) {
        uint body = jobs[surfaces + i];
        if (surface_id(body) == uint(wide_clamp(id, 0.0, float(MAX_BODY_ID)))) return spot_on(body, chances, whole_step, time_left);
    }
    return spot(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
}
