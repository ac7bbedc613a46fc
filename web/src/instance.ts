import { flattenControls, flattenEvents, type Controls, type EmitterControls } from './controls.js';
import type { Handle } from './engine.js';
import { MoteError } from './error.js';
import { bytesOf, flattenNumbers, flattenTransform, flattenValue } from './flatten.js';
import type { Box, Transform, Vector } from './types.js';
import type { World } from './world.js';

/** What `Instance.read` can read. `position`, `velocity`, `size`, `color`, `rotation` and `tumble` have three components. */
export type Attribute =
  | 'age'
  | 'life'
  | 'position'
  | 'velocity'
  | 'size'
  | 'color'
  | 'opacity'
  | 'angle'
  | 'spin'
  | 'rotation'
  | 'tumble'
  | 'mass'
  | 'radius'
  | 'frame';

export interface InstanceInfo {
  /** Its clock in seconds, from the end of any prewarm. */
  readonly time: number;
  /** Particles that are alive now. */
  readonly particles: number;
  readonly seed: number;
  readonly born: number;
  /** Births that did not fit a capacity or the budget. */
  readonly dropped: number;
  readonly stopped: boolean;
  /** True if it was paused by itself, or with one of its groups. */
  readonly paused: boolean;
  /** See `Controls.sleepAfter`. */
  readonly asleep: boolean;
}

/** Where `Instance.emit` makes its births. What is left out is the instance's own. */
export interface EmitOptions extends Omit<Transform, 'scale'> {
  /** Added to the velocity of each new particle. */
  readonly velocity?: Vector;
}

/**
 * One playing of an effect. It ends by itself when no particle lives and none can be born, or with its world; from
 * then on its methods do nothing.
 */
export class Instance {
  readonly #world: World;
  /** The engine's world that it plays in. A `World` gets another when it is used after `dispose`. */
  readonly #home: Handle;
  /** Names it in its world's events, and stays the same through a snapshot. */
  readonly id: bigint;

  /** @internal */
  constructor(world: World, id: bigint) {
    this.#world = world;
    this.#home = world.handle;
    this.id = id;
  }

  get playing(): boolean {
    return Boolean(this.#call('instance_playing'));
  }

  /** Why it plays on the CPU, in a sentence; `null` if it is on the GPU, or has ended. */
  get whyOnCpu(): string | null {
    return this.#call('instance_why_on_cpu') as string | null;
  }

  /** `null` once it has ended. */
  info(): InstanceInfo | null {
    return this.#call('instance_describe') as InstanceInfo | null;
  }

  /** Measures a box that holds all that it draws now; `null` if it has no particles. */
  bounds(): Box | null {
    return this.#call('instance_bounds') as Box | null;
  }

  /** Sets a parameter, clamped to its range. A number given to a vector or colour stands for every component. */
  set(name: string, value: number | Vector): void {
    this.#call(
      typeof value === 'number' ? 'instance_set_number' : 'instance_set_vector',
      name,
      ...flattenValue(name, value),
    );
  }

  /** Reads a parameter back; `null` once it has ended. */
  get(name: string): number | Vector | null {
    return this.#call('instance_get', name) as number | Vector | null;
  }

  /** Where it was last played, moved or teleported to; `null` once it has ended. */
  transform(): Required<Transform> | null {
    return this.#call('instance_transform') as Required<Transform> | null;
  }

