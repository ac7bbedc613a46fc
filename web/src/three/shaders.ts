// What three.js needs round the OpenGL renderer's shaders: clipping, colour and fog.

import { ColorManagement, NoToneMapping, SRGBColorSpace, type WebGLProgramParameters } from 'three';
import { MATERIAL_GLSL, RECORDS_GLSL } from '../tables.js';
import { fragment, vertex } from './glsl.js';

/** @internal */
export const vertexShader = /* glsl */ `
#define MOTE_MATERIAL ${MATERIAL_GLSL}
#define MOTE_RECORDS ${RECORDS_GLSL}
#define MOTE_HOSTED
${vertex}
#include <clipping_planes_pars_vertex>

void main() {
  mote_place();
#if NUM_CLIPPING_PLANES > 0
  // From the projected place, since points and lines are widened after they are projected.
  vec2 across = gl_Position.xy - (u_projection * vec4(0.0, 0.0, -v_depth, 1.0)).xy;
  vClipPosition = vec3(-(inverse(mat2(u_projection)) * across), v_depth);
#endif
}`;

/** @internal */
export const fragmentShader = /* glsl */ `
// With a parallel camera three.js keeps to plain depth.
#if defined(USE_LOGARITHMIC_DEPTH_BUFFER) && !defined(MOTE_PARALLEL)
#define MOTE_LOG_DEPTH
#endif

uniform vec2 u_target_size;
#define MOTE_DEPTH_TEXEL (gl_FragCoord.xy * vec2(textureSize(u_scene_depth, 0)) / u_target_size)

#define MOTE_MATERIAL ${MATERIAL_GLSL}
#define main mote_main
${fragment}
#undef main

#ifdef USE_FOG
uniform vec3 fogColor;
uniform float fogNear, fogFar, fogDensity;
#endif
#include <clipping_planes_pars_fragment>

void main() {
  mote_main();
#include <clipping_planes_fragment>
#ifdef MOTE_LINEAR
  vec3 color = o_color.rgb / max(mote_weight, 1e-20);
#ifdef TONE_MAPPING
  color = toneMapping(color);
#endif
  o_color.rgb = linearToOutputTexel(vec4(color, 1.0)).rgb * mote_weight;
#endif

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
  return converts || toneMapping !== NoToneMapping ? '#define MOTE_LINEAR\n' : '';
}
