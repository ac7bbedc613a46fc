import { Matrix4, Vector3, type Quaternion, type Camera, type Object3D, type Vector3Like } from 'three';
import { transformFromMatrix } from '../controls.js';
import type { Effect } from '../effect.js';
import { MoteError } from '../error.js';
import type { Instance } from '../instance.js';
import type { PlayOptions } from '../play.js';
import type { Transform, Vector } from '../types.js';
import { World, type WorldOptions } from '../world.js';
import { Bodies } from './bodies.js';
import { isArray, listSights } from './camera.js';
import { inScene, standUp, turnTo } from './turn.js';
import { WorldView } from './world-view.js';

/** The options of `World.play`, without the transform, which is the object's own. */
export interface StartOptions extends Omit<PlayOptions, keyof Transform | 'velocity'> {
  /** How fast it is moving as it starts, along the scene's axes, so that its first particles can inherit that. */
  readonly velocity?: Vector3Like | Vector;
}

/** The options of its instance and of its world, and the first values of `obstacles`, `surfaces` and `materials`. */
export type ParticlesOptions = StartOptions &
  WorldOptions &
  Partial<Pick<Particles, 'obstacles' | 'surfaces' | 'materials'>>;

/** Where `spawn` starts an effect, in the scene's coordinates. With neither a normal nor a quaternion, the effect stands upright. */
export interface SpawnOptions extends StartOptions {
  /** By default, where the object itself is. */
  readonly position?: Vector3Like | Vector;
  /** The way that the effect's +y points, such as out of a wall that was hit. */
  readonly normal?: Vector3Like | Vector;
  /** Its rotation, as an object's `quaternion`. A normal takes precedence. */
  readonly quaternion?: Quaternion;
  readonly scale?: number;
}

/** How far the camera may stray from the world's origin. A float is good to a ten-thousandth of a unit there. */
const ORIGIN_REACH = 2000;

const toVector = (given: Vector3Like | Vector): Vector3 =>
  'x' in given ? new Vector3().copy(given) : new Vector3().fromArray(given);

/**
 * An effect in a three.js scene, for `WebGLRenderer`. Add it to any parent, and call `step` once a frame.
 * The effect starts where the object is when it is first stepped or rendered, or when `instance` is first used.
 */
export class Particles extends WorldView {
  /** Its own world. Whatever else you play there is stepped and drawn too. */
  declare readonly world: World;
  /** The meshes under these objects are what `host` colliders hit and `shelter` looks for, as they are at each step. */
  obstacles: Object3D[];
  /** What the `body` zone puts births on. Its `id` is an index into these. They may be skinned. */
  surfaces: Object3D[];
  /** The way that things fall, in the scene's coordinates. If it is `null`, that is away from `up`. */
  down: Vector3 | null = null;

  #effect: Effect | null;
  #options: StartOptions;
  #instance: Instance | undefined;
  #bodies = new Bodies();
  #hasMetScene = false;
  readonly #worldOptions: WorldOptions;
  /** The first camera to render it since a step, which is the main one where there are mirrors. */
  #viewer: Camera | undefined;

  /** With no effect, it only shows what `spawn` starts. */
  constructor(effect: Effect | null = null, options: ParticlesOptions = {}) {
    const { obstacles = [], surfaces = [], materials = {}, ...rest } = options;
    const collide = rest.collide && inScene(rest.collide, () => this.worldToScene);
    super(new World({ ...rest, collide }));
    this.#effect = effect;
    this.#options = this.#worldOptions = rest;
    this.obstacles = [...obstacles];
    this.surfaces = [...surfaces];
    this.materials = { ...materials };
  }

