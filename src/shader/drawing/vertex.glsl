// Turns one record of <mote/frame.h> into vertices. It is in the subset of shader/translate.h, and source.c puts the
// declarations of geometry/bindings.h before it. One flag tells the kind: MOTE_SPRITES, MOTE_POINTS and so on.
//
// Records are instances. All but meshes are four vertices, told apart by gl_VertexID: draw them as a triangle strip, or
// with the indices 0 1 2, 2 1 3.

// A hard edge makes a thinner side flicker as it moves. Just under 4, so that rounding leaves a side of 4 alone.
const float THIN_PIXELS = 3.999;

// Vectors are in the view's space from here on, and a run is the way that one goes across the picture, in pixels.

vec3 view_point(vec3 point) {
    return (u_view * vec4(point, 1.0)).xyz;
}

vec3 view_vector(vec3 vector) {
    return (u_view * vec4(vector, 0.0)).xyz;
}

// Back in the space of the records.
vec3 record_vector(vec3 vector) {
    return (vec4(vector, 0.0) * u_view).xyz / dot(u_view[0].xyz, u_view[0].xyz);
}

bool is_zero(vec3 vector) {
    return all(equal(vector, vec3(0.0)));
}

// Pixels for each unit of clip space, with y up even if the projection turns the picture over.
vec2 half_picture() {
    return 0.5 * u_viewport * vec2(1.0, sign(u_projection[1][1]));
}

vec2 run_of(vec3 side, vec3 at) {
    vec4 along = u_projection * vec4(side, 0.0), point = u_projection * vec4(at, 1.0);
    float w = max(point.w, 1e-4);
    return (along.xy * point.w - point.xy * along.w) / (w * w) * half_picture();
}

// What is done to a side so that it is at least a pixel long, and keeps its light.
struct widening {
    vec2 growth; // pixels, both edges together
    float feather, light;
};

widening widen(vec2 run, bool always_feathered) {
    float pixels = length(run), drawn = max(pixels, 1.0);
    vec2 direction = pixels > 0.0 ? run / pixels : vec2(0.0);
    if (u_blend == MOTE_OPAQUE) return widening(direction * (drawn - pixels), 0.0, 1.0);
    bool feathered = always_feathered || pixels < THIN_PIXELS;
    return widening(direction * (drawn - pixels + float(feathered)), float(feathered) / drawn, min(pixels, 1.0));
}

// What a record is painted with.
struct paint {
    vec4 color;
    float weight; // what the colour is premultiplied by
    float cell;
};

// Sets every output, for a vertex that is `nudge` pixels from `point`, and keeps the share `light` of its colour.
void emit(vec3 point, vec2 nudge, vec2 uv, vec2 feather, paint look, float light) {
    gl_Position = u_projection * vec4(point, 1.0);
    vec2 shift = nudge / half_picture() * gl_Position.w;
    gl_Position += vec4(shift, 0.0, 0.0);
    v_uv = uv + (uv - 0.5) * feather;
    v_feather = feather;
    v_depth = -point.z;

    float number = look.cell * u_cell_scale;
    int cell = int(number), frames = max(u_frames, 1), next = (cell + 1) % frames == 0 ? cell + 1 - frames : cell + 1;
    v_cells = vec4(float(cell), float(next), fract(number), look.weight * light);
#if MOTE_SHADED
    vec3 seen = point + vec3(shift / vec2(u_projection[0][0], u_projection[1][1]), 0.0);
    v_point = vec4(record_vector(seen - u_view[3].xyz), light);
    v_color = look.color;
    pass_channels(float(gl_VertexID >> 1u));
#if MOTE_MESHES || MOTE_STRIPS
    v_offset = record_vector(seen);
#endif
#else
    v_color = look.color * light;
#endif
}

// Left to right, and top to bottom.
vec2 corner_uv() {
    return vec2(ivec2(gl_VertexID >> 1u, gl_VertexID & 1));
}

#if MOTE_SPRITES || MOTE_POINTS || MOTE_QUADS || MOTE_LINES

const mat2 NO_SIDES = mat2(0.0, 0.0, 0.0, 0.0);

// The way that a side goes in the records' space. It has a length in units or in pixels, but not in both.
vec3 direction_of(vec3 side, vec2 pixels) {
    vec3 way = record_vector(side + vec3(pixels, 0.0));
    return way / max(max(abs(way.x), abs(way.y)), max(abs(way.z), 1e-30));
}

