// What three.js needs round the OpenGL renderer's shaders: clipping, colour and fog.

import { ColorManagement, NoToneMapping, SRGBColorSpace, type WebGLProgramParameters } from 'three';

/** `own` is the engine's part. @internal */
export const vertexShader = (own: string): string => /* glsl */ `
${own}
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
export const fragmentShader = (own: string): string => /* glsl */ `
// With a parallel camera three.js keeps to plain depth.
#if defined(USE_LOGARITHMIC_DEPTH_BUFFER) && !defined(MOTE_PARALLEL)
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

void main() {
  o_color = mote_shade();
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
