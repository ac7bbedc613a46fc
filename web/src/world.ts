import { checkBodyId, flattenBody, type Body } from './body.js';
import { checkIdle, withCollider, type Collider } from './collider.js';
import type { Effect } from './effect.js';
import { call, Handle, withHost } from './engine.js';
import { MoteError, type Problem } from './error.js';
import { bytesOf, flattenCamera, flattenNumbers, flattenTransform } from './flatten.js';
import { wrapFrame, type Frame, type RawFrame } from './frame.js';
import type { BackEnd } from './gpu/back-end.js';
import { Connection, type GpuStats } from './gpu/connection.js';
import type { Gpu } from './gpu/device.js';
import { noteWorld } from './hot.js';
import { Instance } from './instance.js';
import { flattenLighting, type LightingOptions } from './lighting.js';
import { flattenPlay, type PlayOptions } from './play.js';
import type { EmitterCost, ParticleEvent, RawCost, Stats } from './reports.js';
import type { Camera, Transform, Vector } from './types.js';

export interface WorldOptions {
  /** The most particles alive at once, trail points included. Default: 16,777,216. */
  readonly budget?: number;
  /**
   * Set this if a renderer of your own cannot blend premultiplied colour. Without it, many instances of one effect are
   * drawn as one batch of quads, in which the particles that add light have an alpha of 0.
   */
  readonly separateBlends?: boolean;
  /** Is called with each warning, such as that a prewarm was cut short. */
  readonly onWarning?: (warning: Problem) => void;
  /** Tests particles against your physics engine, for `host` colliders and `shelter`. `setBody` is much quicker. */
  readonly collide?: Collider;
  /** The GPU for instances that are played with `simulate: 'gpu'` or `'auto'`. Needs `mote-gpu.wasm`: see `init`. */
  readonly gpu?: Gpu;
}

/**
 * Holds playing instances, steps them together, and turns them into frames to draw. Times are in seconds.
 *
 *     const world = new World();
 *     world.play(effect, { position: [0, 1, 0] });
 *     world.step(1 / 60);
 *     const frame = world.draw({ position: [0, 2, 8], target: [0, 1, 0] });
 */
export class World {
  /** @internal */
  readonly options: WorldOptions;
  /** @internal */
  readonly connection: Connection;
  #handle: Handle;
  #origin: Vector = [0, 0, 0];
  #lighting: LightingOptions | undefined;
  #draws = 0;
  /** The effect at each of the engine's addresses. One that is disposed of while it plays may come to have several. */
  readonly #effects = new Map<number, WeakRef<Effect>>();

  /** Needs `init` to have finished, as it has once any effect is loaded. */
  constructor(options: WorldOptions = {}) {
    this.options = options;
    this.connection = new Connection(options.gpu, this.call.bind(this));
    this.#handle = this.#create();
  }

  /** Starts an instance of an effect. If the effect has a `prewarm`, those seconds are played now. */
  play(effect: Effect, options: PlayOptions = {}): Instance {
    const id = this.call(
      'world_play',
      this.enlist(effect),
      ...flattenPlay(options),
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

  /** Sets the camera that frames are drawn for. Weather, which is particles with `follow_camera`, stays round it. */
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

  /** Sets the light and fog for later frames. Give point lights their places in the scene, wherever the origin is. */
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

  /**
   * Pauses every instance whose `groups` control shares a bit with this mask, including those that start later. All
   * others go on, so 0 resumes them all.
   */
  setPausedGroups(groups: number): void {
    this.call('world_set_paused_groups', groups);
  }

  /** The instances that are playing, oldest first. Each call makes new objects, so compare them by `id`. */
  instances(): Instance[] {
    return (this.call('world_instances') as bigint[]).map((id) => new Instance(this, id));
  }

  /** Kills every instance. The world keeps its camera and its other settings. */
  clear(): void {
    this.call('world_clear');
  }

  /**
   * Has every instance of `effect` play `edited` from now on. Each keeps its id, place, clock, controls and parameters,
   * and its particles too, unless the edit needs a value that they did not store at birth. Needs `mote-tools.wasm`: see `init`.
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

  /** Compiles all the compute shaders that an effect can need, so that no frame waits. It rejects if the effect cannot play on the GPU. */
  async prepareGpu(effect: Effect): Promise<void> {
    this.connection.choose('gpu');
    this.call('world_prepare_gpu', effect.handle.address);
    await this.connection.backEnd?.finished();
    const failure = this.connection.backEnd?.watch.failure;
    if (failure) throw new MoteError(failure);
  }

  /**
   * Waits for the GPU, until counts, stats and `events` are exact. Otherwise they come a frame or two late. Do not step
   * while it waits.
   *
   *     const positions = await world.wait(() => instance.read('sparks', 'position'));
   *
   * `read` may call `Instance.read` and `Instance.bounds`. It is run once to ask for the copies, and again when they
   * have come. The second result is returned.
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

  /** It is `null` until an instance has asked for the GPU and found one. */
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

  /**
   * Saves the instances, particles, bodies, camera, origin and quality, but not the effects, for `restore`. Needs
   * `mote-tools.wasm`: see `init`.
   */
  snapshot(): Uint8Array {
    return this.call('world_snapshot') as Uint8Array;
  }

  /**
   * Puts the world back as it was, so that the same calls give the same bits again. The snapshot's effects must be
   * playing now, or be among `effects`. One that is damaged, or from other effects or another release, is refused.
   */
  restore(snapshot: Uint8Array, effects: readonly Effect[] = []): void {
    const addresses = bytesOf(Uint32Array.from(effects, (effect) => this.enlist(effect)));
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

  /** Calls a function of wasm/ whose first argument is the world. @internal */
  call(name: string, ...parameters: (number | bigint | string | Uint8Array)[]): unknown {
    checkIdle();
    return withCollider(this.options.collide, this.#origin, (collide) => {
      try {
        return withHost({ warn: this.options.onWarning, collide }, () =>
          call(name, this.handle.address, ...parameters),
        );
      } catch (error) {
        throw this.connection.explain(error);
      }
    });
  }

  /** Notes which effect has its address, and returns that. @internal */
  enlist(effect: Effect): number {
    const { address } = effect.handle;
    if (this.#effects.get(address)?.deref() === effect) return address;
    this.#effects.set(address, new WeakRef(effect));
    noteWorld(effect, this);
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
