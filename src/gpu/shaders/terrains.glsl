// Where a ball first meets a height map or triangles. This follows kernels/trace.h, heights.c and triangles.c, which
// explain it, in the same order of arithmetic. A terrain is the address of its job.

struct stance {
    pose at;
    vec3 inverse_extent;
    float reach;
};

struct probe {
    vec3 start, end, low, high, scale;
    float radius, skin;
    bool is_wanted;
};

// What has been added to the end of the particle's path in this round, to lift it out of a height map.
vec3 own_lift = vec3(0.0);

hit no_hit() { return hit(false, 0.0, vec3(0.0), 0.0); }
vec3 times3(vec3 a, vec3 b) { precise vec3 product = a * b; return product; }
vec3 table3(uint at) { return vec3(tables[at], tables[at + 1u], tables[at + 2u]); }
vec3 turn_into(pose frame, vec3 v) { return vec3(dot3(v, frame.axes[0]), dot3(v, frame.axes[1]), dot3(v, frame.axes[2])); }
vec3 turn_out_of(pose frame, vec3 v) { return stepped(stepped(scaled(frame.axes[0], v.x), frame.axes[1], v.y), frame.axes[2], v.z); }
vec3 cross3(vec3 a, vec3 b) { return less3(times3(a.yzx, b.zxy), times3(a.zxy, b.yzx)); }
bool boxes_meet(vec3 low, vec3 high, vec3 other_low, vec3 other_high) { return all(lessThanEqual(low, other_high)) && all(lessThanEqual(other_low, high)); }

stance stance_of(uint ground, pose at) {
    stance made = stance(at, vec3(0.0), rough_length(at.center));
    for (uint k = 0u; k < 3u; k++) {
        made.at.extent[k] = wide_max(at.extent[k], 1e-12);
        made.inverse_extent[k] = wide_div(1.0, made.at.extent[k]);
        made.reach = wide_mul_add(made.at.extent[k], terrain_reach(ground)[k], made.reach);
    }
    return made;
}

float skin_at(stance standing, vec3 point) { return wide_mul_add(wide_add(rough_length(point), standing.reach), 1e-6, 1e-5); }

bool is_under_roof(uint ground, probe p) {
    float finest = terrain_roof_side(ground);
    vec3 density = terrain_roof_density(ground), corner = times3(less3(p.low, terrain_low(ground)), density);
    vec3 sides = times3(less3(p.high, p.low), density);
    uint exponent = floatBitsToUint(wide_clamp(2.0 * max(sides.x, sides.z), 1.0, finest)) & 0x7f800000u;
    float shrink = uintBitsToFloat(0x7f000000u - exponent);
    uint side = uint(finest * shrink), column = uint(wide_clamp(corner.x, 0.0, finest - 1.0) * shrink);
    uint row = uint(wide_clamp(corner.z, 0.0, finest - 1.0) * shrink);
    return p.low.y <= tables[terrain_roof(ground) + (side + row) * (side + ROOF_PADDING) + column];
}

probe aim_probe(uint ground, stance standing, path way) {
    vec3 start = turn_into(standing.at, less3(way.start, standing.at.center)), end = turn_into(standing.at, less3(way.end, standing.at.center));
    float skin = skin_at(standing, way.start), radius = wide_add(way.radius, skin), size = wide_add(rough_length(start), rough_length(end));
    probe p = probe(start, end, times3(less3(min(start, end), vec3(radius)), standing.inverse_extent),
                    times3(sum3(max(start, end), vec3(radius)), standing.inverse_extent), standing.at.extent, radius, skin, false);
    if (wide_is_finite(size) && size < 1e18 && boxes_meet(p.low, p.high, terrain_low(ground), terrain_high(ground)))
        p.is_wanted = way.has_touched || is_under_roof(ground, p);
    return p;
}

// A path over a height map. x is along its rows, and y across them.
struct march {
    uint words, row_words;
    uvec2 sides;
    bool is_gentle;
    vec2 start, travel, density, steepness;
};

struct footing {
    float gap;
    vec2 slope;
    float secant;
};

footing footing_at(march m, probe p, float fraction) {
    uvec2 entry;
    vec2 share;
    for (uint k = 0u; k < 2u; k++) {
        float within = wide_clamp(wide_mul_add(m.travel[k], fraction, m.start[k]), 0.0, float(m.sides[k] - 1u));
        entry[k] = min(uint(within), max(m.sides[k], 2u) - 2u);
        share[k] = wide_sub(within, float(entry[k]));
    }
    uint first = m.words + entry.y * m.row_words + entry.x, second = first + (m.sides.y > 1u ? m.row_words : 0u);
    vec2 rises = vec2(wide_sub(tables[first + 1u], tables[first]), wide_sub(tables[second + 1u], tables[second]));
    vec2 rows = vec2(wide_mul_add(rises.x, share.x, tables[first]), wide_mul_add(rises.y, share.x, tables[second]));
    float x = wide_mul(wide_mix(rises.x, rises.y, share.y), m.steepness.x), z = wide_mul(wide_sub(rows.y, rows.x), m.steepness.y);
    float secant = sqrt(wide_mul_add(x, x, wide_mul_add(z, z, 1.0)));
    float lowest = wide_mul_add(p.radius, secant, wide_mul(wide_mix(rows.x, rows.y, share.y), p.scale.y));
    return footing(wide_sub(wide_mix(p.start.y, p.end.y, fraction), lowest), vec2(x, z), secant);
}

