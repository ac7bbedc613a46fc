// Shades what vertex.glsl places, in premultiplied colour for the blends of <mote/frame.h>.
//
// Before it come the lines that vertex.glsl needs, and may come any of these:
//   #define MOTE_LINEAR      give linear light, not sRGB
//   #define MOTE_LOG_DEPTH   the depth buffer is logarithmic: see u_log_depth
//   #define MOTE_PLAIN       leave out the opaque blend, softness, cross-fading and stacks, which cost even when off
//   #define MOTE_DEPTH_TEXEL where to read the scene's depth, if not at gl_FragCoord.xy

precision highp float;
precision highp int;

#define boolean bool
MOTE_MATERIAL // u_softness must be 0 unless there is a scene's depth to read

uniform highp sampler2DArray u_texture; // a layer for each cell, premultiplied, top row first, with mipmaps
uniform vec3 u_stack;                   // if x > 1: cells in each layer, a cell's height, and the last level to use
uniform highp sampler2D u_scene_depth;
uniform mat4 u_projection;
uniform vec2 u_depth_to_clip; // multiplier and addend from stored depth to clip depth: (2, -1) unless reversed
uniform float u_log_depth;    // stored depth is log2(1 + units along the view) times this

#ifdef MOTE_PLAIN
const bool MOTE_FULL = false;
#else
const bool MOTE_FULL = true;
#endif

in vec2 v_uv;
in vec2 v_feather;
in vec4 v_color;
in float v_depth;
in vec4 v_cells;

layout(location = 0) out vec4 o_color;

// Once main has run: what to divide o_color.rgb by before a step that is not linear, such as tone mapping. For added
// light it takes in the intensity, so that it is the same however particles are gathered into batches.
float mote_weight;

#ifndef MOTE_DEPTH_TEXEL
#define MOTE_DEPTH_TEXEL gl_FragCoord.xy
#endif

// How far the scene is at this pixel, in units along the view.
float mote_scene_depth() {
    float stored = texelFetch(u_scene_depth, ivec2(MOTE_DEPTH_TEXEL), 0).r;
#ifdef MOTE_LOG_DEPTH
    return exp2(stored / u_log_depth) - 1.0;
#else
    float z = stored * u_depth_to_clip.x + u_depth_to_clip.y;
    float divisor = u_projection[2][2] - z * u_projection[2][3]; // 0 at an endless far plane
    return divisor == 0.0 ? 1e30 : (u_projection[3][2] - z * u_projection[3][3]) / divisor;
#endif
}

vec4 sample_cell(vec2 uv, float cell, float level) {
    if (!MOTE_FULL || u_stack.x <= 1.0) return textureLod(u_texture, vec3(uv, cell), level);
    level = min(level, u_stack.z);
    float shrink = exp2(-level), height = max(floor(u_stack.y * shrink + 0.001), 1.0);
    float pitch = float(textureSize(u_texture, 0).y) / u_stack.x * shrink;
    float layer = floor((cell + 0.5) / u_stack.x), slot = floor(cell + 0.5) - layer * u_stack.x;
    float down = clamp(uv.y * height, 0.5, height - 0.5) / pitch;
    return textureLod(u_texture, vec3(uv.x, (slot + down) / u_stack.x, layer), level);
}

// The one mipmap level is chosen here, not by the GPU, so that every renderer takes the same.
vec4 sample_cells(vec2 uv) {
    vec2 size = vec2(textureSize(u_texture, 0).xy);
    if (MOTE_FULL && u_stack.x > 1.0) size.y = u_stack.y;
    vec2 dx = dFdx(uv) * size, dy = dFdy(uv) * size, squares = dx * dx + dy * dy;
    float level = floor(0.5 * log2(max(max(squares.x, squares.y), 1.0)) + 0.5);
    vec4 texel = sample_cell(uv, v_cells.x, level);
    if (MOTE_FULL && u_cell_scale != 1.0) texel = mix(texel, sample_cell(uv, v_cells.y, level), v_cells.z);
    return texel;
}

float edge_coverage(float uv, float feather) {
    return feather > 0.0 ? clamp(min(uv, 1.0 - uv) / feather + 0.5, 0.0, 1.0) : 1.0;
}

vec4 brighten(vec4 color, float weight) {
#ifdef MOTE_LINEAR
    vec3 srgb = min(color.rgb / max(weight, 1e-20), 1.0);
    vec3 light = mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), greaterThan(srgb, vec3(0.04045)));
    color.rgb = light * weight * u_intensity;
    return u_blend == MOTE_MULTIPLY || u_blend == MOTE_SCREEN ? min(color, 1.0) : color;
#else
    return min(vec4(color.rgb * u_intensity, color.a), 1.0);
#endif
}

vec4 mote_shade() {
    vec2 uv = v_uv;
#ifdef MOTE_LINES
    uv.x *= gl_FragCoord.w;
#endif
    vec4 texel = sample_cells(uv);
    // With multisampling, a pixel's centre may lie outside the triangle, where the colour goes on to any value.
    float weight = texel.a * clamp(v_cells.w, 0.0, 1.0);
    vec4 color = brighten(texel * clamp(v_color, 0.0, 1.0), weight);
    if (MOTE_FULL && u_blend == MOTE_OPAQUE) {
        if (texel.a < 0.5 || color.a <= 0.0) discard;
        mote_weight = 1.0;
#ifdef MOTE_LINEAR
        return color / color.a;
#else
        return min(color / color.a, 1.0);
#endif
    }
    float coverage = edge_coverage(uv.x, v_feather.x) * edge_coverage(uv.y, v_feather.y);
    if (MOTE_FULL && u_softness > 0.0) coverage *= clamp((mote_scene_depth() - v_depth) / u_softness, 0.0, 1.0);
    bool adds = u_blend == MOTE_ADD || color.a == 0.0;
    mote_weight = (adds ? min(weight * u_intensity, 1.0) : color.a) * coverage;
    return color * coverage;
}

void main() {
    o_color = mote_shade();
#ifdef MOTE_LOG_DEPTH
    if (v_depth < 0.0) discard; // a very deep parallel view clips too coarsely to have caught it
    gl_FragDepth = log2(1.0 + v_depth) * u_log_depth;
#endif
}
