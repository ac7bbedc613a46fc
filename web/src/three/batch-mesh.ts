import {
  Mesh,
  Vector4,
  type BufferGeometry,
  type Camera,
  type Object3D,
  type PerspectiveCamera,
  type Scene,
  type Texture,
  type WebGLRenderer,
} from 'three';
import type { Batch } from '../frame.js';
import type { Vector } from '../types.js';
import { RecordGeometry } from './geometry.js';
import { BLENDS, type BatchMaterial } from './materials.js';

interface Setting {
  readonly texture: Texture;
  readonly sceneDepth: Texture | null;
  readonly origin: Vector;
}

const viewport = new Vector4();

/**
 * Draws one batch after another. The meshes of one owner share its place, so the renderer sorts them among other
 * transparent things as one, and among themselves by age, which is the batches' order.
 * @internal
 */
export class BatchMesh extends Mesh<BufferGeometry, BatchMaterial> {
  readonly #geometries = new Map<Batch['kind'], RecordGeometry>();
  #shown: (Setting & Pick<Batch, 'material'>) | undefined;

  constructor(owner: Object3D) {
    super();
    this.layers = owner.layers;
    this.matrixWorld = owner.matrixWorld;
    this.matrixAutoUpdate = this.matrixWorldAutoUpdate = this.frustumCulled = false;
  }

  show(batch: Batch, setting: Setting): void {
    let geometry = this.#geometries.get(batch.kind);
    if (!geometry?.fits(batch)) {
      geometry?.dispose();
      this.#geometries.set(batch.kind, (geometry = new RecordGeometry(batch)));
    }
    geometry.fill(batch);
    this.geometry = geometry;
    this.#shown = { ...setting, material: batch.material };
  }

  /** Batches share materials, so the uniforms are set for each draw. */
  override onBeforeRender(renderer: WebGLRenderer, _scene: Scene, camera: Camera): void {
    if (!this.#shown) return;
    const { material, texture, sceneDepth, origin } = this.#shown;
    const { uniforms } = this.material;
    const { z: width, w: height } = camera.viewport ?? renderer.getCurrentViewport(viewport);
    const canvas = renderer.domElement;

    uniforms.u_view.value.makeTranslation(...origin).premultiply(camera.matrixWorldInverse);
    // A renderer whose size was never set draws to its whole canvas, and tells of an empty viewport.
    uniforms.u_viewport.value.set(width || canvas.width, height || canvas.height);
    uniforms.u_log_depth.value = 1 / Math.log2(1 + ((camera as Partial<PerspectiveCamera>).far ?? 1));
    uniforms.u_texture.value = texture;
    uniforms.u_scene_depth.value = sceneDepth;
    uniforms.u_softness.value = sceneDepth && material.depthTest ? material.softness : 0;
    uniforms.u_blend.value = BLENDS.indexOf(material.blend);
    uniforms.u_intensity.value = material.intensity;
    uniforms.u_cell_scale.value = material.cellScale;
    uniforms.u_frames.value = material.frames;
    uniforms.u_pivot.value.set(...material.pivot);
    uniforms.u_attenuation.value = material.attenuation;
    uniforms.u_reference_height.value = material.referenceHeight;
    uniforms.u_line_width.value = material.lineWidth;
    uniforms.u_shading.value = material.shading;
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
