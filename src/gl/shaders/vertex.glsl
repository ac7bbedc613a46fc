// Turns one record of <mote/frame.h> into vertices. This text is both GLSL 3.30 and GLSL ES 3.00.
//
// Before it, and before fragment.glsl, come a #version line and these:
//   #define MOTE_MATERIAL ...   GLSL_MATERIAL of geometry/glsl.h: the blends, and a material's members as uniforms
//   #define MOTE_RECORDS ...    GLSL_RECORDS, likewise: each record's struct, and the function that reads it
//   #define MOTE_SPRITES        or MOTE_POINTS, MOTE_QUADS, MOTE_LINES, MOTE_MESHES or MOTE_STRIPS
//
// Records are instances, and arrive as they lie in memory, 16 bytes to each of the inputs a_row0, a_row1 and so on.
// A mesh's vertex follows its record. An instance of strips has four records: the one before its own, its own, and the
// two after. All but meshes are four vertices, told apart by gl_VertexID: draw them as a triangle strip, or with the
// indices 0 1 2, 2 1 3.
//
// With MOTE_HOSTED defined there is no main: the host's own calls mote_place.

precision highp float;
precision highp int;

uniform mat4 u_view; // from the records' space; it may scale, by the same factor along every axis
uniform mat4 u_projection;
uniform vec2 u_viewport; // pixels

// The types of geometry/tables.h, and how each is read from its offset. All the choosing is among constants.
#define boolean bool
#define u16 float
#define rgba16 vec4
#define WORD(at) ((at) < 16 ? row0 : (at) < 32 ? row1 : (at) < 48 ? row2 : row3)[(at) / 4 % 4]
#define READ_u16(at) float((WORD(at) >> ((at) % 4 * 8)) & 65535u)
#define READ_rgba16(at) vec4(READ_u16(at), READ_u16(at + 2), READ_u16(at + 4), READ_u16(at + 6)) / 65535.0
#define READ_float(at) uintBitsToFloat(WORD(at))
#define READ_vec2(at) vec2(READ_float(at), READ_float(at + 4))
#define READ_vec3(at) vec3(READ_vec2(at), READ_float(at + 8))
#define READ_mat3(at) mat3(READ_vec3(at), READ_vec3(at + 12), READ_vec3(at + 24))
const uvec4 NO_ROW = uvec4(0u);

MOTE_MATERIAL
MOTE_RECORDS

layout(location = 0) in uvec4 a_row0;
layout(location = 1) in uvec4 a_row1;

out vec2 v_uv;      // within the cell, from its top left
out vec2 v_feather; // the width in uv over which each edge fades; 0 for a hard edge
out vec4 v_color;
out float v_depth; // units along the view

// This cell, the next, the share of the next, and what the colour is premultiplied by. The first three are the same at
// every vertex, but `flat` would take a slow path on Apple's GPUs.
out vec4 v_cells;

// A hard edge makes a thinner side flicker as it moves. Just under 4, so that rounding leaves a side of 4 alone.
const float THIN_PIXELS = 3.999;

// Vectors are in the view's space from here on, and a run is the way that one goes across the picture, in pixels.

vec3 view_point(vec3 point) {
    return (u_view * vec4(point, 1.0)).xyz;
}

vec3 view_vector(vec3 vector) {
    return mat3(u_view) * vector;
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
    gl_Position.xy += nudge / half_picture() * gl_Position.w;
    v_uv = uv + (uv - 0.5) * feather;
    v_feather = feather;
    v_color = look.color * light;
    v_depth = -point.z;

    float number = look.cell * u_cell_scale;
    int cell = int(number), frames = max(u_frames, 1);
    v_cells = vec4(cell, (cell + 1) % frames == 0 ? cell + 1 - frames : cell + 1, fract(number), look.weight * light);
}

// Left to right, and top to bottom.
vec2 corner_uv() {
    return vec2(gl_VertexID >> 1, gl_VertexID & 1);
}

// A corner of a parallelogram whose sides are `right` and `up`, plus the runs in `pixel_sides`.
void emit_corner(vec3 center, vec3 right, vec3 up, mat2 pixel_sides, vec2 nudge, vec2 uv, paint look) {
    vec2 right_run = run_of(right, center) + pixel_sides[0], up_run = run_of(up, center) + pixel_sides[1];
    widening across = widen(right_run, false), along = widen(up_run, false);
    vec2 corner = (uv - 0.5) * vec2(1.0, -1.0);
    if (right_run == vec2(0.0) || up_run == vec2(0.0)) corner = vec2(0.0);
    emit(center + right * corner.x + up * corner.y, nudge + (pixel_sides + mat2(across.growth, along.growth)) * corner,
         uv, vec2(across.feather, along.feather), look, across.light * along.light);
}

#if defined(MOTE_SPRITES) || defined(MOTE_POINTS)

// The two sides, turned. A speck is not turned, so that it covers two pixels by two.
mat2 turned_sides(vec2 size, vec2 pixels, float turn) {
    float angle = max(abs(pixels.x), abs(pixels.y)) <= 1.0 ? 0.0 : turn * (6.28318531 / 65536.0);
    return mat2(vec2(cos(angle), sin(angle)) * size.x, vec2(-sin(angle), cos(angle)) * size.y);
}

