import { LOD, Mesh, Object3D, type Camera, type Scene, type WebGLRenderer } from 'three';
import type { Effect } from '../effect.js';
import type { World } from '../world.js';
import { Backdrop } from './backdrop.js';
import { BatchMesh, type Appearance } from './batch-mesh.js';
import { isParallel, listSights } from './camera.js';
import { CanvasAlpha } from './canvas-alpha.js';
import { Materials } from './materials.js';
import { Textures } from './textures.js';

interface Owner extends Object3D, Appearance {
  readonly world: World | undefined;
  onCamera?(camera: Camera): void;
}

class View extends Object3D {
  declare children: BatchMesh[];
}

/** Enough for a main view and the six of a cube camera. */
const MOST_CAMERAS = 8;

/** A lit shader has one for many point lights, one for few, and one for none. */
const LIT_VARIANTS = 3;

/**
 * Turns a world's frames into meshes. It is a `LOD` because that is the one kind of object which the renderer tells of
 * its camera before it collects what to draw.
 * @internal
 */
export class Display extends LOD {
  readonly #owner: Owner;
  readonly #canvasAlpha: CanvasAlpha;
  readonly #materials = new Materials();
  readonly #textures = new Textures();
  readonly #backdrop = new Backdrop();
  /**
   * Each camera has meshes of its own, because a mirror renders after the main camera's meshes are collected and before
   * they are drawn. The camera used longest ago comes first.
   */
  readonly #views = new Map<Camera, View>();

  constructor(owner: Owner) {
    super();
    this.#owner = owner;
    this.layers = owner.layers;
    this.add((this.#canvasAlpha = new CanvasAlpha(owner)));
  }

  override update(camera: Camera): void {
    const { world, renderOrder } = this.#owner;
    for (const child of this.children) child.visible = false;
    if (!world || world.disposed) return;
    this.#owner.onCamera?.(camera);
    const { origin } = world;
    const view = this.#viewFor(camera);
    const sights = listSights(camera);

    this.#textures.beginFrame();
    let used = 0;
    for (const sight of sights) {
      const { cameras } = sight;
      const frame = world.draw(sight.view);
      const setting = { frame, backdrop: this.#backdrop, origin, cameras, lasts: sight === sights.at(-1) };
      for (const batch of frame.batches) {
        if (used === view.children.length) view.add(new BatchMesh(this.#owner));
        const mesh = view.children[used++] as BatchMesh;
        mesh.renderOrder = renderOrder;
        mesh.material = this.#materials.get(batch, batch.variant, cameras.some(isParallel));
        mesh.show(batch, { ...setting, textures: this.#textures.get(batch) });
      }
    }
    for (const [index, mesh] of view.children.entries()) mesh.visible = index < used;
    view.visible = this.#canvasAlpha.visible = used > 0;
  }

  async prepare(effect: Effect, renderer: WebGLRenderer, scene: Scene, camera: Camera): Promise<void> {
    const samples = new Object3D();
    for (const drawing of effect.drawings()) {
      for (const texture of this.#textures.get(drawing)) renderer.initTexture(texture);
      for (let variant = 0; variant < (drawing.material.shader?.isLit ? LIT_VARIANTS : 1); variant++) {
        samples.add(new Mesh(undefined, this.#materials.get(drawing, variant, isParallel(camera))));
      }
    }
    await renderer.compileAsync(samples, camera, scene);
  }

  /** Keeps a ray from the meshes below, which have no positions to try. */
  override raycast(): false {
    return false;
  }

  override dispose(): void {
    for (const view of this.#views.values()) for (const mesh of view.children) mesh.dispose();
    for (const view of this.#views.values()) this.remove(view);
    this.#views.clear();
    this.#canvasAlpha.dispose();
    this.#materials.dispose();
    this.#textures.dispose();
    this.#backdrop.dispose();
  }

  #viewFor(camera: Camera): View {
    const [oldest = camera] = this.#views.keys();
    const donor = this.#views.size < MOST_CAMERAS || this.#views.has(camera) ? camera : oldest;
    const view = this.#views.get(donor) ?? new View();
    this.#views.delete(donor);
    this.#views.set(camera, view);
    // A renderer that does not sort draws children in order, and the pass over the canvas must come last.
    if (!view.parent) this.add(view, this.#canvasAlpha);
    return view;
  }
}
