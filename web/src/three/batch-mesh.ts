import {
  Mesh,
  Vector4,
  type Camera,
  type Object3D,
  type PerspectiveCamera,
  type Plane,
  type Scene,
  type Texture,
  type WebGLRenderer,
} from 'three';
import type { Batch, Frame } from '../frame.js';
import { BLEND_TABLE, MATERIAL_UNIFORMS } from '../tables.js';
import type { Vector } from '../types.js';
import type { Backdrop } from './backdrop.js';
import { isMirrored } from './camera.js';
import { drawOverPage } from './canvas-alpha.js';
import { RecordGeometry } from './geometry.js';
import type { BatchMaterial } from './materials.js';
import type { SheetTexture } from './textures.js';

/** The members of a `WorldView` that change how it is drawn. @internal */
export interface Appearance {
  readonly sceneDepth: Texture | null;
  readonly sceneColor: Texture | null;
  readonly clippingPlanes: Plane[] | null;
  readonly clipIntersection: boolean;
  readonly pictureShare: number;
}

interface Setting {
  readonly frame: Pick<Frame, 'lighting' | 'surroundings'>;
  readonly textures: readonly SheetTexture[];
  readonly backdrop: Backdrop;
  readonly origin: Vector;
  /** Those that the batch's frame was made for. */
  readonly cameras: readonly Camera[];
  /** The world will not draw again before the renderer has uploaded the batch. */
  readonly lasts: boolean;
}

const viewport = new Vector4();

/**
 * Draws one batch after another. The meshes of one owner share its place, so the renderer sorts them among other
 * transparent things as one, and among themselves by age, which is the batches' order.
 * @internal
 */
export class BatchMesh extends Mesh<RecordGeometry, BatchMaterial> {
  readonly #geometries = new Map<string, RecordGeometry>();
  readonly #appearance: Appearance;
  #shown: (Setting & Pick<Batch, 'material' | 'count'>) | undefined;

  constructor(owner: Object3D & Appearance) {
    super();
    this.#appearance = owner;
    this.layers = owner.layers;
    this.matrixWorld = owner.matrixWorld;
    this.matrixAutoUpdate = this.matrixWorldAutoUpdate = this.frustumCulled = false;
  }

  show(batch: Batch, setting: Setting): void {
    const layout = batch.kind + batch.stride;
    let geometry = this.#geometries.get(layout);
    if (!geometry?.fits(batch)) {
      geometry?.dispose();
      this.#geometries.set(layout, (geometry = new RecordGeometry(batch)));
    }
    geometry.fill(batch, setting.lasts);
    this.geometry = geometry;
    this.#shown = { ...setting, material: batch.material, count: batch.count - Number(batch.kind === 'strips') };
  }

  /** Batches share materials, so the uniforms are set for each draw. */
  override onBeforeRender(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    if (!this.#shown) return;
    const { material, count, frame, textures, backdrop, origin, cameras } = this.#shown;
    const { sceneDepth, sceneColor, clippingPlanes, clipIntersection, pictureShare } = this.#appearance;
    const refracts = material.shader?.refracts;
    const behind = refracts ? (sceneColor ?? backdrop.copy(renderer)) : null;
    // The renderer draws every mesh for every camera of an array.
    this.geometry.instanceCount = cameras.includes(camera) && (behind || !refracts) ? count : 0;
    this.material.clippingPlanes = clippingPlanes;
    this.material.clipIntersection = clipIntersection;
    // The renderer allows for a mirrored object and not for a mirrored camera, though only the camera mirrors records.
    this.material.setMirrored(isMirrored(camera) !== this.matrixWorld.determinant() < 0);
    this.material.setOverPage(drawOverPage(renderer, scene));

    const { uniforms } = this.material;
    const { z: width, w: height } = camera.viewport ?? renderer.getCurrentViewport(viewport);
    const target = renderer.getRenderTarget() ?? renderer.domElement;

    uniforms.u_view.value.makeTranslation(...origin).premultiply(camera.matrixWorldInverse);
    // A renderer whose size was never set draws to its whole canvas, and tells of an empty viewport.
    uniforms.u_viewport.value.set(width || target.width, height || target.height);
    uniforms.u_target_size.value.set(target.width, target.height);
    uniforms.u_log_depth.value = 1 / Math.log2(1 + ((camera as Partial<PerspectiveCamera>).far ?? 1));
    uniforms.u_picture_down.value = -Math.sign(camera.projectionMatrix.elements[5]);
    const { color, near, far, density } = frame.lighting.fog;
    uniforms.u_fog_color.value.fromArray(color);
    uniforms.u_fog.value.set(near, far, density);
    uniforms.u_surroundings.value = frame.surroundings;
    this.material.setTextures(textures);
    uniforms.u_scene_color.value = behind;
    uniforms.u_scene_depth.value = sceneDepth;
    uniforms.u_blend.value = BLEND_TABLE[material.blend].number;
    for (const [uniform, member] of MATERIAL_UNIFORMS) uniforms[uniform].value = material[member];
    if (!sceneDepth || !material.depthTest) uniforms.u_softness.value = 0;
    uniforms.u_reference_height.value = material.referenceHeight / pictureShare;
    // The renderer may yet reverse this matrix in place, before it uploads the uniforms.
    uniforms.u_projection.value = camera.projectionMatrix;
    if (renderer.state.buffers.depth.getReversed()) uniforms.u_depth_to_clip.value.set(1, 0);
    else uniforms.u_depth_to_clip.value.set(2, -1);
    this.material.uniformsNeedUpdate = true;
  }

  override dispose(): void {
    for (const geometry of this.#geometries.values()) geometry.dispose();
    this.#geometries.clear();
  }
}
