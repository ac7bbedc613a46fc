import {
  BufferGeometry,
  Group,
  Mesh,
  Sphere,
  type Camera,
  type Material,
  type Object3D,
  type Scene,
  type Texture,
} from 'three';
import type { Drawing } from '../material.js';
import type { Appearance, BatchMesh } from './batch-mesh.js';
import { isSoft } from './state.js';

/** What `prepare` needs of either of three's renderers. */
export interface Compiler {
  initTexture(texture: Texture): void;
  compileAsync(objects: Object3D, camera: Camera, scene: Scene): Promise<unknown>;
}

/** All that differs between three's two renderers, for one `WorldView`. @internal */
export interface Painter {
  /** Makes added light show on a transparent canvas. */
  readonly lastPass: LastPass;
  /** It has met the other renderer, and draws no more. */
  readonly isRefused: boolean;
  makeMesh(): BatchMesh;
  dispose(): void;
}

/** @internal */
export type PainterClass = new (owner: Appearance) => Painter;

/** Editing an effect makes a new shader with each change, so only this many materials are kept. @internal */
export const MOST_MATERIALS = 256;

/** What a drawing's material depends on. All else is a uniform. @internal */
export function keyOf(drawing: Drawing): string {
  const { kind, variant, material } = drawing;
  return [kind, material.shader?.id, variant, material.blend, material.depthTest, isSoft(drawing)].join();
}

/** A triangle over the picture, after all else. It is a `Group` because a group's order outranks any object's. @internal */
export class LastPass extends Group {
  readonly #mesh: Mesh<BufferGeometry, Material>;

  /** `prepare` gets the renderer just before the draw, and tells whether it is needed. */
  constructor(owner: Object3D, material: Material, prepare: (renderer: never) => boolean) {
    super();
    const mesh = (this.#mesh = new Mesh(new BufferGeometry(), material));
    material.setValues({ name: 'mote last pass', transparent: true, depthTest: false, depthWrite: false });
    material.allowOverride = false;
    mesh.geometry.boundingSphere = new Sphere();
    this.layers = mesh.layers = owner.layers;
    this.renderOrder = Infinity;
    mesh.frustumCulled = mesh.matrixWorldAutoUpdate = false;
    // With no vertices to end it, an endless range is not drawn at all.
    mesh.onBeforeRender = (renderer) => mesh.geometry.setDrawRange(0, prepare(renderer as never) ? 3 : Infinity);
    this.add(mesh);
  }

  override dispose(): void {
    this.#mesh.geometry.dispose();
    this.#mesh.material.dispose();
  }
}
