import { Quaternion, Vector3, type Camera } from 'three';
import type { Effect } from '../effect.js';
import type { Instance } from '../instance.js';
import type { Transform } from '../types.js';
import { World, type PlayOptions, type WorldOptions } from '../world.js';
import { isArray, listSights } from './camera.js';
import { WorldView } from './world-view.js';

/** The object's own place stands for the transform. `velocity` is along the scene's axes. */
export type StartOptions = Omit<PlayOptions, keyof Transform>;
export type ParticlesOptions = StartOptions & WorldOptions;

/** How far the camera may stray from the world's origin. A float is good to a ten-thousandth of a unit there. */
const ORIGIN_REACH = 2000;

const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();
const origin = new Vector3();

/**
 * An effect in a three.js scene, for `WebGLRenderer`. Add it to any parent, and call `step` once a frame.
 * The effect starts where the object is when it is first stepped or rendered, or when `instance` is first used.
 */
export class Particles extends WorldView {
  /** Its own world. Whatever else you play there is stepped and drawn too, at its place in the scene. */
  declare readonly world: World;

  #effect: Effect;
  #options: StartOptions;
  #instance: Instance | undefined;
  /** The first camera to render it since a step, which is the main one where there are mirrors. */
  #viewer: Camera | undefined;

  constructor(effect: Effect, options: ParticlesOptions = {}) {
    super(new World(options));
    this.#effect = effect;
    this.#options = options;
  }

  /** The instance that follows this object: set its parameters, seek it or stop it. */
  get instance(): Instance {
    return this.#instance ?? this.play(this.#effect, this.#options);
  }

  /** Starts `effect` now, in place of the instance, which is killed. What is on the GPU is kept. */
  play(effect: Effect, options: StartOptions = {}): Instance {
    const instance = this.world.play(effect, { ...options, ...this.#place() });
    this.#instance?.kill();
    this.#effect = effect;
    this.#options = options;
    return (this.#instance = instance);
  }

  /**
   * Moves the instance to where this object is now, and advances by `dt` seconds, or by one if `dt` is longer.
   * Weather follows `camera`, which is by default the one that last rendered this object.
   */
  step(dt: number, camera = this.#viewer): void {
    this.#viewer = undefined;
    if (camera) this.#follow(camera);
    this.instance.move(this.#place());
    this.world.step(dt);
  }

  /** Puts the instance where this object is now, with no births along the way. */
  teleport(): void {
    this.instance.teleport(this.#place());
  }

  /** @internal */
  override onCamera(camera: Camera): void {
    if (!this.#instance) this.step(0, camera);
    this.#viewer ??= camera;
  }

  /** A new object in the same place, which plays the same effect from its start. */
  override clone(recursive?: boolean): this {
    return new (this.constructor as typeof Particles)(this.#effect, { ...this.#options, ...this.world.options }).copy(
      this,
      recursive,
    ) as this;
  }

  /**
   * Frees its world and all that it holds on the GPU, and shows nothing more. If it is stepped again, as React's
   * StrictMode does, it plays its effect from the start. The effect is yours to dispose of.
   */
  override dispose(): void {
    this.world.dispose();
    this.#instance = this.#viewer = undefined;
    super.dispose();
  }

  #follow(camera: Camera): void {
    // The renderer places WebXR's camera in its rig, which is not its parent, so an update would lose the rig.
    if (!isArray(camera)) camera.updateWorldMatrix(true, false);
    const view = listSights(camera, this.worldToScene.clone().invert())[0]?.view;
    if (!view) return;
    const distance = origin.fromArray(this.world.origin).distanceTo(position.fromArray(view.position));
    if (distance > ORIGIN_REACH) this.world.setOrigin(view.position);
    this.world.setCamera(view);
  }

  #place(): Transform {
    this.updateWorldMatrix(true, false);
    this.matrixWorld.decompose(position, rotation, scale);
    // An instance scales evenly, and to the engine a scale of 0 means the default.
    const size = Math.max(Math.abs(scale.x), scale.y, scale.z, 1e-12);
    return { position: position.toArray(), rotation: rotation.toArray(), scale: size };
  }
}