// A corner of a parallelogram whose sides are `right` and `up`, plus the runs in `pixel_sides`.
void emit_corner(vec3 center, vec3 right, vec3 up, mat2 pixel_sides, vec2 nudge, vec2 uv, paint look) {
    vec2 right_run = run_of(right, center) + pixel_sides[0], up_run = run_of(up, center) + pixel_sides[1];
    widening across = widen(right_run, false), along = widen(up_run, false);
    vec2 corner = (uv - 0.5) * vec2(1.0, -1.0);
    if (is_zero(vec3(right_run, 0.0)) || is_zero(vec3(up_run, 0.0))) corner = vec2(0.0);
    emit(center + right * corner.x + up * corner.y, nudge + (pixel_sides + mat2(across.growth, along.growth)) * corner,
         uv, vec2(across.feather, along.feather), look, across.light * along.light);
#if MOTE_SHADED
    v_right = direction_of(right, pixel_sides[0]);
    v_up = direction_of(up, pixel_sides[1]);
#if MOTE_LINES
    v_normal = record_vector(vec3(0.0, 0.0, 1.0)); // it has no plane of its own
#else
    v_normal = facing_camera(cross(v_right, v_up), record_vector(center));
#endif
#endif
}

#endif
#if MOTE_SPRITES || MOTE_POINTS

// The two sides, turned. A speck is not turned, so that it covers two pixels by two.
mat2 turned_sides(vec2 size, vec2 pixels, float turn) {
    float angle = max(abs(pixels.x), abs(pixels.y)) <= 1.0 ? 0.0 : turn * (6.28318531 / 65536.0);
    return mat2(vec2(cos(angle), sin(angle)) * size.x, vec2(-sin(angle), cos(angle)) * size.y);
}

void mote_place() {
    mote_sprite sprite = read_mote_sprite(a_row0, a_row1);
    paint look = paint(sprite.color, sprite.color.a, sprite.cell);
    vec3 origin = view_point(sprite.position);
#if MOTE_POINTS
    vec2 size = vec2(sprite.width);
    if (u_attenuation != 0.0) size *= u_attenuation / length(origin);
    if (u_reference_height != 0.0) size *= u_viewport.y / u_reference_height;
    mat2 sides = turned_sides(size, size, sprite.angle);
    emit_corner(origin, vec3(0.0), vec3(0.0), sides, sides * (0.5 - u_pivot), corner_uv(), look);
#else
    vec2 size = vec2(sprite.width, sprite.height) * length(u_view[0].xyz);
    mat2 sides = turned_sides(size, run_of(vec3(size, 0.0), origin), sprite.angle);
    vec3 center = origin + vec3(sides * (0.5 - u_pivot), 0.0);
    emit_corner(center, vec3(sides[0], 0.0), vec3(sides[1], 0.0), NO_SIDES, vec2(0.0), corner_uv(), look);
#endif
}

#elif MOTE_QUADS || MOTE_LINES

void mote_place() {
    mote_quad quad = read_mote_quad(a_row0, a_row1, a_row2);
    paint look = paint(quad.color, quad.weight != 0.0 ? quad.weight / 65535.0 : quad.color.a, quad.cell);
    vec3 origin = view_point(quad.position), up = view_vector(quad.up);
#if MOTE_LINES
    vec3 center = origin - 0.5 * up;
    vec2 run = run_of(up, center);
    vec2 across = is_zero(vec3(run, 0.0)) ? run : normalize(vec2(run.y, -run.x)) * u_line_width;

    // Behind the camera, a width in pixels would turn inside out: an end that is there moves to just in front.
    vec2 uv = corner_uv();
    float head = (u_projection * vec4(origin, 1.0)).w, tail = (u_projection * vec4(origin - up, 1.0)).w;
    float nearest = 1e-4 * max(head, tail);
    if (nearest > 0.0 && mix(head, tail, uv.y) < nearest) uv.y = (nearest - head) / (tail - head);
    emit_corner(center, vec3(0.0), up, mat2(across, vec2(0.0)), vec2(0.0), uv, look);
    v_uv.x *= gl_Position.w; // fragment.glsl divides by w, so that u is linear on the screen, as the width is
#else
    vec3 right = view_vector(quad.right);
    vec3 center = origin + right * (0.5 - u_pivot.x) + up * (0.5 - u_pivot.y);
    emit_corner(center, right, up, NO_SIDES, vec2(0.0), corner_uv(), look);
#endif
}