void mote_place() {
    mote_sprite sprite = read_mote_sprite(a_row0, a_row1, NO_ROW, NO_ROW);
    paint look = paint(sprite.color, sprite.color.a, sprite.cell);
    vec3 origin = view_point(sprite.position);
#ifdef MOTE_POINTS
    vec2 size = vec2(sprite.width);
    if (u_attenuation != 0.0) size *= u_attenuation / length(origin);
    if (u_reference_height != 0.0) size *= u_viewport.y / u_reference_height;
    mat2 sides = turned_sides(size, size, sprite.angle);
    emit_corner(origin, vec3(0.0), vec3(0.0), sides, sides * (0.5 - u_pivot), corner_uv(), look);
#else
    vec2 size = vec2(sprite.width, sprite.height) * length(u_view[0].xyz);
    mat2 sides = turned_sides(size, run_of(vec3(size, 0.0), origin), sprite.angle);
    vec3 center = origin + vec3(sides * (0.5 - u_pivot), 0.0);
    emit_corner(center, vec3(sides[0], 0.0), vec3(sides[1], 0.0), mat2(0.0), vec2(0.0), corner_uv(), look);
#endif
}

#elif defined(MOTE_QUADS) || defined(MOTE_LINES)

layout(location = 2) in uvec4 a_row2;

void mote_place() {
    mote_quad quad = read_mote_quad(a_row0, a_row1, a_row2, NO_ROW);
    paint look = paint(quad.color, quad.weight != 0.0 ? quad.weight / 65535.0 : quad.color.a, quad.cell);
    vec3 origin = view_point(quad.position), up = view_vector(quad.up);
#ifdef MOTE_LINES
    vec3 center = origin - 0.5 * up;
    vec2 run = run_of(up, center);
    vec2 across = run == vec2(0.0) ? run : normalize(vec2(run.y, -run.x)) * u_line_width;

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
    emit_corner(center, right, up, mat2(0.0), vec2(0.0), corner_uv(), look);
#endif
}

#elif defined(MOTE_MESHES)

layout(location = 2) in uvec4 a_row2;
layout(location = 3) in uvec4 a_row3;
layout(location = 4) in uvec4 a_row4;
layout(location = 5) in uvec4 a_row5;

void mote_place() {
    mote_model model = read_mote_model(a_row0, a_row1, a_row2, a_row3);
    mote_mesh_vertex own = read_mote_mesh_vertex(a_row4, a_row5, NO_ROW, NO_ROW);

    // Cofactors carry a normal through uneven scaling, even to nothing along one axis.
    vec3 reach = max(max(abs(model.axes[0]), abs(model.axes[1])), abs(model.axes[2]));
    mat3 axes = model.axes / max(max(reach.x, reach.y), max(reach.z, 1e-30));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    vec3 facing = view_vector(cofactors * own.normal);
    float shade = length(facing) > 0.0 ? u_shading * (1.0 - abs(facing.z) / length(facing)) : 0.0;

    paint look = paint(vec4(model.color.rgb * (1.0 - shade), model.color.a), model.color.a, model.cell);
    emit(view_point(model.position + model.axes * own.position), vec2(0.0), own.uv, vec2(0.0), look, 1.0);
}

#elif defined(MOTE_STRIPS)

layout(location = 2) in uvec4 a_row2;
layout(location = 3) in uvec4 a_row3;
layout(location = 4) in uvec4 a_row4;
layout(location = 5) in uvec4 a_row5;
layout(location = 6) in uvec4 a_row6;
layout(location = 7) in uvec4 a_row7;

const float STRIP_END = 0.0, STRIP_DRAWN = 1.0;

// A unit vector across a piece; or 0 if there is no piece, or it points at the camera.
vec3 piece_normal(mote_strip_point head, mote_strip_point tail) {
    if (head.link == STRIP_END) return vec3(0.0);
    vec3 ray = u_projection[2][3] == 0.0 ? vec3(0.0, 0.0, -1.0) : view_point(head.position);
    vec3 across = cross(view_vector(head.position - tail.position), ray);
    return length(across) > 1e-15 ? normalize(across) : vec3(0.0);
}

// From a piece's end to its corner, for a half width of 1: the mitre, which beyond a bend of 120 degrees turns back
// toward being square.
vec3 join_side(vec3 own, vec3 other) {
    if (own == vec3(0.0)) own = other;
    if (other == vec3(0.0)) other = own;
    float cosine = dot(own, other);
    if (cosine >= -0.5) return (own + other) / (1.0 + cosine);
    return own + ((own + other) - own * (1.0 + cosine)) * 3.0 / (1.0 - cosine);
}

void mote_place() {
    mote_strip_point before = read_mote_strip_point(a_row0, a_row1, NO_ROW, NO_ROW);
    mote_strip_point first = read_mote_strip_point(a_row2, a_row3, NO_ROW, NO_ROW);
    mote_strip_point second = read_mote_strip_point(a_row4, a_row5, NO_ROW, NO_ROW);
    mote_strip_point after = read_mote_strip_point(a_row6, a_row7, NO_ROW, NO_ROW);
    if (gl_InstanceID == 0) before.link = STRIP_END; // it lies outside the batch

    vec2 corner = corner_uv();
    mote_strip_point here = first;
    if (corner.x > 0.0) here = second;
    vec3 neighbour = corner.x > 0.0 ? piece_normal(second, after) : piece_normal(before, first);
    vec3 across = join_side(piece_normal(first, second), neighbour) * here.width * length(u_view[0].xyz);
    vec3 middle = view_point(here.position);
    widening edge = widen(run_of(across, middle), true);
    emit(middle + across * (0.5 - corner.y), edge.growth * (0.5 - corner.y), vec2(clamp(here.u, 0.0, 1.0), corner.y),
         vec2(0.0, edge.feather), paint(here.color, here.color.a, first.cell), edge.light);
    if (first.link != STRIP_DRAWN) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}

#endif

#ifndef MOTE_HOSTED
void main() {
    mote_place();
}
#endif