march place_path(uint ground, probe p) {
    march m = march(terrain_words(ground), terrain_row_words(ground), uvec2(terrain_columns(ground), terrain_rows(ground)), false, vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0));
    for (uint k = 0u; k < 2u; k++) {
        m.density[k] = wide_div(float(m.sides[k] - 1u), p.scale[2u * k]);
        m.start[k] = wide_mul(wide_mul_add(p.scale[2u * k], 0.5, p.start[2u * k]), m.density[k]);
        m.travel[k] = wide_mul(wide_sub(p.end[2u * k], p.start[2u * k]), m.density[k]);
        m.steepness[k] = wide_mul(p.scale.y, m.density[k]);
    }
    m.is_gentle = wide_mul(max(m.steepness.x, m.steepness.y), terrain_bend(ground)) <= 0.125;
    return m;
}

bool lift_if_short(march m, probe p, vec3 up) {
    float tolerance = wide_mul(rough_length(less3(p.end, p.start)), 0.125);
    float longest = m.is_gentle ? 2.0 : 1.0;
    if (max(abs(m.travel.x), abs(m.travel.y)) > longest || abs(2.0 * p.end.x) > p.scale.x || abs(2.0 * p.end.z) > p.scale.z) return false;
    float depth = -footing_at(m, p, 1.0).gap;
    if (depth > tolerance) return false;
    own_lift = stepped(own_lift, up, wide_max(depth, 0.0));
    return true;
}

// A piece of a path over one cell: the fractions at its ends, and the gaps there.
struct crossing {
    bool found;
    vec2 ends, gaps;
};

crossing find_crossing(march m, probe p, bool is_overhead) {
    float enters = 0.0, leaves = 1.0, deep = wide_mul(p.skin, is_overhead ? -1.0 : -0.5);
    vec2 ahead, next, pace;
    for (uint k = 0u; k < 2u; k++) {
        float travel = wide_sub(p.end[2u * k], p.start[2u * k]), middle = wide_mul(p.scale[2u * k], 0.5), edge = wide_add(middle, p.skin);
        float at = travel < 0.0 ? -p.start[2u * k] : p.start[2u * k], slowness = wide_div(1.0, wide_max(abs(travel), 1e-18));
        enters = wide_max(wide_mul(wide_sub(-edge, at), slowness), enters);
        leaves = wide_min(wide_mul(wide_sub(edge, at), slowness), leaves);
        ahead[k] = wide_mul(wide_add(at, middle), m.density[k]);
    }
    for (uint k = 0u; k < 2u; k++) {
        float speed = wide_max(abs(m.travel[k]), 1e-18);
        pace[k] = wide_div(m.is_gentle ? 2.0 : 1.0, speed);
        next[k] = wide_mul(wide_sub(wide_add(floor(wide_mul_add(speed, enters, ahead[k])), 1.0), ahead[k]), pace[k]);
        if (m.is_gentle) next[k] = wide_add(enters, pace[k]);
    }
    crossing made = crossing(false, vec2(enters), vec2(footing_at(m, p, enters).gap));
    made.found = enters <= leaves && is_overhead && made.gaps.x < deep;
    bool is_going = enters <= leaves && !made.found;
    for (uint left = m.sides.x + m.sides.y + 2u; left > 0u && is_going; left -= 1u) {
        float to = wide_min(wide_min(next.x, next.y), leaves), gap = footing_at(m, p, to).gap;
        next = vec2(next.x <= to ? wide_add(next.x, pace.x) : next.x, next.y <= to ? wide_add(next.y, pace.y) : next.y);
        made = crossing(gap < deep && gap <= made.gaps.y, vec2(made.ends.y, to), vec2(made.gaps.y, gap));
        is_going = !made.found && to < leaves;
    }
    return made;
}

hit meet_ground(march m, probe p, crossing c) {
    float fraction = wide_mix(c.ends.x, c.ends.y, wide_saturate(wide_div(c.gaps.x, wide_sub(c.gaps.x, c.gaps.y))));
    bool is_resting = c.gaps.x <= p.skin;
    footing there = footing_at(m, p, is_resting ? wide_mix(fraction, c.ends.y, 0.5) : fraction);
    float up = wide_div(1.0, there.secant);
    vec3 normal = vec3(wide_mul(there.slope.x, -up), up, wide_mul(there.slope.y, -up));
    return hit(m.is_gentle || dot3(less3(p.end, p.start), normal) <= 0.0, fraction, normal, wide_mul(is_resting ? wide_min(c.gaps.x, 0.0) : there.gap, -up));
}

