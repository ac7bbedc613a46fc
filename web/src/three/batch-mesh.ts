import { Mesh, type Camera, type Light, type Material, type Object3D, type Plane, type Texture } from 'three';
import type { Batch } from '../frame.js';
import type { Drawing } from '../material.js';
import type { World } from '../world.js';
import { isMirrored } from './camera.js';
import { RecordGeometry, type ShapeGeometry } from './geometry.js';
import { castsShadow } from './state.js';
import type { Subject } from './uniforms.js';

/** The members of a `WorldView` that change how it is drawn. @internal */
export interface Appearance extends Object3D {
  readonly world: World | undefined;
  readonly sceneDepth: Texture | null;
  readonly sceneColor: Texture | null;
  readonly clippingPlanes: Plane[] | null;
  readonly clipIntersection: boolean;
  readonly pictureShare: number;
}

/** @internal */
export interface Setting extends Subject {
  /** Those that the frame was made for. */
  readonly cameras: readonly Camera[];
  /** The scene's light that stands for the frame's sun. */
  readonly sun: Light | undefined;
}

/**
 * Draws one batch after another. The meshes of one owner share its place, so the renderer sorts them among other
 * transparent things as one, and among themselves by age, which is the batches' order.
 * @internal
 */
export abstract class BatchMesh<Paint extends Material = Material> extends Mesh<ShapeGeometry, Paint> {
  protected readonly owner: Appearance;
  setting: Setting | undefined;
  /** The records, or for strips the pieces between them. */
  protected instances = 0;
  readonly #geometries = new Map<string, ShapeGeometry>();

  constructor(owner: Appearance) {
    super();
    this.owner = owner;
    this.layers = owner.layers;
    this.matrixWorld = owner.matrixWorld;
    this.matrixAutoUpdate = this.matrixWorldAutoUpdate = this.frustumCulled = false;
  }

  /** Gives it the materials for a drawing. */
  protected abstract paint(setting: Setting): void;

  show(batch: Batch, setting: Setting): void {
    this.instances = batch.count - Number(batch.kind === 'strips');
    this.geometry = this.load(batch);
    this.#dress(setting);
  }

  /** Makes it what a renderer must compile for a drawing, with no records. */
  showSample(setting: Setting): this {
    this.geometry = new RecordGeometry(setting.drawing);
    this.#geometries.set('sample', this.geometry);
    this.#dress(setting);
    return this;
  }

  /** The world is about to draw again. */
  keepRecords(): void {
    if (this.geometry instanceof RecordGeometry) this.geometry.keep();
  }

  override dispose(): void {
    for (const geometry of this.#geometries.values()) geometry.dispose();
    this.#geometries.clear();
    this.dispatchEvent({ type: 'dispose' });
  }

  protected load(batch: Batch): ShapeGeometry {
    const geometry = this.geometryFor(batch, RecordGeometry);
    geometry.fill(batch);
    return geometry;
  }

  protected geometryFor<Kind extends ShapeGeometry>(
    batch: Batch,
    kind: new (of: Drawing, count: number) => Kind,
  ): Kind {
    const layout = `${batch.kind} ${batch.stride}`;
    const old = this.#geometries.get(layout);
    if (old?.constructor === kind && old.fits(batch)) return old as Kind;
    old?.dispose();
    const geometry = new kind(batch, batch.count);
    this.#geometries.set(layout, geometry);
    return geometry;
  }

  /** The renderer allows for a mirrored object and not for a mirrored camera, though only the camera mirrors records. */
  protected isMirroredFor(camera: Camera): boolean {
    return isMirrored(camera) !== this.matrixWorld.determinant() < 0;
  }

  #dress(setting: Setting): void {
    this.setting = setting;
    this.renderOrder = this.owner.renderOrder;
    this.castShadow = this.owner.castShadow && castsShadow(setting.drawing);
    this.receiveShadow = this.owner.receiveShadow && Boolean(setting.drawing.material.shader?.isLit);
    this.paint(setting);
  }
}