#elif MOTE_MESHES

void mote_place() {
    mote_model model = read_mote_model(a_row0, a_row1, a_row2, a_row3);
    mote_mesh_vertex own = read_mote_mesh_vertex(a_row4, a_row5);

    // Cofactors carry a normal through uneven scaling, even to nothing along one axis.
    vec3 reach = max(max(abs(model.axes[0]), abs(model.axes[1])), abs(model.axes[2]));
    mat3 axes = model.axes * (1.0 / max(max(reach.x, reach.y), max(reach.z, 1e-30)));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
#if MOTE_SHADED
    v_normal = cofactors * own.normal;
    float shade = 0.0; // the pixel's program applies it
#else
    vec3 facing = view_vector(cofactors * own.normal);
    float shade = length(facing) > 0.0 ? u_shading * (1.0 - abs(facing.z) / length(facing)) : 0.0;
#endif

    paint look = paint(vec4(model.color.rgb * (1.0 - shade), model.color.a), model.color.a, model.cell);
    emit(view_point(model.position + model.axes * own.position), vec2(0.0), own.uv, vec2(0.0), look, 1.0);
}

#elif MOTE_STRIPS

const float STRIP_END = 0.0, STRIP_DRAWN = 1.0, STRIP_BLADE = 3.0;
const float MOST_REPEATS = 65536.0;

// A unit vector across a piece; or 0 if there is no piece, or it points at the camera.
vec3 piece_normal(mote_strip_point head, mote_strip_point tail) {
    if (head.link == STRIP_END) return vec3(0.0);
    vec3 ray = u_projection[2][3] == 0.0 ? vec3(0.0, 0.0, -1.0) : view_point(head.position);
    vec3 across = cross(view_vector(head.position - tail.position), ray);
    return length(across) > 1e-15 ? normalize(across) : vec3(0.0);
}

// From a piece's end to its corner, for a half width of 1: the mitre, which beyond a bend of 120 degrees turns back
// toward being square.
vec3 join_side(vec3 piece, vec3 neighbour) {
    vec3 own = is_zero(piece) ? neighbour : piece, other = is_zero(neighbour) ? own : neighbour;
    float cosine = dot(own, other);
    if (cosine >= -0.5) return (own + other) / (1.0 + cosine);
    return own + ((own + other) - own * (1.0 + cosine)) * 3.0 / (1.0 - cosine);
}

void mote_place() {
    mote_strip_point before = read_mote_strip_point(a_row0, a_row1);
    mote_strip_point first = read_mote_strip_point(a_row2, a_row3);
    mote_strip_point second = read_mote_strip_point(a_row4, a_row5);
    mote_strip_point after = read_mote_strip_point(a_row6, a_row7);
    if (gl_InstanceID == 0) before.link = STRIP_END; // it lies outside the batch

    vec2 corner = corner_uv();
    mote_strip_point here = first;
    if (corner.x > 0.0) here = second;
    vec3 neighbour = corner.x > 0.0 ? piece_normal(second, after) : piece_normal(before, first);
    vec3 across = join_side(piece_normal(first, second), neighbour) * here.width * length(u_view[0].xyz);
    vec3 middle = view_point(here.position);
    if (first.link == STRIP_BLADE) {
        vec3 top = corner.x > 0.0 ? second.position : before.position;
        vec3 bottom = corner.x > 0.0 ? after.position : first.position;
        across = view_vector(top - bottom);
        middle = view_point(bottom) + across * 0.5;
    }
    widening edge = widen(run_of(across, middle), true);
    vec2 uv = vec2(clamp(here.u, 0.0, u_repeats != 0 ? MOST_REPEATS : 1.0), corner.y);
    emit(middle + across * (0.5 - corner.y), edge.growth * (0.5 - corner.y), uv, vec2(0.0, edge.feather),
         paint(here.color, here.color.a, first.cell), edge.light);
    if (first.link != STRIP_DRAWN && first.link != STRIP_BLADE) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}

#endif

#if !MOTE_PART
void main() {
    mote_place();
}
#endif
