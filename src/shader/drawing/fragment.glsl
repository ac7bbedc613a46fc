// Shades what vertex.glsl places, in premultiplied colour for the blends of <mote/frame.h>.
//
// With MOTE_PLAIN it leaves out the opaque blend, softness, cross-fading, stacks and fog, which cost even when off.

out vec4 o_color;

// Once mote_shade has run: what to divide its colour by before a step that is not linear, such as tone mapping. For added
// light it takes in the intensity, so that it is the same however particles are gathered into batches.
float mote_weight;

// The size of the framebuffer, for a texture of the scene that has this size.
vec2 target_size(ivec2 size) {
    return u_target_size.x > 0.0 ? u_target_size : vec2(size);
}

#if MOTE_PART
// What the scene's depth buffer holds at this pixel. For a soft draw, the host sets it before it calls mote_shade.
float mote_stored_depth;
#endif

// How far the scene is at this pixel, in units along the view.
float scene_depth() {
#if MOTE_PART
    float stored = mote_stored_depth;
#else
    ivec2 size = textureSize(u_scene_depth, 0);
    float stored = texelFetch(u_scene_depth, ivec2(gl_FragCoord.xy * (vec2(size) / target_size(size))), 0).r;
#endif
    if (MOTE_LOG_DEPTH) return exp2(stored / u_log_depth) - 1.0;
    float z = stored * u_depth_to_clip.x + u_depth_to_clip.y;
    float divisor = u_projection[2][2] - z * u_projection[2][3]; // 0 at an endless far plane
    return divisor == 0.0 ? 1e30 : (u_projection[3][2] - z * u_projection[3][3]) / divisor;
}

float edge_coverage(float uv, float feather) {
    return feather > 0.0 ? clamp(min(uv, 1.0 - uv) / feather + 0.5, 0.0, 1.0) : 1.0;
}

float coverage_at(vec2 uv) {
    float coverage = edge_coverage(uv.x, v_feather.x) * edge_coverage(uv.y, v_feather.y);
#if MOTE_SHADED
    coverage *= clamp(v_point.w, 0.0, 1.0);
#endif
#if !MOTE_PLAIN
    if (u_softness > 0.0) coverage *= clamp((scene_depth() - v_depth) / u_softness, 0.0, 1.0);
#endif
    return coverage;
}

vec3 decoded(vec3 srgb) {
    return select(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), greaterThan(srgb, vec3(0.04045)));
}

vec3 encoded(vec3 light) {
    return select(light * 12.92, pow(light, vec3(1.0 / 2.4)) * 1.055 - 0.055, greaterThan(light, vec3(0.0031308)));
}

// Applies the intensity to a premultiplied colour.
vec4 brightened(vec3 color, float alpha) {
    vec4 bright = vec4(color * u_intensity, alpha);
    return MOTE_LINEAR && u_blend != MOTE_MULTIPLY && u_blend != MOTE_SCREEN ? bright : min(bright, vec4(1.0));
}

vec4 fogged(vec4 color) {
    if (u_fog.z <= 0.0 && u_fog.x == u_fog.y) return color;
    float thickness = u_fog.z * v_depth, share = 1.0 - exp(-thickness * thickness);
    if (u_fog.z <= 0.0) share = clamp((v_depth - u_fog.x) / (u_fog.y - u_fog.x), 0.0, 1.0);
    if (u_blend != MOTE_ALPHA && u_blend != MOTE_OPAQUE) return color * (1.0 - share);
    return vec4(mix(color.rgb, (MOTE_LINEAR ? decoded(u_fog_color) : u_fog_color) * color.a, share), color.a);
}

// The last steps for a bright colour that is premultiplied by `weight`. An opaque pixel stays only if it `is_solid`.
vec4 finished(vec4 color, float weight, bool is_solid, vec2 uv) {
#if !MOTE_PLAIN
    if (u_blend == MOTE_OPAQUE) {
        if (!is_solid || color.a <= 0.0) discard;
        mote_weight = 1.0;
        return fogged(MOTE_LINEAR ? color / color.a : min(color / color.a, vec4(1.0)));
    }
#endif
    float coverage = coverage_at(uv);
    mote_weight = (u_blend == MOTE_ADD || color.a == 0.0 ? min(weight * u_intensity, 1.0) : color.a) * coverage;
#if MOTE_PLAIN
    return color * coverage;
#else
    return fogged(color) * coverage;
#endif
}

#if MOTE_REFRACTS

vec4 color_at(vec2 uv) {
    shaded surface = run_program(find_pixel(uv));
    // A host whose picture is only a share of the viewport's height scales u_picture_down by that share.
    vec2 place = gl_FragCoord.xy + surface.shift * vec2(abs(u_picture_down), u_picture_down) * u_viewport.y;
    vec3 behind = textureLod2D(u_scene_color, place / target_size(textureSize(u_scene_color, 0)), 0.0).rgb;
    mote_weight = surface.opacity * coverage_at(uv);
    return vec4(behind, 1.0) * mote_weight;
}

#elif MOTE_SHADED

vec4 color_at(vec2 uv) {
    pixel here = find_pixel(uv);
    shaded surface = run_program(here);
    vec3 color = surface.color;
    if (MOTE_LINEAR && !MOTE_SHADED_LINEAR) color = decoded(color);
    if (!MOTE_LINEAR && MOTE_SHADED_LINEAR) color = encoded(color);
    float alpha = u_blend == MOTE_OPAQUE ? surface.opacity : surface.opacity * surface.cover;
    float weight = surface.opacity * surface.intensity;
    return finished(brightened(color * weight, alpha), weight, surface.opacity >= 0.5 * here.color.a, uv);
}

#else

vec4 texel_of(vec2 uv, vec2 squares, float cell) {
    vec4 spot = place_texel(u_sheets[0], uv, squares, cell);
    return textureLod(u_texture, spot.xyz, spot.w);
}

vec4 color_at(vec2 uv) {
    vec2 squares = squared_footprint(uv);
    vec4 texel = texel_of(uv, squares, v_cells.x);
#if !MOTE_PLAIN
    if (u_cell_scale != 1.0) texel = mix(texel, texel_of(uv, squares, v_cells.y), v_cells.z);
#endif
    // With multisampling, a pixel's centre may lie outside the triangle, where the colour goes on to any value.
    float weight = texel.a * clamp(v_cells.w, 0.0, 1.0);
    vec4 tinted = texel * clamp(v_color, vec4(0.0), vec4(1.0));
    vec3 color = tinted.rgb;
    if (MOTE_LINEAR) color = decoded(min(color / max(weight, 1e-20), vec3(1.0))) * weight;
    return finished(brightened(color, tinted.a), weight, texel.a >= 0.5, uv);
}

#endif

vec4 mote_shade() {
#if MOTE_LINES
    return color_at(vec2(v_uv.x * gl_FragCoord.w, v_uv.y));
#else
    return color_at(v_uv);
#endif
}

#if !MOTE_PART
void main() {
    o_color = mote_shade();
#if MOTE_WRITES_DEPTH
    if (v_depth < 0.0) discard; // a very deep parallel view clips too coarsely to have caught it
    gl_FragDepth = log2(1.0 + v_depth) * u_log_depth;
#endif
}
#endif
