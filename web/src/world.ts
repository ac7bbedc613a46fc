import { checkBodyId, flattenBody, type Body } from './body.js';
import { answerSweep, type Collider } from './collider.js';
import { flattenControls, flattenEvents, type Controls, type EmitterControls, type EventType } from './controls.js';
import type { Effect } from './effect.js';
import { call, Handle, withHost } from './engine.js';
import { MoteError, type Problem } from './error.js';
import { flattenCamera, flattenNumbers, flattenTransform, flattenValue } from './flatten.js';
import { wrapFrame, type Frame, type RawFrame } from './frame.js';
import type { BackEnd } from './gpu/back-end.js';
import { Connection, type GpuStats, type Simulate } from './gpu/connection.js';
import type { Gpu } from './gpu/device.js';
import { notePlayer } from './hot.js';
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
  /** Tries particles against your physics engine, for `host` colliders and `shelter`. `setBody` is much quicker. */
  readonly collide?: Collider;
  /** What instances that ask to `simulate` on the GPU play on. Needs `mote-gpu.wasm`: see `init`. */
  readonly gpu?: Gpu;
}

/** All of these apply before any birth. */
export interface PlayOptions extends Transform, Partial<Controls> {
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
  readonly events?: readonly EventType[];
  /** For any of its emitters, by name. */
  readonly emitters?: Readonly<Record<string, EmitterControls>>;
  /** `'cpu'`. The others need the world's `gpu` option. */
  readonly simulate?: Simulate;
}

export interface ParticleEvent {
  readonly type: EventType;
  /** The `id` of its instance. */
  readonly instance: bigint;
  /** An index into `Effect.emitters`; -1 at an instance's end. */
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
  /** As `Instance.read` gives it. */
  readonly color: Vector;
  /** The particle's width. */
  readonly size: number;
}

/** One emitter of an effect, summed over the instances that play it. */
export interface EmitterCost {
  /** `undefined` if nothing has kept it from the garbage collector. */
  readonly effect: Effect | undefined;
  readonly emitter: string;
  readonly instances: number;
  readonly particles: number;
  /** How much of the world's budget they take, trail points included. */
  readonly budget: number;
  readonly bytes: number;
  /** The arithmetic that steps and draws them once: a guide to time, which no clock disturbs. */
  readonly operations: number;
}

type RawCost = Omit<EmitterCost, 'effect'> & { readonly effect: number };

export interface Stats {
  /** Playing now. */
  readonly instances: number;
  /** Alive now. */
  readonly particles: number;
  /** Since the world was made. */
  readonly born: number;
  /** Births that did not fit a capacity or the budget, since the world was made. */
  readonly dropped: number;
  /** Particles that were removed to make room in the budget for another instance's, since the world was made. */
  readonly displaced: number;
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
  /** @internal */
  readonly connection: Connection;
  #handle: Handle;
  #origin: Vector = [0, 0, 0];
  #lighting: LightingOptions | undefined;
  #draws = 0;
  /** By the engine's address, which an effect leaves behind if it is disposed of while it plays. */
  readonly #effects = new Map<number, WeakRef<Effect>>();

  /** Needs `init` to have finished, as it has once any effect is loaded. */
  constructor(options: WorldOptions = {}) {
    this.options = options;
    this.connection = new Connection(options.gpu, this.call.bind(this));
    this.#handle = this.#create();
  }

  /** Starts an instance, and plays its prewarm. */
  play(effect: Effect, options: PlayOptions = {}): Instance {
    const { velocity = [0, 0, 0], seed, persistent = false, layer = 0, events = [] } = options;
    const parameters = Object.entries(options.parameters ?? {});
    const emitters = Object.entries(options.emitters ?? {});
    const names = [...parameters, ...emitters].map(([name]) => `${name.replaceAll('\0', ' ')}\0`).join('');
    const values = Float32Array.from([
      ...parameters.flatMap(([name, value]) => flattenValue(name, value)),
      ...emitters.flatMap(([, { off = false, events = [] }]) => [Number(off), flattenEvents(events)]),
    ]);
    const id = this.call(
      'world_play',
      this.enlist(effect),
      ...flattenTransform(options),
      ...flattenControls(options),
      ...flattenNumbers('velocity', velocity),
      ...[parameters.length, emitters.length, names, new Uint8Array(values.buffer)],
      ...[seed ?? 0, Number(seed !== undefined), Number(persistent), layer, flattenEvents(events)],
      this.connection.choose(options.simulate),
    );
    return new Instance(this, id as bigint);
  }

  /** Advances every instance, in equal parts of at most 1/30 s. A step of over a second is shortened to one. */
  step(dt: number): void {
    this.connection.backEnd?.buffers.letGo();
    this.call('world_step', dt);
  }