  /** `null` once it has ended. */
  controls(): Controls | null {
    return this.playing ? (this.#call('instance_controls') as Controls) : null;
  }

  /** Changes the controls that are given, and leaves the others. */
  setControls(changes: Partial<Controls>): void {
    const present = this.controls();
    if (present) this.#call('instance_set_controls', ...flattenControls(changes, present));
  }

  /** Changes the settings that are given for one emitter, and leaves the others. */
  setEmitter(emitter: string, { off, events }: EmitterControls): void {
    this.#call('instance_set_emitter', emitter, Number(off ?? -1), events ? flattenEvents(events) : -1);
  }

  /** Sets where it will be at the end of the next step. It travels there, leaving births along the way. */
  move(transform: Transform): void {
    this.#call('instance_place', 0, ...flattenTransform(transform));
  }

  /** Puts it there now, with no births along the way. */
  teleport(transform: Transform): void {
    this.#call('instance_place', 1, ...flattenTransform(transform));
  }

  /** A paused instance is still drawn. */
  setPaused(paused: boolean): void {
    this.#call('instance_set_paused', Number(paused));
  }

  /** Multiplies each step for this instance. */
  setTimeScale(scale: number): void {
    this.#call('instance_set_time_scale', scale);
  }

  /** Brings its clock to `time`, in steps of 1/60 s, where it stands. To go back, it plays again from the start. */
  seek(time: number): void {
    this.#call('instance_seek', time);
  }

  /**
   * Ends its emission, and lets its particles and their children finish. Particles with no `life` would last for ever,
   * so they make no more children, and are removed when the last of the others has died.
   */
  stop(): void {
    this.#call('instance_stop');
  }

  /** Ends its emission, and nothing else: particles with no `life` stay, and their children go on being born. */
  stopEmitting(): void {
    this.#call('instance_stop_emitting');
  }

  /** As `stop`, but it also fades evenly to nothing over `seconds` of its own clock, and then ends. */
  fadeOut(seconds: number): void {
    this.#call('instance_fade_out', seconds);
  }

  /** Starts its emission again, and undoes a stop or a fade. Its clock and its particles go on. */
  restart(): void {
    this.#call('instance_restart');
  }

  /** Removes it at once. */
  kill(): void {
    this.#call('instance_kill');
  }

  /** How many particles of an emitter are alive. */
  count(emitter: string): number {
    return (this.#call('instance_count', emitter) as number | null) ?? 0;
  }

  /**
   * Copies one attribute of an emitter's particles, in order of birth. A vector or colour takes three numbers in a row.
   * Positions are measured from the world's origin. `id` counts the emitter's births from 0.
   *
   * For an instance on the GPU, it asks for a new copy and returns the latest that has arrived, which at first is empty.
   * `World.wait` gives exact values.
   */
  read(emitter: string, attribute: Attribute): Float32Array;
  read(emitter: string, attribute: 'id'): Uint32Array;
  read(emitter: string, attribute: Attribute | 'id'): Float32Array | Uint32Array {
    const bytes = this.#home.released ? new Uint8Array() : this.#call('instance_read', emitter, attribute);
    if (!bytes) throw new MoteError(`a particle has no attribute "${attribute}"`);
    const { buffer } = bytes as Uint8Array;
    return attribute === 'id' ? new Uint32Array(buffer) : new Float32Array(buffer);
  }

  /**
   * Makes `count` births now, which run the emitter's `init`. For a hit on a surface, give its `position` in the scene,
   * and `turnUpTo(normal)` as the `rotation`. An emitter in local space refuses a rotation.
   */
  emit(emitter: string, count: number, { position, velocity, rotation }: EmitOptions = {}): void {
    const given = (name: string, numbers: readonly number[] | undefined, length: number): readonly number[] => {
      if (!numbers) return Array<number>(length).fill(NaN);
      if (flattenNumbers(name, numbers, length).every(Number.isFinite)) return numbers;
      throw new MoteError(`${name} must be finite`);
    };
    const { origin } = this.#world;
    const shared = Float32Array.of(
      ...given('position', position, 3).map((value, axis) => value - (origin[axis] as number)),
      ...given('velocity', velocity, 3),
      ...given('rotation', rotation, 4),
    );
    this.#call('instance_emit', emitter, count, bytesOf(shared));
  }

  #call(name: string, ...parameters: (number | string | Uint8Array)[]): unknown {
    return this.#home.released ? null : this.#world.call(name, this.id, ...parameters);
  }
}
