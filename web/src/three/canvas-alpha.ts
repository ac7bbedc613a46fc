// Added light has colour and no alpha. That is not valid premultiplied colour, and a browser may show it or drop it.
// So when all else is drawn, one pass over a transparent canvas raises each pixel's alpha to its brightest channel.
// That is the least alpha that is valid, and it leaves the colour alone.

import {
  BufferGeometry,
  CustomBlending,
  FramebufferTexture,
  GLSL3,
  Group,
  Mesh,
  OneFactor,
  RawShaderMaterial,
  Sphere,
  Vector2,
  Vector4,
  ZeroFactor,
  type Object3D,
  type Scene,
  type Texture,
  type WebGLRenderer,
} from 'three';

const vertexShader = /* glsl */ `
void main() {
  gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 4 * (gl_VertexID >> 1) - 1, 0, 1);
}`;

const fragmentShader = /* glsl */ `
precision highp float;
uniform sampler2D u_copy;
uniform vec2 u_corner;
out vec4 o_color;

void main() {
  vec4 pixel = texelFetch(u_copy, ivec2(gl_FragCoord.xy - u_corner), 0);
  o_color = vec4(max(pixel.r, max(pixel.g, pixel.b)));
  if (o_color.a <= pixel.a) discard;
}`;

/** The renderers that have drawn particles over the page since their last pass. One pass serves all of those. */
const waiting = new WeakSet<WebGLRenderer>();
/** Room for a copy of each renderer's largest viewport. */
const copies = new WeakMap<WebGLRenderer, FramebufferTexture>();
const viewport = new Vector4();

/** Whether the page may show through what is being drawn. If so, the pass is asked for. @internal */
export function drawOverPage(renderer: WebGLRenderer, scene: Scene): boolean {
  const clear = !renderer.getRenderTarget() && !scene.background && renderer.getClearAlpha() < 1;
  if (!clear || !renderer.getContext().getContextAttributes()?.alpha) return false;
  waiting.add(renderer);
  return true;
}

function copyViewport(renderer: WebGLRenderer, corner: Vector2): Texture {
  const { x, y, width, height } = renderer.getCurrentViewport(viewport);
  let copy = copies.get(renderer);
  if (!copy || copy.width < width || copy.height < height) {
    copy?.dispose();
    copy = new FramebufferTexture(Math.max(width, copy?.width ?? 1), Math.max(height, copy?.height ?? 1));
    copies.set(renderer, copy);
  }
  renderer.copyFramebufferToTexture(copy, corner.set(x, y));
  return copy;
}

/** The pass. It is a `Group` because a group's order outranks that of any object. @internal */
export class CanvasAlpha extends Group {
  readonly #uniforms = { u_copy: { value: null as Texture | null }, u_corner: { value: new Vector2() } };
  readonly #geometry = new BufferGeometry();
  readonly #material = new RawShaderMaterial({
    name: 'mote canvas alpha',
    glslVersion: GLSL3,
    vertexShader,
    fragmentShader,
    uniforms: this.#uniforms,
    blending: CustomBlending,
    blendSrc: ZeroFactor,
    blendDst: OneFactor,
    blendSrcAlpha: OneFactor,
    blendDstAlpha: ZeroFactor,
    transparent: true,
    depthTest: false,
    depthWrite: false,
  });
  #copy: Texture | null = null;

  constructor(owner: Object3D) {
    super();
    const mesh = new Mesh(this.#geometry, this.#material);
    this.#geometry.boundingSphere = new Sphere();
    this.layers = mesh.layers = owner.layers;
    this.renderOrder = Infinity;
    mesh.frustumCulled = mesh.matrixWorldAutoUpdate = false;
    mesh.onBeforeRender = (renderer) => this.#prepare(renderer);
    this.add(mesh);
  }

  override dispose(): void {
    this.#copy?.dispose();
    this.#copy = this.#uniforms.u_copy.value = null;
    this.#geometry.dispose();
    this.#material.dispose();
  }

  #prepare(renderer: WebGLRenderer): void {
    const needed = !renderer.getRenderTarget() && waiting.delete(renderer);
    // With no vertices to end it, an endless range is not drawn at all.
    this.#geometry.setDrawRange(0, needed ? 3 : Infinity);
    if (needed) this.#copy = copyViewport(renderer, this.#uniforms.u_corner.value);
    // The renderer would allocate any texture that is left here, even one that has since been replaced.
    this.#uniforms.u_copy.value = needed ? this.#copy : null;
    this.#material.uniformsNeedUpdate = needed;
  }
}
