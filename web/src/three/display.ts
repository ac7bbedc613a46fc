import { LOD, Matrix4, Object3D, type Camera, type Light, type Material, type Scene } from 'three';
import type { Effect } from '../effect.js';
import { flattenNames } from '../flatten.js';
import type { Frame } from '../frame.js';
import type { Camera as MoteCamera } from '../types.js';
import type { World } from '../world.js';
import type { Appearance, BatchMesh } from './batch-mesh.js';
import { listSights } from './camera.js';
import { readEnvironment } from './environment.js';
import { Extent } from './extent.js';
import { Lamps } from './lamps.js';
import { MOST_MATERIALS, type Compiler, type Painter, type PainterClass } from './painter.js';
import { findLights, measureLight, rootOf, type SceneLight } from './scene-light.js';
import { Substitutes } from './substitutes.js';
import { Textures } from './textures.js';

interface Owner extends Appearance {
  readonly worldToScene: Matrix4;
  readonly maxLights: number;
  readonly materials: Readonly<Record<string, Material>>;
  onCamera?(camera: Camera): void;
  onMeasure?(): void;
}

/** What one camera sees. */
class View extends Object3D {
  readonly meshes: BatchMesh[] = [];
  readonly substitutes = new Substitutes();

  override dispose(): void {
    for (const each of [...this.meshes, this.substitutes]) each.dispose();
  }
}

/** Enough for a main view and the six of a cube camera. */
const MOST_CAMERAS = 8;

/** A lit shader has a variant for many point lights, one for few, and one for none. */
const LIT_VARIANTS = [0, 1, 2];

const NO_FRAME = {
  lighting: {
    ambient: [0, 0, 0],
    sun: { direction: [0, 1, 0], color: [0, 0, 0] },
    points: [],
    fog: { color: [0, 0, 0], near: 0, far: 0, density: 0 },
  },
  surroundings: new Float32Array(),
} as const;

/** The meshes that show each world's latest frame, whose records the renderer may not have uploaded yet. */
const readers = new WeakMap<World, BatchMesh[]>();

function setDrawOptions(world: World, apart: readonly string[], keepsMeshes: boolean): void {
  world.call('world_set_draw_options', flattenNames(apart), apart.length, Number(keepsMeshes));
}

/**
 * Turns a world's frames into meshes. It is a `LOD` because that is the one kind of object which the renderer tells of
 * its camera before it collects what to draw.
 * @internal
 */
export class Display extends LOD {
  readonly #owner: Owner;
  readonly #painter: Painter;
  readonly #textures = new Textures();
  readonly #lamps = new Lamps();
  /**
   * Each camera has meshes of its own, because a mirror renders after the main camera's meshes are collected and before
   * they are drawn. The camera used longest ago comes first.
   */
  readonly #views = new Map<Camera, View>();
  /** What was compiled ahead. WebGPURenderer keeps a shader only while some object has it. */
  readonly #samples: BatchMesh[] = [];
  /** The scene's light, as it was last lent to the world. */
  #light: SceneLight | undefined;
  /** A frame has had a lit batch. Until then the scene's light is not measured. */
  #isLit = false;

