// Exposure, bloom and a tone map as <mote/finish.h> does them on the CPU. Source and result are premultiplied.
//
// Before it come a #version line and one of the #define lines below. Each pass draws one triangle of three vertices with
// no attributes. src/geometry/bloom.h gives the levels of bloom: their number, their sizes and `from_next`.
//
//   #define      for                             reads                        blends
//   MOTE_VERTEX  the vertex shader of each pass
//   MOTE_SHRINK  each level from 1 to the last   u_source: the level before   no
//   MOTE_GATHER  each from the last but one to 1 u_glow: the next level       ONE, ONE_MINUS_SRC_ALPHA
//   MOTE_RESULT  the screen, in sRGB             u_source, and u_glow: 1      no

precision highp float;
precision highp int;

#ifdef MOTE_VERTEX

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}

#else

uniform highp sampler2D u_source, u_glow;
uniform float u_exposure, u_threshold; // for a source that is a level and not the picture, 1 and 0
uniform float u_from_next;             // of the level that is drawn; the result is level 0
uniform float u_strength;
uniform int u_tone_map; // a mote_tone_map

layout(location = 0) out vec4 o_color;

vec3 exposed(ivec2 place) {
    return clamp(texelFetch(u_source, place, 0).rgb * u_exposure, 0.0, 65504.0);
}

float brightest(vec3 color) {
    return max(max(color.r, color.g), color.b);
}

vec3 glowing(vec3 color) {
    return color * (max(brightest(color) - u_threshold, 0.0) / max(brightest(color), 1e-12));
}

vec3 halved(ivec2 place) {
    const vec4 taps = vec4(1, 3, 3, 1) / 8.0;
    ivec2 last = textureSize(u_source, 0) - 1;
    vec3 sum = vec3(0);
    for (int i = 0; i < 16; i++) {
        ivec2 wanted = 2 * place + ivec2(i & 3, i >> 2) - 1, held = clamp(wanted, ivec2(0), last);
        sum += glowing(exposed(held)) * (wanted == held ? taps[i & 3] * taps[i >> 2] : 0.0);
    }
    return sum;
}

vec3 doubled(ivec2 place) {
    const vec3 taps = vec3(1, 10, 5) / 16.0;
    ivec2 last = textureSize(u_glow, 0) - 1, toward = (place & 1) * 2 - 1;
    vec3 sum = vec3(0);
    for (int i = 0; i < 9; i++) {
        ivec2 wanted = (place >> 1) + (ivec2(i % 3, i / 3) - 1) * toward;
        sum += texelFetch(u_glow, clamp(wanted, ivec2(0), last), 0).rgb * (taps[i % 3] * taps[i / 3]);
    }
    return sum;
}

// src/raster/finish/tone_maps.h says where these curves come from. The matrices are written by rows.

vec3 aces(vec3 light) {
    vec3 x = light / 0.6 * mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
    vec3 fitted = ((x + 0.0245786) * x - 0.000090537) / ((0.983729 * x + 0.432951) * x + 0.238081);
    return fitted * mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
}

vec3 agx(vec3 light) {
    vec3 inset = light * mat3(0.54481, 0.37380, 0.08138, 0.14042, 0.75411, 0.10540, 0.08882, 0.17886, 0.73232);
    vec3 x = clamp((log2(max(inset, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    vec3 shown = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    shown *= mat3(1.1271, -0.11061, -0.01649, -0.14133, 1.15782, -0.01649, -0.14133, -0.11061, 1.25194);
    vec3 wide = pow(max(shown, 1e-10), vec3(2.2));
    return wide * mat3(1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187);
}

vec3 neutral(vec3 light) {
    float least = min(min(light.r, light.g), min(light.b, 0.08));
    light -= least * (1.0 - 6.25 * least);
    float peak = max(brightest(light), 0.76), held = 1.0 - 0.24 * 0.24 / (peak + 0.24 - 0.76);
    return mix(vec3(held), light * (held / peak), 1.0 / (0.15 * (peak - held) + 1.0));
}

vec4 finished(ivec2 place) {
    vec3 light = exposed(place), glow = glowing(light);
    if (u_from_next > 0.0) glow = mix(glow, doubled(place), u_from_next);
    light += glow * u_strength;
    // The curves must see a surface's own colour. Added light has no alpha, and is taken as it is.
    float alpha = clamp(texelFetch(u_source, place, 0).a, 0.0, 1.0);
    float covering = alpha / max(max(brightest(light), alpha), 1e-12);
    float weight = max(mix(1.0, alpha, covering), 1e-12);
    light /= weight;
    if (u_tone_map == 1) light = aces(light);
    if (u_tone_map == 2) light = agx(light);
    if (u_tone_map == 3) light = neutral(light);
    light = clamp(light, 0.0, 1.0);
    vec3 shown = mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
    return vec4(shown * weight, alpha);
}

void main() {
    ivec2 place = ivec2(gl_FragCoord.xy);
#if defined(MOTE_SHRINK)
    o_color = vec4(halved(place), 1);
#elif defined(MOTE_GATHER)
    o_color = vec4(doubled(place), 1) * u_from_next;
#else
    o_color = finished(place);
#endif
}

#endif