  /** Makes the frame that `camera` sees, or else the world's own camera. Drawing changes no particle. */
  draw(camera?: Camera): Frame {
    const draw = ++this.#draws;
    const { backEnd } = this.connection;
    backEnd?.beforeFrame();
    const frame = camera ? this.call('world_draw_for', ...flattenCamera(camera)) : this.call('world_draw');
    return wrapFrame(
      frame as RawFrame,
      () => draw === this.#draws,
      (buffer, offset) => (backEnd as BackEnd).hold(buffer, offset),
    );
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

  /**
   * Adds a part of your scene, or replaces the one with this id, which is any whole number that you choose from 0 to
   * 16,777,215. `null` removes it. `host` colliders hit bodies, `shelter` looks for them overhead, and particles can be
   * born on them. All is copied.
   */
  setBody(id: number, body: Body | null): void {
    const [name, ...parameters] = body ? flattenBody(body) : ['world_remove_body'];
    this.call(name, checkBodyId(id), ...parameters);
  }

  /** Changes only a body's transform, which costs the same at any size. It pushes the particles in its way. */
  moveBody(id: number, transform: Transform): void {
    this.call('world_move_body', checkBodyId(id), ...flattenTransform(transform));
  }

  /** The light and fog of the frames that are drawn from now on. Point lights are at their places in the scene. */
  setLighting(lighting: LightingOptions): void {
    this.call('world_set_lighting', ...flattenLighting(lighting, this.#origin));
    this.#lighting = structuredClone(lighting);
  }

  /** Lights the frames as a host's scene does, or by daylight, unless `setLighting` has been called. @internal */
  borrowLighting(lighting: LightingOptions = {}): void {
    if (!this.#lighting) this.call('world_set_lighting', ...flattenLighting(lighting, this.#origin));
  }

  /** Scales every rate and burst, from 0 to 1 (the default). The next step also thins weather that is alive. */
  setQuality(quality: number): void {
    this.call('world_set_quality', quality);
  }

  /** Pauses the instances that are in any of these groups, now or later, and lets the others go on. A bit for each. */
  setPausedGroups(groups: number): void {
    this.call('world_set_paused_groups', groups);
  }

  /** Those that are playing, in the order of play. Tell them apart by `id`. */
  instances(): Instance[] {
    return (this.call('world_instances') as bigint[]).map((id) => new Instance(this, id));
  }

  /** Kills every instance. The world keeps its camera and its other settings. */
  clear(): void {
    this.call('world_clear');
  }

  /**
   * Has every instance of `effect` play `edited` from now on. Each keeps its id, place, clock, controls and parameters,
   * and what particles it can. Needs `mote-tools.wasm`: see `init`.
   */
  reload(effect: Effect, edited: Effect): void {
    const playing = new Set((this.call('world_costs') as RawCost[]).map((cost) => cost.effect));
    for (const address of this.#effects.keys()) {
      if (!playing.has(address)) this.#effects.delete(address);
    }
    const addresses = [...playing].filter((address) => this.#effects.get(address)?.deref() === effect);
    for (const address of addresses) this.call('world_reload', address, this.enlist(edited));
  }

  /** What each playing emitter costs now. */
  costs(): EmitterCost[] {
    const costs = this.call('world_costs') as RawCost[];
    return costs.map((cost) => ({ ...cost, effect: this.#effects.get(cost.effect)?.deref() }));
  }

  /** Compiles all the compute shaders that an effect can need, so that no frame waits. It rejects if it cannot play there. */
  async prepareGpu(effect: Effect): Promise<void> {
    this.connection.choose('gpu');
    this.call('world_prepare_gpu', effect.handle.address);
    await this.connection.backEnd?.finished();
    const failure = this.connection.backEnd?.watch.failure;
    if (failure) throw new MoteError(failure);
  }

  /**
   * What is known of particles on the GPU comes a frame or two late. This waits until counts, stats and `events` are
   * exact. `read` may call `Instance.read` and `Instance.bounds`: it is run twice, and its exact result is returned.
   * Do not step meanwhile.
   */
  wait(): Promise<void>;
  wait<Result>(read: () => Result): Promise<Result>;
  async wait(read?: () => unknown): Promise<unknown> {
    await this.connection.wait();
    if (read && this.connection.backEnd) {
      read();
      await this.connection.wait();
    }
    return read?.();
  }

  /** `null` until an instance has asked for the GPU and found one. */
  gpuStats(): GpuStats | null {
    return this.connection.backEnd ? (this.call('world_gpu_stats') as GpuStats) : null;
  }

  stats(): Stats {
    return this.call('world_stats') as Stats;
  }

  /** What happened in the latest step, in instances that asked with the `events` option. */
  events(): ParticleEvent[] {
    return this.call('world_events') as ParticleEvent[];
  }

  /** The instances, particles, bodies, camera, origin and quality; not the effects. Needs `mote-tools.wasm`: see `init`. */
  snapshot(): Uint8Array {
    return this.call('world_snapshot') as Uint8Array;
  }

  /**
   * Puts the world back as it was, so that the same calls give the same bits again. The snapshot's effects must be
   * playing now, or be among `effects`. One that is damaged, or from other effects or another release, is refused.
   */
  restore(snapshot: Uint8Array, effects: readonly Effect[] = []): void {
    const addresses = new Uint8Array(Uint32Array.from(effects, (effect) => this.enlist(effect)).buffer);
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
    this.connection.backEnd = undefined;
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
    let result: unknown;
    try {
      result = withHost(host, () => call(name, this.handle.address, ...parameters));
    } catch (error) {
      throw this.connection.explain(error);
    }
    if (thrown.length) throw thrown[0];
    return result;
  }

  /** Notes which effect has its address, and returns that. @internal */
  enlist(effect: Effect): number {
    const { address } = effect.handle;
    if (this.#effects.get(address)?.deref() === effect) return address;
    this.#effects.set(address, new WeakRef(effect));
    notePlayer(effect, this);
    return address;
  }

  #create(): Handle {
    const { budget = 0, separateBlends = false } = this.options;
    return new Handle(
      'world',
      call('world_create', budget, Number(separateBlends), Number(!!this.options.collide)) as number,
    );
  }
}