  constructor(owner: Owner, painter: PainterClass) {
    super();
    this.#owner = owner;
    this.#painter = new painter(owner);
    this.layers = owner.layers;
    this.add(new Extent(owner), this.#lamps, this.#painter.lastPass);
  }

  override update(camera: Camera): void {
    const { world, worldToScene, maxLights, materials } = this.#owner;
    const { lastPass, isRefused } = this.#painter;
    for (const child of this.children) child.visible = child === this.#lamps;
    if (!world || world.disposed || isRefused) {
      this.#lamps.show(undefined, maxLights, worldToScene, this.layers);
      return;
    }
    this.#owner.onCamera?.(camera);
    const toWorld = worldToScene.clone().invert();
    const toScene = new Matrix4().makeTranslation(...world.origin).premultiply(worldToScene);
    const view = this.#viewFor(camera);

    const lights = findLights(this.#owner, camera);
    setDrawOptions(world, Object.keys(materials), this.#owner.castShadow && lights.some((light) => light.castShadow));

    this.#textures.beginFrame();
    let used = 0;
    for (const [index, sight] of listSights(camera, toWorld).entries()) {
      const frame = this.#draw(world, sight.view, lights, camera, toWorld);
      if (index === 0) this.#lamps.show(frame, maxLights, toScene, this.layers);
      const setting = { frame, toScene, cameras: sight.cameras, sun: this.#light?.sun };
      const replaced = frame.batches.filter((batch) => Substitutes.replaces(batch, materials));
      if (index === 0) view.substitutes.show(replaced, frame.view, toScene, this.#owner);
      const meshes = frame.batches.flatMap((batch) => {
        if (Substitutes.replaces(batch, materials)) return [];
        const mesh = (view.meshes[used++] ??= this.#makeMesh());
        if (!mesh.parent) view.add(mesh);
        mesh.show(batch, { ...setting, drawing: batch, textures: this.#textures.get(batch) });
        return mesh;
      });
      readers.set(world, meshes);
      view.visible = true;
    }
    for (const [index, mesh] of view.meshes.entries()) mesh.visible = index < used;
    lastPass.visible = used > 0 && !(rootOf(this) as Partial<Scene>).background;
  }

  async prepare(effect: Effect, renderer: Compiler, scene: Scene, camera: Camera): Promise<void> {
    const samples = effect.drawings().flatMap((drawing) => {
      const textures = this.#textures.get(drawing);
      for (const texture of textures) renderer.initTexture(texture);
      const setting = { frame: NO_FRAME, textures, toScene: new Matrix4(), cameras: [camera], sun: undefined };
      const variants = drawing.material.shader?.isLit ? LIT_VARIANTS : [drawing.variant];
      return variants.map((variant) =>
        this.#painter.makeMesh().showSample({ ...setting, drawing: { ...drawing, variant } }),
      );
    });
    if (!samples.length) return;
    this.#samples.push(...samples);
    await renderer.compileAsync(new Object3D().add(...samples), camera, scene);
    if (effect.drawings().some(({ material }) => material.shader?.isLit)) await readEnvironment(scene, renderer);
    for (const old of this.#samples.splice(0, this.#samples.length - MOST_MATERIALS)) old.dispose();
  }

  /** Keeps a ray from the meshes below, which have no positions to try. */
  override raycast(): false {
    return false;
  }

  override dispose(): void {
    for (const view of this.#views.values()) view.dispose();
    for (const mesh of this.#samples.splice(0)) mesh.dispose();
    this.remove(...this.#views.values());
    this.#views.clear();
    this.#lamps.clear();
    this.#painter.dispose();
    this.#textures.dispose();
  }

  /** Only a mesh that is drawn is told of the renderer. */
  #makeMesh(): BatchMesh {
    const mesh = this.#painter.makeMesh();
    mesh.onAfterRender = (renderer) => {
      if (this.#light) void readEnvironment(rootOf(this), renderer);
    };
    return mesh;
  }

  #draw(world: World, view: MoteCamera, lights: Light[], camera: Camera, toWorld: Matrix4): Frame {
    for (const mesh of readers.get(world) ?? []) mesh.keepRecords();
    readers.delete(world);
    if (this.#isLit) {
      const light = measureLight(this.#owner, lights, this.#lamps.children, camera, toWorld);
      if (light ?? this.#light) world.borrowLighting(light?.lighting);
      this.#light = light;
    }
    const frame = world.draw(view);
    if (this.#isLit || !frame.batches.some(({ material }) => material.shader?.isLit)) return frame;
    this.#isLit = true;
    return this.#draw(world, view, lights, camera, toWorld);
  }

  #viewFor(camera: Camera): View {
    const [oldest = camera] = this.#views.keys();
    const donor = this.#views.size < MOST_CAMERAS || this.#views.has(camera) ? camera : oldest;
    const view = this.#views.get(donor) ?? new View();
    this.#views.delete(donor);
    this.#views.set(camera, view);
    // A renderer that does not sort draws children in order, and the pass over the canvas must come last.
    if (!view.parent) this.add(view.add(view.substitutes), this.#painter.lastPass);
    return view;
  }
}
