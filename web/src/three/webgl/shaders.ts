// What WebGLRenderer needs round the engine's shaders: clipping, shadows, colour and fog.

import { ColorManagement, NoToneMapping, SRGBColorSpace, type WebGLProgramParameters } from 'three';

/** `own` is the engine's part. @internal */
export const vertexShader = (own: string): string => /* glsl */ `
${own}
#include <clipping_planes_pars_vertex>
#ifdef MOTE_RECEIVES
uniform mat4 u_to_scene;
#include <common>
#include <shadowmap_pars_vertex>
#endif

void main() {
  mote_place();
#ifdef MOTE_RECEIVES
  vec4 worldPosition = u_to_scene * vec4(v_point.xyz, 1.0), mvPosition = vec4(0.0, 0.0, -v_depth, 1.0);
  vec3 transformedNormal = vec3(0.0, 0.0, 1.0);
#include <shadowmap_vertex>
#endif
#if NUM_CLIPPING_PLANES > 0
  // From the projected place, since points and lines are widened after they are projected.
  vec2 across = gl_Position.xy - (u_projection * vec4(0.0, 0.0, -v_depth, 1.0)).xy;
  vClipPosition = vec3(-(inverse(mat2(u_projection)) * across), v_depth);
#endif
}`;

/** @internal */
export const fragmentShader = (own: string): string => /* glsl */ `
// With a parallel camera, and in a shadow map, three.js keeps to plain depth.
#if defined(USE_LOGARITHMIC_DEPTH_BUFFER) && !defined(MOTE_PLAIN_DEPTH)
#define MOTE_LOG_DEPTH true
#define MOTE_WRITES_DEPTH
#else
#define MOTE_LOG_DEPTH false
#endif
${own}

#ifdef USE_FOG
uniform vec3 fogColor;
uniform float fogNear, fogFar, fogDensity;
#endif
#include <clipping_planes_pars_fragment>

#if defined(MOTE_RECEIVES) && defined(USE_SHADOWMAP)
uniform bool receiveShadow;
#include <common>
#include <packing>
#include <shadowmap_pars_fragment>

// The first light of these kinds that casts is the frame's sun: see scene-light.ts.
float find_sunlight() {
#if defined(SUN_LIGHT_CASCADES)
  return getSunShadow(sunShadowMap[0], sunLightShadows[0], 0);
#elif NUM_DIR_LIGHT_SHADOWS > 0
  DirectionalLightShadow sun = directionalLightShadows[0];
  return getShadow(directionalShadowMap[0], sun.shadowMapSize, sun.shadowIntensity, sun.shadowBias, sun.shadowRadius,
                   vDirectionalShadowCoord[0]);
#else
  return 1.0;
#endif
}
#endif

void main() {
#if defined(MOTE_RECEIVES) && defined(USE_SHADOWMAP)
  if (receiveShadow) mote_sunlight = find_sunlight();
#endif
#ifdef MOTE_SOFTENS
  vec2 scale = vec2(textureSize(u_scene_depth, 0)) / u_target_size;
  mote_stored_depth = texelFetch(u_scene_depth, ivec2(gl_FragCoord.xy * scale), 0).r;
#endif
  o_color = mote_shade();
#ifdef MOTE_CASTS
  if (o_color.a < 0.5) discard;
  return;
#endif
#ifdef MOTE_WRITES_DEPTH
  if (v_depth < 0.0) discard;
  gl_FragDepth = log2(1.0 + v_depth) * u_log_depth;
#endif
#include <clipping_planes_fragment>
#ifdef MOTE_REFRACTS
  return; // the picture behind has been through all the rest
#endif
  if (MOTE_LINEAR) {
    vec3 color = o_color.rgb / max(mote_weight, 1e-20);
#ifdef TONE_MAPPING
    color = toneMapping(color);
#endif
    o_color.rgb = linearToOutputTexel(vec4(color, 1.0)).rgb * mote_weight;
  }

#ifdef USE_FOG
#ifdef FOG_EXP2
  float haze = 1.0 - exp(-fogDensity * fogDensity * v_depth * v_depth);
#else
  float haze = smoothstep(fogNear, fogFar, v_depth);
#endif
  // What covers the scene takes the fog's colour. What only adds to it or tints it fades away.
  o_color = mix(o_color, MOTE_COVERS ? vec4(fogColor, 1.0) * o_color.a : vec4(0.0), haze);
#endif

#ifdef MOTE_TINTS
  // The tint is the same, and alpha becomes how much it takes from the darkest channel.
  o_color -= min(min(o_color.r, o_color.g), min(o_color.b, o_color.a));
#endif
}`;

/**
 * An effect's colours are sRGB. Drawn straight to an sRGB canvas they stay as they are, as in every other renderer.
 * @internal
 */
export function outputDefines({ outputColorSpace, toneMapping }: WebGLProgramParameters): string {
  const converts = ColorManagement.enabled && outputColorSpace !== SRGBColorSpace;
  return `#define MOTE_LINEAR ${converts || toneMapping !== NoToneMapping}\n`;
}
