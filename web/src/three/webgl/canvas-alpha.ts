// Added light has colour and no alpha. That is not valid premultiplied colour, and a browser may show it or drop it.
// So when all else is drawn, one pass over a transparent canvas raises each pixel's alpha to its brightest channel.
// That is the least alpha that is valid, and it leaves the colour alone.

import {
  CustomBlending,
  GLSL3,
  OneFactor,
  RawShaderMaterial,
  ZeroFactor,
  type Object3D,
  type Scene,
  type Texture,
  type WebGLRenderer,
} from 'three';
import { LastPass } from '../painter.js';
import type { Backdrop } from './backdrop.js';

const vertexShader = /* glsl */ `
void main() {
  gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 4 * (gl_VertexID >> 1) - 1, 0, 1);
}`;

const fragmentShader = /* glsl */ `
precision highp float;
uniform sampler2D u_copy;
out vec4 o_color;

void main() {
  vec4 pixel = texelFetch(u_copy, ivec2(gl_FragCoord.xy), 0);
  o_color = vec4(max(pixel.r, max(pixel.g, pixel.b)));
  if (o_color.a <= pixel.a) discard;
}`;

/** The renderers that have drawn particles over the page since their last pass. One pass serves all of those. */
const waiting = new WeakSet<WebGLRenderer>();

/** Whether the page may show through what is being drawn. If so, the pass is asked for. @internal */
export function drawOverPage(renderer: WebGLRenderer, scene: Scene): boolean {
  const clear = !renderer.getRenderTarget() && !scene.background && renderer.getClearAlpha() < 1;
  if (!clear || !renderer.getContext().getContextAttributes()?.alpha) return false;
  waiting.add(renderer);
  return true;
}

/** @internal */
export function makeAlphaPass(owner: Object3D, backdrop: Backdrop): LastPass {
  const uniforms = { u_copy: { value: null as Texture | null } };
  const material = new RawShaderMaterial({
    glslVersion: GLSL3,
    vertexShader,
    fragmentShader,
    uniforms,
    blending: CustomBlending,
    blendSrc: ZeroFactor,
    blendDst: OneFactor,
    blendSrcAlpha: OneFactor,
    blendDstAlpha: ZeroFactor,
  });
  return new LastPass(owner, material, (renderer: WebGLRenderer) => {
    const needed = !renderer.getRenderTarget() && waiting.delete(renderer);
    uniforms.u_copy.value = needed ? backdrop.color(renderer) : null;
    return (material.uniformsNeedUpdate = uniforms.u_copy.value !== null);
  });
}
