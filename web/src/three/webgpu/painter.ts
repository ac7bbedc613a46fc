// Drawing on WebGPURenderer, with either of its back ends.

import { REVISION, Vector2, Vector4, WebGPUCoordinateSystem, type Camera, type Scene } from 'three';
import type { Renderer } from 'three/webgpu';
import { MoteError } from '../../error.js';
import type { Batch, GpuRecords } from '../../frame.js';
import { BatchMesh, type Appearance, type Setting } from '../batch-mesh.js';
import { Cache } from '../cache.js';
import { isArray, isParallel } from '../camera.js';
import { ShapeGeometry } from '../geometry.js';
import { keyOf, MOST_MATERIALS, type LastPass, type Painter } from '../painter.js';
import { isSoft, setMirrored, setOverPage } from '../state.js';
import { fillUniforms, makeUniforms, type Picture } from '../uniforms.js';
import { drawOverPage, makeAlphaPass } from './canvas-alpha.js';
import { BatchMaterial } from './material.js';
import { attributeOf, lend } from './stored.js';

/** The node system changes with each release of three.js. In earlier ones, some fog and shadows come out wrong. */
const OLDEST_REVISION = 188;

function describePicture(renderer: Renderer, given: Camera, { cameras, drawing }: Setting, share: number): Picture {
  const camera = isArray(given) ? (cameras[0] ?? given) : given;
  const target = renderer.getRenderTarget();
  const isWebGPU = renderer.coordinateSystem === WebGPUCoordinateSystem;
  // The canvas's viewport, and that of a camera which draws to it, are in the page's pixels.
  const ratio = !target || 'isPostProcessingRenderTarget' in target ? renderer.getPixelRatio() : 1;
  const part = isArray(given) ? camera.viewport?.clone().multiplyScalar(ratio) : undefined;
  return {
    camera,
    viewport: part ?? target?.viewport ?? renderer.getViewport(new Vector4()).multiplyScalar(ratio),
    target: target ?? renderer.getDrawingBufferSize(new Vector2()),
    share,
    startsAtTop: isWebGPU,
    clipsAtZero: isWebGPU || renderer.reversedDepthBuffer,
    hasDepth: isSoft(drawing) && (target?.depthBuffer ?? renderer.depth),
  };
}

/** The renderer keeps each object's uniforms apart, so a material's nodes read them from the mesh. */
class WebGPUMesh extends BatchMesh<BatchMaterial> {
  readonly uniforms = makeUniforms();
  stored: GpuRecords | undefined;
  readonly #painter: WebGPUPainter;
  /** The latest that was no shadow map. */
  #picture: Picture | undefined;

  constructor(owner: Appearance, painter: WebGPUPainter) {
    super(owner);
    this.#painter = painter;
  }

  override onBeforeRender(given: object, scene: Scene, camera: Camera): void {
    if ('isWebGLRenderer' in given)
      throw new MoteError('for WebGLRenderer, import Particles from "mote-particles/three"');
    const renderer = given as Renderer;
    if (this.stored) lend(this.stored, renderer);
    const picture = describePicture(renderer, camera, this.setting as Setting, this.owner.pictureShare);
    if (this.material.casts) {
      // With variance shadow maps, the renderer draws all that receives as if it cast too.
      this.#fill({ ...picture, hasDepth: false }, this.castShadow);
    } else {
      this.#fill((this.#picture = picture), true);
      setOverPage(this.material, drawOverPage(renderer, scene));
    }
  }

  override onBeforeShadow(renderer: object): void {
    this.material.setCasting((renderer as Renderer).reversedDepthBuffer ? -1 : 1);
  }

  /** A shadow map is drawn when an object first needs it, which may be after `onBeforeRender` of this very mesh. */
  override onAfterShadow(): void {
    this.material.setCasting(0);
    if (this.#picture) this.#fill(this.#picture, true);
  }

  protected override load(batch: Batch): ShapeGeometry {
    this.stored = batch.gpu;
    if (!this.stored) return super.load(batch);
    this.instances = 1; // the GPU has the count, but the renderer would skip a draw of none
    return this.geometryFor(batch, ShapeGeometry).setIndirect(attributeOf(this.stored));
  }

  protected override paint(setting: Setting): void {
    this.material = this.#painter.materialFor(setting, this.stored !== undefined);
  }

  #fill(picture: Picture, shows: boolean): void {
    fillUniforms(this.uniforms, this.setting as Setting, picture);
    setMirrored(this.material, this.isMirroredFor(picture.camera));
    this.geometry.instanceCount = shows ? this.instances : 0;
  }
}

/** @internal */
export class WebGPUPainter implements Painter {
  readonly lastPass: LastPass;
  readonly isRefused = false;
  readonly #owner: Appearance;
  readonly #materials = new Cache<BatchMaterial>(MOST_MATERIALS);

  constructor(owner: Appearance) {
    if (parseInt(REVISION) < OLDEST_REVISION) {
      throw new MoteError(
        `mote-particles/webgpu needs three.js 0.${OLDEST_REVISION} or later, but this is 0.${REVISION}`,
      );
    }
    this.#owner = owner;
    this.lastPass = makeAlphaPass(owner);
  }

  makeMesh(): BatchMesh {
    return new WebGPUMesh(this.#owner, this);
  }

  materialFor({ drawing, cameras }: Setting, isStored: boolean): BatchMaterial {
    const parallel = cameras.some(isParallel);
    const key = [keyOf(drawing), parallel, isStored].join();
    return this.#materials.get(key, () => new BatchMaterial(drawing, { key, isParallel: parallel, isStored }));
  }

  dispose(): void {
    this.lastPass.dispose();
    this.#materials.dispose();
  }
}
