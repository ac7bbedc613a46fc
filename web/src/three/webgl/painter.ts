// Drawing on WebGLRenderer.

import { Vector4, type Camera, type Scene, type Texture, type WebGLRenderer } from 'three';
import type { Drawing } from '../../material.js';
import { BatchMesh, type Appearance, type Setting } from '../batch-mesh.js';
import { Cache } from '../cache.js';
import { isParallel } from '../camera.js';
import { keyOf, MOST_MATERIALS, type LastPass, type Painter } from '../painter.js';
import { isSoft, setMirrored, setOverPage } from '../state.js';
import { fillUniforms } from '../uniforms.js';
import { Backdrop } from './backdrop.js';
import { drawOverPage, makeAlphaPass } from './canvas-alpha.js';
import { BatchMaterial, type Purpose } from './material.js';

const viewport = new Vector4();

/** Batches share materials, so the uniforms are set for each draw. */
class WebGLMesh extends BatchMesh<BatchMaterial> {
  declare customDepthMaterial: BatchMaterial | undefined;
  readonly #painter: WebGLPainter;

  constructor(owner: Appearance, painter: WebGLPainter) {
    super(owner);
    this.#painter = painter;
  }

  override onBeforeRender(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    this.geometry.instanceCount = 0;
    // The renderer draws every mesh for every camera of an array.
    if (!this.#painter.accepts(renderer) || !this.setting?.cameras.includes(camera)) return;
    const { material, owner } = this;
    const { drawing } = this.setting;
    const { backdrop } = this.#painter;
    const behind = drawing.material.shader?.refracts
      ? (owner.sceneColor ?? backdrop.color(renderer, camera))
      : undefined;
    if (behind === null) return;
    material.uniforms.u_scene_color.value = behind ?? null;
    material.clippingPlanes = owner.clippingPlanes;
    material.clipIntersection = owner.clipIntersection;
    setMirrored(material, this.isMirroredFor(camera));
    setOverPage(material, drawOverPage(renderer, scene));
    this.#fill(
      material,
      renderer,
      camera,
      isSoft(drawing) ? (owner.sceneDepth ?? backdrop.depth(renderer, camera)) : null,
    );
  }

  override onBeforeShadow(renderer: WebGLRenderer, _: unknown, __: Camera, lightCamera: Camera): void {
    this.geometry.instanceCount = 0;
    if (this.customDepthMaterial) this.#fill(this.customDepthMaterial, renderer, lightCamera, null);
  }

  protected override paint({ drawing, cameras }: Setting): void {
    this.material = this.#painter.materialFor(drawing, cameras.some(isParallel) ? 'parallel' : 'perspective');
    const caster = this.castShadow ? this.#painter.materialFor({ ...drawing, variant: 0 }, 'shadow') : undefined;
    this.customDepthMaterial = this.customDistanceMaterial = caster;
  }

  #fill(material: BatchMaterial, renderer: WebGLRenderer, camera: Camera, depth: Texture | null): void {
    fillUniforms(material.uniforms, this.setting as Setting, {
      camera,
      viewport: camera.viewport ?? renderer.getCurrentViewport(viewport),
      target: renderer.getRenderTarget() ?? renderer.domElement,
      share: this.owner.pictureShare,
      startsAtTop: false,
      clipsAtZero: renderer.state.buffers.depth.getReversed(),
      hasDepth: depth !== null,
    });
    material.uniforms.u_scene_depth.value = depth;
    material.uniformsNeedUpdate = true;
    this.geometry.instanceCount = this.instances;
  }
}

/** @internal */
export class WebGLPainter implements Painter {
  readonly backdrop = new Backdrop();
  readonly lastPass: LastPass;
  isRefused = false;
  readonly #owner: Appearance;
  readonly #materials = new Cache<BatchMaterial>(MOST_MATERIALS);

  constructor(owner: Appearance) {
    this.#owner = owner;
    this.lastPass = makeAlphaPass(owner, this.backdrop);
  }

  makeMesh(): BatchMesh {
    return new WebGLMesh(this.#owner, this);
  }

  materialFor(drawing: Drawing, purpose: Purpose): BatchMaterial {
    return this.#materials.get(keyOf(drawing) + purpose, () => new BatchMaterial(drawing, purpose));
  }

  /** An exception would leave WebGPURenderer in the middle of a render for good, so this reports as three.js does. */
  accepts(renderer: object): boolean {
    if ('isWebGLRenderer' in renderer) return true;
    if (!this.isRefused) console.error('For WebGPURenderer, import Particles from "mote-particles/webgpu".');
    this.isRefused = true;
    return false;
  }

  dispose(): void {
    this.lastPass.dispose();
    this.#materials.dispose();
    this.backdrop.dispose();
  }
}
