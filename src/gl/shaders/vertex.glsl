// Turns one record of <mote/frame.h> into vertices. This text is both GLSL 3.30 and GLSL ES 3.00.
//
// Before it, and before fragment.glsl, come a #version line and a #define of one of
// MOTE_SPRITES, MOTE_POINTS, MOTE_QUADS, MOTE_LINES, MOTE_MESHES and MOTE_STRIPS.
// Records are instances. All but meshes are four vertices, told apart by gl_VertexID: draw them as a triangle strip,
// or with the indices 0 1 2, 2 1 3. Colours are normalized; other 16-bit numbers arrive as they are, as floats.
//
// With MOTE_HOSTED defined, the a_ inputs are plain globals and there is no main: the host's own main fills them and
// calls mote_place.

precision highp float;
precision highp int;

uniform mat4 u_view; // from the records' space; it may scale, by the same factor along every axis
uniform mat4 u_projection;
uniform vec2 u_viewport; // pixels

// As in mote_material.
uniform int u_blend;
uniform float u_cell_scale;
uniform int u_frames;
uniform vec2 u_pivot;
uniform float u_attenuation;
uniform float u_reference_height;
uniform float u_line_width;
uniform float u_shading;

#ifdef MOTE_HOSTED
#define MOTE_INPUT(index)
#else
#define MOTE_INPUT(index) layout(location = index) in
#endif

MOTE_INPUT(0) vec3 a_position;
MOTE_INPUT(1) vec4 a_color;
MOTE_INPUT(2) vec2 a_words; // the two after the colour: angle, weight or u; then the cell

out vec2 v_uv;      // within the cell, from its top left
out vec2 v_feather; // the width in uv over which each edge fades; 0 for a hard edge
out vec4 v_color;
out float v_depth; // units along the view

// This cell, the next, the share of the next, and what the colour is premultiplied by. The first three are the same at
// every vertex, but `flat` would take a slow path on Apple's GPUs.
out vec4 v_cells;

const int MOTE_OPAQUE = 4;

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

// Sets every output, for a vertex that is `nudge` pixels from `point`.
void emit(vec3 point, vec2 nudge, vec2 uv, vec2 feather, vec4 color) {
    gl_Position = u_projection * vec4(point, 1.0);
    gl_Position.xy += nudge / half_picture() * gl_Position.w;
    v_uv = uv + (uv - 0.5) * feather;
    v_feather = feather;
    v_color = color;
    v_depth = -point.z;

    float number = a_words.y * u_cell_scale;
    int cell = int(number), frames = max(u_frames, 1);
    v_cells = vec4(cell, (cell + 1) % frames == 0 ? cell + 1 - frames : cell + 1, fract(number), color.a);
}

// Left to right, and top to bottom.
vec2 corner_uv() {
    return vec2(gl_VertexID >> 1, gl_VertexID & 1);
}

// A corner of a parallelogram whose sides are `right` and `up`, plus the runs in `pixel_sides`.
void emit_corner(vec3 center, vec3 right, vec3 up, mat2 pixel_sides, vec2 nudge, vec2 uv) {
    vec2 right_run = run_of(right, center) + pixel_sides[0], up_run = run_of(up, center) + pixel_sides[1];
    widening across = widen(right_run, false), along = widen(up_run, false);
    vec2 corner = (uv - 0.5) * vec2(1.0, -1.0);
    if (right_run == vec2(0.0) || up_run == vec2(0.0)) corner = vec2(0.0);
    emit(center + right * corner.x + up * corner.y, nudge + (pixel_sides + mat2(across.growth, along.growth)) * corner,
         uv, vec2(across.feather, along.feather), a_color * across.light * along.light);
#if defined(MOTE_QUADS) || defined(MOTE_LINES)
    if (a_words.x != 0.0) v_cells.w = a_words.x / 65535.0 * across.light * along.light;
#endif
}

#if defined(MOTE_SPRITES) || defined(MOTE_POINTS)

MOTE_INPUT(3) vec2 a_size;

// The two sides, turned. A speck is not turned, so that it covers two pixels by two.
mat2 turned_sides(vec2 size, vec2 pixels) {
    float angle = max(abs(pixels.x), abs(pixels.y)) <= 1.0 ? 0.0 : a_words.x * (6.28318531 / 65536.0);
    return mat2(vec2(cos(angle), sin(angle)) * size.x, vec2(-sin(angle), cos(angle)) * size.y);
}