  /** The instance that follows this object: set its parameters, seek it or stop it. */
  get instance(): Instance {
    if (!this.#effect) throw new MoteError('this object has no effect of its own: use the instance that spawn returns');
    return this.#instance ?? this.play(this.#effect, this.#options);
  }

  /** Starts `effect` now, in place of the instance, which is killed. Compiled shaders and textures are kept. */
  play(effect: Effect, options: StartOptions = {}): Instance {
    this.#meetScene();
    const instance = this.#start(effect, options, this.#place());
    this.#instance?.kill();
    this.#effect = effect;
    this.#options = options;
    return (this.#instance = instance);
  }

  /** Starts one more instance, which stays where it is put and ends by itself. All of them share their draw calls. */
  spawn(effect: Effect, options: SpawnOptions = {}): Instance {
    const { position, normal, quaternion, scale = 1 } = options;
    // Obstacles are looked at once in a step, and not for each of many spawns.
    if (this.#hasMetScene) this.#standUp();
    else this.#meetScene();
    const place = new Matrix4().extractRotation(this.worldToScene);
    if (normal) place.premultiply(turnTo(toVector(normal), 'a normal', new Vector3(0, 1, 0).transformDirection(place)));
    else if (quaternion) place.makeRotationFromQuaternion(quaternion).multiply(turnTo(this.up, 'up'));
    place.setPosition(position ? toVector(position) : this.getWorldPosition(new Vector3()));
    return this.#start(effect, options, { ...transformFromMatrix(place.premultiply(this.#toWorld()).elements), scale });
  }

  /**
   * Moves the instance to where this object is now, and advances by `dt` seconds, or by one if `dt` is longer.
   * Weather follows `camera`, which is by default the one that last rendered this object.
   */
  step(dt: number, camera = this.#viewer): void {
    this.#viewer = undefined;
    this.#meetScene();
    if (camera) this.#follow(camera);
    if (this.#effect) this.instance.move(this.#place());
    this.world.step(dt);
  }

  /** Puts the instance where this object is now, with no births along the way. */
  teleport(): void {
    this.#standUp();
    this.instance.teleport(this.#place());
  }

  /** @internal */
  override onCamera(camera: Camera): void {
    if (this.#effect && !this.#instance) this.step(0, camera);
    this.#viewer ??= camera;
  }

  /** @internal */
  override onMeasure(): void {
    if (this.#effect && !this.#instance) this.step(0);
  }

  /** A new object in the same place, which plays the same effect from its start. */
  override clone(recursive?: boolean): this {
    const Kind = this.constructor as typeof Particles;
    const clone = new Kind(this.#effect, this.#worldOptions);
    clone.#options = this.#options;
    return clone.copy(this, recursive) as this;
  }

  override copy(source: WorldView, recursive = true): this {
    if (source instanceof Particles) {
      this.obstacles = [...source.obstacles];
      this.surfaces = [...source.surfaces];
      this.down = source.down?.clone() ?? null;
    }
    return super.copy(source, recursive);
  }

  /**
   * Frees its world and all that it holds on the GPU, and shows nothing more. If it is stepped again, as React's
   * StrictMode does, it plays its effect from the start. The effect is yours to dispose of.
   */
  override dispose(): void {
    this.world.dispose();
    this.#instance = this.#viewer = undefined;
    this.#bodies = new Bodies();
    this.#hasMetScene = false;
    super.dispose();
  }

  #start(effect: Effect, options: StartOptions, place: Transform): Instance {
    const velocity = toVector(options.velocity ?? [0, 0, 0]).applyMatrix4(this.#toWorld().setPosition(0, 0, 0));
    return this.world.play(effect, { ...options, ...place, velocity: velocity.toArray() });
  }

  #toWorld(): Matrix4 {
    return this.worldToScene.clone().invert();
  }

  /** Turns the world within the scene, so that things fall toward `down`. */
  #standUp(): void {
    const pivot = () => (this.world.stats().instances ? this.getWorldPosition(new Vector3()) : undefined);
    standUp(this.worldToScene, this.down?.clone().negate() ?? this.up, pivot);
  }

  /** Tells the world of changes to `down`, the obstacles and the surfaces. */
  #meetScene(): void {
    this.#standUp();
    this.#bodies.update(this.world, this.obstacles, this.surfaces, this.#toWorld());
    this.#hasMetScene = true;
  }

  #follow(camera: Camera): void {
    // The renderer places WebXR's camera in its rig, which is not its parent, so an update would lose the rig.
    if (!isArray(camera)) camera.updateWorldMatrix(true, false);
    const view = listSights(camera, this.#toWorld())[0]?.view;
    if (!view) return;
    if (toVector(this.world.origin).distanceTo(toVector(view.position)) > ORIGIN_REACH)
      this.world.setOrigin(view.position);
    this.world.setCamera(view);
  }

  /** The object's transform within its world, turned so that the effect's +y lies along the object's `up`. */
  #place(): Transform {
    this.updateWorldMatrix(true, false);
    return transformFromMatrix(this.#toWorld().multiply(this.matrixWorld).multiply(turnTo(this.up, 'up')).elements);
  }
}
