import { answerSweep, type Collider } from './collider.js';
import type { Effect } from './effect.js';
import { call, Handle, withHost } from './engine.js';
import { MoteError, type Problem } from './error.js';
import { flattenCamera, flattenNumbers, flattenTransform, flattenValue } from './flatten.js';
import { wrapFrame, type Frame, type RawFrame } from './frame.js';
import { Instance } from './instance.js';
import { flattenLighting, type LightingOptions } from './lighting.js';
import type { Camera, Transform, Vector } from './types.js';

export interface WorldOptions {
  /** The most particles alive at once, trail points included; 16,777,216. */
  readonly budget?: number;
  /**
   * A crowd of one effect is drawn as one batch of quads, in which the particles that add light have an alpha of 0. Set
   * this if a renderer of your own cannot blend premultiplied colour: each draw then keeps its own kind and material.
   */
  readonly separateBlends?: boolean;
  /** Hears warnings, such as that a prewarm was cut short. */
  readonly onWarning?: (warning: Problem) => void;
  /** Tries particles against your scene. An effect that collides with the `host` shape needs it. */
  readonly collide?: Collider;
}

/** All of these apply before any birth. */
export interface PlayOptions extends Transform {
  readonly parameters?: Readonly<Record<string, number | Vector>>;
  /** How fast it is moving as it starts, in units a second, for the first births to inherit; zero. */
  readonly velocity?: Vector;
  /** From 0 to 2^32 - 1. By default the world's count of plays, so that shots differ and a replay does not. */
  readonly seed?: number;
  /** Do not end before `stop` or `kill`, even with nothing left to show. */
  readonly persistent?: boolean;
  /** Lower layers are drawn first; 0. */
  readonly layer?: number;
  /** What `World.events` should tell of; nothing. */
  readonly events?: readonly ParticleEvent['type'][];
}

export interface ParticleEvent {
  readonly type: 'birth' | 'death' | 'collision';
  /** The `id` of its instance. */
  readonly instance: bigint;
  /** An index into `Effect.emitters`. */
  readonly emitter: number;
  /** The particle's birth number. */
  readonly id: number;
  /** The exact moment, on the instance's clock. */
  readonly time: number;
  /** Measured from the world's origin. */
  readonly position: Vector;
  /** At a collision, before the bounce. */
  readonly velocity: Vector;
  /** At a collision; else zero. */
  readonly normal: Vector;
}

export interface Stats {
  /** Playing now. */
  readonly instances: number;
  /** Alive now. */
  readonly particles: number;
  /** Since the world was made. */
  readonly born: number;
  /** Births that did not fit a capacity or the budget, since the world was made. */
  readonly dropped: number;
  /** Records in the latest frame. */
  readonly drawn: number;
  /** Instances that were out of view in the latest frame. */
  readonly culled: number;
  /** Held for instances and their particles. */
  readonly stateBytes: number;
  /** Held for frames. */
  readonly frameBytes: number;
}

/** A collider is running, so the engine is in the middle of a call. */
let colliding = false;

function checkIdle(): void {
  if (colliding) throw new MoteError('a collider cannot use a world or an instance');
}

/** Holds playing instances, steps them together, and turns them into frames. Times are in seconds. */
export class World {
  /** @internal */
  readonly options: WorldOptions;
  #handle: Handle;
  #origin: Vector = [0, 0, 0];
  #lighting: LightingOptions | undefined;
  #draws = 0;

  /** Needs `init` to have finished, as it has once any effect is loaded. */
  constructor(options: WorldOptions = {}) {
    this.options = options;
    this.#handle = this.#create();
  }

  /** Starts an instance, and plays its prewarm. */
  play(effect: Effect, options: PlayOptions = {}): Instance {
    this.checkCollider(effect);
    const { velocity = [0, 0, 0], seed, persistent = false, layer = 0, events = [] } = options;
    const parameters = Object.entries(options.parameters ?? {});
    const names = parameters.map(([name]) => `${name.replaceAll('\0', ' ')}\0`).join('');
    const values = Float32Array.from(parameters.flatMap(([name, value]) => flattenValue(name, value)));
    const id = this.call(
      'world_play',
      effect.handle.address,
      ...flattenTransform(options),
      ...flattenNumbers('velocity', velocity),
      ...[parameters.length, names, new Uint8Array(values.buffer)],
      ...[seed ?? 0, Number(seed !== undefined), Number(persistent), layer],
      ...(['birth', 'death', 'collision'] as const).map((type) => Number(events.includes(type))),
    );
    return new Instance(this, id as bigint);
  }