void mote_place() {
    vec3 origin = view_point(a_position);
#ifdef MOTE_POINTS
    vec2 size = a_size.xx;
    if (u_attenuation != 0.0) size *= u_attenuation / length(origin);
    if (u_reference_height != 0.0) size *= u_viewport.y / u_reference_height;
    mat2 sides = turned_sides(size, size);
    emit_corner(origin, vec3(0.0), vec3(0.0), sides, sides * (0.5 - u_pivot), corner_uv());
#else
    vec2 size = a_size * length(u_view[0].xyz);
    mat2 sides = turned_sides(size, run_of(vec3(size, 0.0), origin));
    vec3 center = origin + vec3(sides * (0.5 - u_pivot), 0.0);
    emit_corner(center, vec3(sides[0], 0.0), vec3(sides[1], 0.0), mat2(0.0), vec2(0.0), corner_uv());
#endif
}

#elif defined(MOTE_QUADS) || defined(MOTE_LINES)

MOTE_INPUT(3) vec3 a_right;
MOTE_INPUT(4) vec3 a_up;

void mote_place() {
    vec3 origin = view_point(a_position), up = view_vector(a_up);
#ifdef MOTE_LINES
    vec3 center = origin - 0.5 * up;
    vec2 run = run_of(up, center);
    vec2 across = run == vec2(0.0) ? run : normalize(vec2(run.y, -run.x)) * u_line_width;

    // Behind the camera, a width in pixels would turn inside out: an end that is there moves to just in front.
    vec2 uv = corner_uv();
    float head = (u_projection * vec4(origin, 1.0)).w, tail = (u_projection * vec4(origin - up, 1.0)).w;
    float nearest = 1e-4 * max(head, tail);
    if (nearest > 0.0 && mix(head, tail, uv.y) < nearest) uv.y = (nearest - head) / (tail - head);
    emit_corner(center, vec3(0.0), up, mat2(across, vec2(0.0)), vec2(0.0), uv);
    v_uv.x *= gl_Position.w; // fragment.glsl divides by w, so that u is linear on the screen, as the width is
#else
    vec3 right = view_vector(a_right);
    vec3 center = origin + right * (0.5 - u_pivot.x) + up * (0.5 - u_pivot.y);
    emit_corner(center, right, up, mat2(0.0), vec2(0.0), corner_uv());
#endif
}

#elif defined(MOTE_MESHES)

MOTE_INPUT(3) vec3 a_axis_x;
MOTE_INPUT(4) vec3 a_axis_y;
MOTE_INPUT(5) vec3 a_axis_z;
MOTE_INPUT(6) vec3 a_vertex; // these three are the mesh's, not the record's
MOTE_INPUT(7) vec3 a_normal;
MOTE_INPUT(8) vec2 a_uv;

void mote_place() {
    // Cofactors carry a normal through uneven scaling, even to nothing along one axis.
    vec3 reach = max(max(abs(a_axis_x), abs(a_axis_y)), abs(a_axis_z));
    mat3 axes = mat3(a_axis_x, a_axis_y, a_axis_z) / max(max(reach.x, reach.y), max(reach.z, 1e-30));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    vec3 normal = view_vector(cofactors * a_normal);
    float facing = length(normal) > 0.0 ? abs(normal.z) / length(normal) : 1.0;
    vec3 point = view_point(a_position + mat3(a_axis_x, a_axis_y, a_axis_z) * a_vertex);
    emit(point, vec2(0.0), a_uv, vec2(0.0), vec4(a_color.rgb * (1.0 - u_shading * (1.0 - facing)), a_color.a));
}

#elif defined(MOTE_STRIPS)

MOTE_INPUT(3) vec3 a_side;
MOTE_INPUT(4) vec3 a_end_position; // these four are the second end's
MOTE_INPUT(5) vec3 a_end_side;
MOTE_INPUT(6) vec4 a_end_color;
MOTE_INPUT(7) vec2 a_end_words;

void mote_place() {
    bool first = corner_uv().x == 0.0;
    vec3 middle = view_point(first ? a_position : a_end_position);
    vec3 across = 2.0 * view_vector(first ? a_side : a_end_side);
    widening edge = widen(run_of(across, middle), true);
    vec2 uv = vec2((first ? a_words.x : a_end_words.x) / 65535.0, corner_uv().y);
    emit(middle + across * (0.5 - uv.y), edge.growth * (0.5 - uv.y), uv, vec2(0.0, edge.feather),
         (first ? a_color : a_end_color) * edge.light);
}

#endif

#ifndef MOTE_HOSTED
void main() {
    mote_place();
}
#endif
