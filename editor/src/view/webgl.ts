/** Drawing with WebGL 2. Its finishing passes are the native viewer's own shader. */
import { WorldView } from 'mote-particles/three';
import { GLSL3, RawShaderMaterial, ShaderMaterial, Texture, Vector3, type WebGLRenderer } from 'three';
import finish from '../../../src/shader/drawing/finish.glsl?raw';
import type { Kit } from './kit';

const backdrop = {
  vertexShader: `
    uniform float share;
    varying float height;
    void main() {
      height = 0.5 + 0.5 * position.y / share;
      gl_Position = vec4(position.xy, 0.0, 1.0);
    }`,
  fragmentShader: `
    uniform vec3 top, bottom;
    uniform bool isLinear;
    varying float height;
    void main() {
      gl_FragColor = vec4(mix(bottom, top, clamp(height, 0.0, 1.0)), 1.0);
      if (isLinear) gl_FragColor = sRGBTransferEOTF(gl_FragColor);
    }`,
};

export function webglKit(renderer: WebGLRenderer): Kit {
  const number = () => ({ value: 0 });
  const uniforms = {
    top: { value: new Vector3() },
    bottom: { value: new Vector3() },
    share: number(),
    isLinear: number(),
    u_source: { value: new Texture() },
    u_glow: { value: new Texture() },
    u_exposure: number(),
    u_threshold: number(),
    u_from_next: number(),
    u_strength: number(),
    u_tone_map: number(),
  };
  const finishing = (name: string) =>
    new RawShaderMaterial({
      glslVersion: GLSL3,
      vertexShader: `#define MOTE_VERTEX\n${finish}`,
      fragmentShader: `#define ${name}\n${finish}`,
      uniforms,
    });
  renderer.autoClear = false;
  return {
    renderer,
    view: new WorldView(),
    uniforms,
    passes: {
      backdrop: new ShaderMaterial({ ...backdrop, uniforms }),
      shrink: finishing('MOTE_SHRINK'),
      gather: finishing('MOTE_GATHER'),
      result: finishing('MOTE_RESULT'),
    },
    // This renderer goes by its target: sRGB on the canvas, and linear light on any other.
    blending: (_, draw) => draw(),
  };
}
