import { LOD, Quaternion, Vector3, type Camera, type Texture } from 'three';
import type { Effect } from '../effect.js';
import type { Instance } from '../instance.js';
import type { Transform } from '../types.js';
import { World, type PlayOptions, type WorldOptions } from '../world.js';

/** The object's own place stands for the transform. */
export type StartOptions = Omit<PlayOptions, keyof Transform>;
export type ParticlesOptions = StartOptions & WorldOptions;

const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();

/**
 * An effect in a three.js scene. Add it to any parent, and call `step` once a frame.
 *
 * It extends `LOD` because that is the one kind of object which the renderer tells of each camera before it collects
 * what to draw. It has no levels.
 */
export class Particles extends LOD {
  /** Its own world. Whatever else you play there is stepped and drawn too, at its place in the scene. */
  readonly world: World;
  /** The scene's depth, for effects with `softness`. It must not be attached to the target that is being drawn to. */
  sceneDepth: Texture | null = null;
  #instance: Instance;

  constructor(effect: Effect, options: ParticlesOptions = {}) {
    super();
    this.world = new World(options);
    this.#instance = this.world.play(effect, options);
  }

  /** The instance that follows this object: set its parameters, seek it or stop it. */
  get instance(): Instance {
    return this.#instance;
  }

  /** Kills the instance, and starts `effect` in its place. What is on the GPU is kept. */
  play(effect: Effect, options: StartOptions = {}): Instance {
    const instance = this.world.play(effect, { ...options, ...this.#place() });
    this.#instance.kill();
    return (this.#instance = instance);
  }

  /** Moves the instance to where this object is now, and advances by `dt` seconds. Weather follows `camera`. */
  step(dt: number, camera?: Camera): void {
    void camera;
    this.#instance.move(this.#place());
    this.world.step(dt);
  }

  /** Puts the instance where this object is now, with no births along the way. */
  teleport(): void {
    this.#instance.teleport(this.#place());
  }

  /** Frees its world and all that it holds on the GPU. The effect is yours to dispose of. */
  override dispose(): void {
    this.world.dispose();
  }

  #place(): Transform {
    this.updateWorldMatrix(true, false);
    this.matrixWorld.decompose(position, rotation, scale);
    return { position: position.toArray(), rotation: rotation.toArray(), scale: scale.x };
  }
}
