// What three.js needs round the OpenGL renderer's shaders: unpacking records, clipping, colour and fog.

import { ColorManagement, NoToneMapping, SRGBColorSpace, type WebGLProgramParameters } from 'three';
import type { Batch } from '../frame.js';
import { fragment, vertex } from './glsl.js';

/** The records of mote/frame.h, as the inputs that their members fill. */
const SPRITE = ['position', 'size', 'color', 'words'];
const QUAD = ['position', 'right', 'up', 'color', 'words'];
const RECORDS = {
  sprites: SPRITE,
  points: SPRITE,
  quads: QUAD,
  lines: QUAD,
  meshes: ['position', 'axis_x', 'axis_y', 'axis_z', 'padding', 'color', 'words'],
  strips: ['position', 'side', 'color', 'words', 'end_position', 'end_side', 'end_color', 'end_words'],
};

/** @internal */
export function vertexShader(kind: Batch['kind']): string {
  let used = 0;
  const word = () => `a_record${used >> 2}[${used++ & 3}]`;
  const unpack = (input: string): string => {
    if (input === 'padding') return `// ${word()} is padding`;
    if (input === 'size') return `a_size = uintBitsToFloat(uvec2(${word()}, ${word()}));`;
    if (input.endsWith('color')) return `a_${input} = vec4(halves(${word()}), halves(${word()})) / 65535.0;`;
    if (input.endsWith('words')) return `a_${input} = halves(${word()});`;
    return `a_${input} = uintBitsToFloat(uvec3(${word()}, ${word()}, ${word()}));`;
  };
  const unpacking = RECORDS[kind].map(unpack).join('\n');
  const words = Array.from({ length: Math.ceil(used / 4) }, (_, index) => `in uvec4 a_record${index};`).join('\n');

  return /* glsl */ `
#define MOTE_HOSTED
${vertex}
${words}
#ifdef MOTE_MESHES
in vec3 a_mesh_vertex;
in vec3 a_mesh_normal;
in vec2 a_mesh_uv;
#endif
#include <clipping_planes_pars_vertex>

vec2 halves(uint word) {
  return vec2(word & 65535u, word >> 16);
}

void main() {
${unpacking}
#ifdef MOTE_MESHES
  a_vertex = a_mesh_vertex;
  a_normal = a_mesh_normal;
  a_uv = a_mesh_uv;
#endif
  mote_place();
#if NUM_CLIPPING_PLANES > 0
  // From the projected place, since points and lines are widened after they are projected.
  vec2 across = gl_Position.xy - (u_projection * vec4(0.0, 0.0, -v_depth, 1.0)).xy;
  vClipPosition = vec3(-(inverse(mat2(u_projection)) * across), v_depth);
#endif
}`;
}

/** @internal */
export const fragmentShader = /* glsl */ `
// With a parallel camera three.js keeps to plain depth.
#if defined(USE_LOGARITHMIC_DEPTH_BUFFER) && !defined(MOTE_PARALLEL)
#define MOTE_LOG_DEPTH
#endif

uniform vec2 u_target_size;
#define MOTE_DEPTH_TEXEL (gl_FragCoord.xy * vec2(textureSize(u_scene_depth, 0)) / u_target_size)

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