  /** Advances every instance, in equal parts of at most 1/30 s. A step of over a second is shortened to one. */
  step(dt: number): void {
    this.call('world_step', dt);
  }

  /** Makes the frame that `camera` sees, or else the world's own camera. Drawing changes no particle. */
  draw(camera?: Camera): Frame {
    const draw = ++this.#draws;
    const frame = camera ? this.call('world_draw_for', ...flattenCamera(camera)) : this.call('world_draw');
    return wrapFrame(frame as RawFrame, () => draw === this.#draws);
  }

  /** The camera that weather follows and frames are drawn for. */
  setCamera(camera: Camera): void {
    this.call('world_set_camera', ...flattenCamera(camera));
  }

  /** The point that particles and frames, which are 32-bit floats, are measured from. */
  get origin(): Vector {
    return [...this.#origin];
  }

  /** Keep the origin within a few thousand units of the camera. Moving it moves nothing in the scene. */
  setOrigin(origin: Vector): void {
    this.call('world_set_origin', ...flattenNumbers('origin', origin));
    this.#origin = [...origin];
    if (this.#lighting) this.setLighting(this.#lighting);
  }

  /** The light and fog of the frames that are drawn from now on. Point lights are at their places in the scene. */
  setLighting(lighting: LightingOptions): void {
    this.call('world_set_lighting', ...flattenLighting(lighting, this.#origin));
    this.#lighting = structuredClone(lighting);
  }

  /** Scales every rate and burst, from 0 to 1 (the default). */
  setQuality(quality: number): void {
    this.call('world_set_quality', quality);
  }

  stats(): Stats {
    return this.call('world_stats') as Stats;
  }

  /** What happened in the latest step, in instances that asked with the `events` option. */
  events(): ParticleEvent[] {
    return this.call('world_events') as ParticleEvent[];
  }

  /** The instances, particles, camera, origin and quality; not the effects. Needs `mote-tools.wasm`: see `init`. */
  snapshot(): Uint8Array {
    return this.call('world_snapshot') as Uint8Array;
  }

  /**
   * Puts the world back as it was, so that the same calls give the same bits again. The snapshot's effects must be
   * playing now, or be among `effects`. One that is damaged, or from other effects or another release, is refused.
   */
  restore(snapshot: Uint8Array, effects: readonly Effect[] = []): void {
    const addresses = new Uint8Array(Uint32Array.from(effects, (effect) => effect.handle.address).buffer);
    this.call('world_restore', snapshot, snapshot.length, addresses, effects.length);
    this.#origin = this.call('world_origin') as Vector;
    if (this.#lighting) this.setLighting(this.#lighting);
  }

  /**
   * Ends every instance and frees the world now, where the garbage collector would later. If it is used again, it is
   * as a new world with the same options.
   */
  dispose(): void {
    checkIdle();
    this.#handle.release();
    this.#origin = [0, 0, 0];
    this.#lighting = undefined;
    this.#draws++;
  }

  /** @internal */
  get disposed(): boolean {
    return this.#handle.released;
  }

  /** The engine's world, which is made again if it was disposed of. @internal */
  get handle(): Handle {
    if (this.disposed) this.#handle = this.#create();
    return this.#handle;
  }

  /** @internal */
  call(name: string, ...parameters: (number | bigint | string | Uint8Array)[]): unknown {
    checkIdle();
    const thrown: unknown[] = [];
    // An exception must not unwind the engine, so the call is finished first, with no more hits.
    const collide = (sweep: number[]): void => {
      colliding = true;
      try {
        if (this.options.collide && !thrown.length) answerSweep(this.options.collide, this.#origin, sweep);
      } catch (error) {
        thrown.push(error);
      }
      colliding = false;
    };
    const host = { warn: this.options.onWarning, collide };
    const result = withHost(host, () => call(name, this.handle.address, ...parameters));
    if (thrown.length) throw thrown[0];
    return result;
  }

  /** @internal */
  checkCollider(effect: Effect): void {
    if (this.options.collide || !call('effect_hits_host', effect.handle.address)) return;
    throw new MoteError(
      'this effect collides with the "host" shape, and its world has no collider: ' +
        'pass the collide option to new World or new Particles',
    );
  }

  #create(): Handle {
    const { budget = 0, separateBlends = false } = this.options;
    return new Handle('world', call('world_create', budget, Number(separateBlends)) as number);
  }
}
