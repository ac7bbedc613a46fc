import { Matrix4, Object3D, type Camera, type Material, type Plane, type Scene, type Texture } from 'three';
import type { Effect } from '../effect.js';
import type { World } from '../world.js';
import { Display } from './display.js';
import type { Compiler, PainterClass } from './painter.js';
import { WebGLPainter } from './webgl/painter.js';

/**
 * Draws a world that you step yourself, for `WebGLRenderer`. The particles are at their own places in the scene: this
 * object's place only sorts them among other transparent things.
 */
export class WorldView extends Object3D {
  /** @internal */
  static painter: PainterClass = WebGLPainter;

  /** You may replace it at any time. Shaders and textures are kept. */
  world: World | undefined;
  /**
   * For `WebGLRenderer`: the scene's depth, for effects with `softness`. Without it, the depth buffer is copied. It
   * covers the whole target that is being drawn to, at any resolution, and must not be attached to it.
   */
  sceneDepth: Texture | null = null;
  /** The picture behind, for effects that refract, on the same terms as `sceneDepth`. */
  sceneColor: Texture | null = null;
  /** As on a material: these need `WebGLRenderer` and its `localClippingEnabled`. Its own planes always apply. */
  clippingPlanes: Plane[] | null = null;
  /** As on a material: cut away only what all of `clippingPlanes` cut away. */
  clipIntersection = false;
  /**
   * For a picture that fills only part of the viewport's height, as behind black bars: the share that it fills. Points
   * with a `reference_height`, and refraction, are measured in the picture's height.
   */
  pictureShare = 1;

  /** The most point lights that `light` draws add to the scene. The brightest and nearest get them. */
  maxLights = 4;
  /**
   * Your own materials, by the name of an emitter or of one of its draws. Each gets the particles as plain three.js
   * meshes, and takes their colour and opacity if it has `vertexColors`. Points and lines keep the effect's material.
   */
  materials: Record<string, Material> = {};
  /** From the world's space to the scene's. It may turn and move, but not scale. */
  readonly worldToScene = new Matrix4();

  readonly #display = new Display(this, (this.constructor as typeof WorldView).painter);

  constructor(world?: World) {
    super();
    this.world = world;
    this.castShadow = this.receiveShadow = true;
    this.add(this.#display);
  }

  /** Compiles an effect's shaders, uploads its textures and measures the scene's environment, so that no frame waits. */
  prepare(effect: Effect, renderer: Compiler, scene: Scene, camera: Camera): Promise<void> {
    return this.#display.prepare(effect, renderer, scene, camera);
  }

  /** Is called with each camera just before the world is drawn for it. @internal */
  onCamera?(camera: Camera): void;

  /** Is called just before `Box3` measures its particles. @internal */
  onMeasure?(): void;

  /** Another view of the same world. */
  override clone(recursive?: boolean): this {
    return new (this.constructor as typeof WorldView)(this.world).copy(this, recursive) as this;
  }

  override copy(source: WorldView, recursive = true): this {
    super.copy(source, false);
    this.sceneDepth = source.sceneDepth;
    this.sceneColor = source.sceneColor;
    this.clippingPlanes = source.clippingPlanes && [...source.clippingPlanes];
    this.clipIntersection = source.clipIntersection;
    this.pictureShare = source.pictureShare;
    this.materials = { ...source.materials };
    this.maxLights = source.maxLights;
    this.worldToScene.copy(source.worldToScene);
    for (const child of source.children) if (recursive && child !== source.#display) this.add(child.clone());
    return this;
  }

  /** Frees all that it holds on the GPU, which is made again if it is drawn again. The world is yours to dispose of. */
  override dispose(): void {
    this.#display.dispose();
    this.dispatchEvent({ type: 'dispose' });
  }
}