hit hit_triangle(uint at, probe p) {
    vec3 corners[3];
    vec3 edges[3];
    for (uint k = 0u; k < 3u; k++) corners[k] = less3(times3(table3(at + 3u * k), p.scale), p.start);
    for (uint k = 0u; k < 3u; k++) edges[k] = less3(corners[(k + 1u) % 3u], corners[k]);
    vec3 travel = less3(p.end, p.start), area = cross3(edges[0], edges[1]);
    if (length3(area) == 0.0) return no_hit();
    vec3 front = scaled(area, wide_div(1.0, length3(area)));
    float slack = wide_mul(p.skin, -0.25), signed_height = -dot3(corners[0], front), side = signed_height < slack ? -1.0 : 1.0;
    float height = signed_height * side, descent = -dot3(travel, front * side), gap = wide_sub(height, p.radius);
    if (descent <= 0.0 || wide_sub(gap, descent) >= slack + slack) return no_hit();
    float touches = wide_saturate(wide_div(gap, descent)), crosses = wide_saturate(wide_div(height, descent));
    bool touches_within = true, crosses_within = true;
    for (uint k = 0u; k < 3u; k++) {
        vec3 inward = cross3(front, edges[k]);
        float least = wide_mul_add(length3(inward), slack, dot3(inward, corners[k])), gain = dot3(inward, travel);
        touches_within = touches_within && least <= wide_mul(gain, touches);
        crosses_within = crosses_within && least <= wide_mul(gain, crosses);
    }
    return hit(touches_within || crosses_within, touches, front * side, wide_max(-gap, 0.0));
}

// For a path along y.
bool is_beyond(uint at, probe p) {
    vec3 point = vec3(wide_div(p.start.x, p.scale.x), wide_div(p.start.y, p.scale.y), wide_div(p.start.z, p.scale.z));
    vec3 a = less3(table3(at), point), b = less3(table3(at + 3u), point), c = less3(table3(at + 6u), point);
    vec3 weights = cross3(vec3(a.x, b.x, c.x), vec3(a.z, b.z, c.z));
    if (any(lessThan(weights, vec3(0.0))) == any(greaterThan(weights, vec3(0.0)))) return false;
    return dot3(abs(weights), vec3(a.y, b.y, c.y)) * (p.end.y < p.start.y ? -1.0 : 1.0) > 0.0;
}

bool is_on_line(probe p, vec3 low, vec3 high) {
    vec3 travel = p.end - p.start, pace = select(vec3(1e18), vec3(1.0) / travel, greaterThan(abs(travel), vec3(1e-18)));
    vec3 first = (low * p.scale - vec3(p.radius) - p.start) * pace, second = (high * p.scale + vec3(p.radius) - p.start) * pace;
    vec3 enters = min(first, second), leaves = max(first, second);
    return max(max(enters.x, enters.y), max(enters.z, 0.0)) <= min(min(leaves.x, leaves.y), min(leaves.z, 1.0)) * 1.00001;
}

// The tree's shape follows from its size, so a level and a box's number there say all that a stack would.
hit trace_triangles(uint ground, probe p, bool is_overhead) {
    hit best = no_hit();
    uint top = terrain_level_count(ground) - 1u, level = top, box = 0u, words = terrain_words(ground);
    while ((level < top || box < BRANCHES) && !(is_overhead && best.found)) {
        uint at = words + jobs[terrain_levels(ground) + level] + box / BRANCHES * NODE_WORDS + box % BRANCHES;
        vec3 low = vec3(tables[at], tables[at + BRANCHES], tables[at + 2u * BRANCHES]);
        vec3 high = vec3(tables[at + 3u * BRANCHES], tables[at + 4u * BRANCHES], tables[at + 5u * BRANCHES]);
        bool meets = boxes_meet(low, high, p.low, p.high);
        if (meets && level > 0u && is_on_line(p, low, high)) {
            level -= 1u;
            box *= BRANCHES;
            continue;
        }
        if (meets && level == 0u && is_overhead && all(equal(p.start.xz, p.end.xz))) {
            best.found = is_beyond(words + box * TRIANGLE_WORDS, p);
        } else if (meets && level == 0u) {
            hit met = hit_triangle(words + box * TRIANGLE_WORDS, p);
            if (met.found && !(best.found && best.fraction <= met.fraction)) best = met;
        }
        box++;
        while (level < top && box % BRANCHES == 0u) {
            level++;
            box /= BRANCHES;
        }
    }
    return best;
}

// The normal is in the axes of the path.
hit trace_terrain(uint ground, stance standing, path way, bool is_overhead, bool may_lift) {
    probe p = aim_probe(ground, standing, way);
    hit met = no_hit();
    if (!p.is_wanted) return met;
    if (terrain_level_count(ground) > 0u) {
        met = trace_triangles(ground, p, is_overhead);
    } else {
        march m = place_path(ground, p);
        if (may_lift && way.has_touched && lift_if_short(m, p, standing.at.axes[1])) return met;
        crossing piece = find_crossing(m, p, is_overhead);
        met.found = piece.found;
        if (piece.found && !is_overhead) met = meet_ground(m, p, piece);
    }
    met.normal = turn_out_of(standing.at, met.normal);
    return met;
}
