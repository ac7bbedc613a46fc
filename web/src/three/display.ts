import { LOD, Object3D, type Camera, type Texture } from 'three';
import type { World } from '../world.js';
import { BatchMesh } from './batch-mesh.js';
import { describeCamera, isParallel } from './camera.js';
import { Materials } from './materials.js';
import { Textures } from './textures.js';

type Owner = Object3D & { readonly world: World; readonly sceneDepth: Texture | null };

class View extends Object3D {
  declare children: BatchMesh[];
}

/** Enough for a main view and the six of a cube camera. */
const MOST_CAMERAS = 8;

/**
 * Turns a world's frames into meshes. It is a `LOD` because that is the one kind of object which the renderer tells of
 * its camera before it collects what to draw.
 * @internal
 */
export class Display extends LOD {
  readonly #owner: Owner;
  readonly #onCamera: (camera: Camera) => void;
  readonly #materials = new Materials();
  readonly #textures = new Textures();
  /**
   * Each camera has meshes of its own, because a mirror renders after the main camera's meshes are collected and before
   * they are drawn. The camera used longest ago comes first.
   */
  readonly #views = new Map<Camera, View>();

  constructor(owner: Owner, onCamera: (camera: Camera) => void) {
    super();
    this.#owner = owner;
    this.#onCamera = onCamera;
    this.layers = owner.layers;
  }

  override update(camera: Camera): void {
    const { world, sceneDepth, renderOrder } = this.#owner;
    if (world.disposed) return;
    this.#onCamera(camera);
    const { origin } = world;
    const view = this.#show(camera);
    const described = describeCamera(camera);
    const batches = described ? world.draw(described).batches : [];

    while (view.children.length < batches.length) view.add(new BatchMesh(this.#owner));
    this.#textures.beginFrame();
    for (const [index, mesh] of view.children.entries()) {
      const batch = batches[index];
      mesh.visible = batch !== undefined;
      if (!batch) continue;
      mesh.renderOrder = renderOrder;
      mesh.material = this.#materials.get(batch, isParallel(camera));
      mesh.show(batch, { texture: this.#textures.get(batch), sceneDepth, origin });
    }
  }

  /** Keeps a ray from the meshes below, which have no positions to try. */
  override raycast(): false {
    return false;
  }

  override dispose(): void {
    for (const view of this.#views.values()) for (const mesh of view.children) mesh.dispose();
    this.#views.clear();
    this.clear();
    this.#materials.dispose();
    this.#textures.dispose();
  }

  #show(camera: Camera): View {
    const [oldest = camera] = this.#views.keys();
    const donor = this.#views.size < MOST_CAMERAS || this.#views.has(camera) ? camera : oldest;
    const view = this.#views.get(donor) ?? new View();
    this.#views.delete(donor);
    this.#views.set(camera, view);
    if (!view.parent) this.add(view);
    for (const child of this.children) child.visible = child === view;
    return view;
  }
}
