import type { Effect } from './effect.js';
import { call, Handle } from './engine.js';
import { MoteError } from './error.js';
import { bytesOf, flattenCamera, flattenNames, flattenValue } from './flatten.js';
import type { Simulate } from './gpu/connection.js';
import { Instance } from './instance.js';
import type { Camera, Vector } from './types.js';
import type { World } from './world.js';

export interface PlayerOptions {
  /** Default: 0, as for the `mote` command. */
  readonly seed?: number;
  /** Steps a second. Default: 60. */
  readonly fps?: number;
  /** The most memory for the snapshots that make going back quick. Default: 64 MiB. */
  readonly historyBytes?: number;
  /** Default: `'cpu'`. On the GPU there are no snapshots, so going back plays from the start. */
  readonly simulate?: Simulate;
}

/**
 * When a change takes effect. With `'now'` it acts from the present moment, as in a game. With `'start'` it acts as if it
 * had always been so, and the next `seek` may have to play the effect again.
 */
export type Since = 'now' | 'start';

interface Cue {
  /** Negative for a value that holds before any birth. */
  readonly time: number;
  readonly name: string;
  readonly value: readonly number[];
}

/**
 * Shows an effect at any moment, as an editor's timeline does.
 *
 *     const player = new Player(world, effect);
 *     player.setCamera(effect.preview().camera);
 *     player.seek(1.5);
 *     const frame = world.draw();
 *
 * It moves the instance along the preview's path, and gives the same particles as the `mote` command. It takes fixed
 * steps, so a moment looks the same however it was reached. Needs `mote-tools.wasm`: see `init`.
 */
export class Player {
  /** Steps a second. A time that is a whole number of steps is the cheapest to go on from. */
  readonly fps: number;
  readonly #world: World;
  readonly #effect: Effect;
  readonly #handle: Handle;
  readonly #borrowed: readonly [world: Handle, effect: Handle];
  #cues: readonly Cue[] = [];

  /** Draw `world` to see it, but leave the stepping to the player. Dispose of the world and the effect last. */
  constructor(world: World, effect: Effect, options: PlayerOptions = {}) {
    const { seed = 0, fps = 60, historyBytes = 64 * 2 ** 20 } = options;
    this.fps = fps;
    this.#world = world;
    this.#effect = effect;
    this.#borrowed = [world.handle, effect.handle];
    this.#handle = new Handle(
      'player',
      world.call(
        'player_create',
        world.enlist(effect),
        seed,
        fps,
        historyBytes,
        world.connection.choose(options.simulate),
      ) as number,
    );
  }

  /** The moment that the world shows. It is `null` before the first `seek`, and after a change since `'start'`. */
  get time(): number | null {
    const time = call('player_time', this.#address) as number;
    return time < 0 ? null : time;
  }

  /** The instance that is playing now, to count or read its particles; `null` if there is none. */
  get instance(): Instance | null {
    const id = call('player_instance', this.#handle.address) as bigint;
    return id && !this.#borrowed[0].released ? new Instance(this.#world, id) : null;
  }

  /** The point of the preview's path at `time`. */
  get position(): Vector {
    return call('player_position', this.#address) as Vector;
  }

  /** Sets the camera that weather follows. Giving the same one again costs nothing. */
  setCamera(camera: Camera, since: Since = 'start'): void {
    call('player_set_camera', this.#address, Number(since === 'start'), ...flattenCamera(camera));
  }

  /** Sets these parameters, and gives the others their defaults. Giving the same values again costs nothing. */
  setParameters(values: Readonly<Record<string, number | Vector>>, since: Since = 'start'): void {
    const time = since === 'start' ? -1 : (this.time ?? -1);
    const cues = time < 0 ? [] : this.#cues.filter((cue) => cue.time <= time);
    const defaults = new Map(this.#effect.parameters.map(({ name, default: value }) => [name, value]));
    const held = new Map<string, readonly number[]>(defaults);
    for (const { name, value } of cues) held.set(name, value);
    for (const [name, given] of new Map([...defaults, ...Object.entries(values)])) {
      const value = flattenValue(name, given);
      if (value.some((component, axis) => component !== held.get(name)?.[axis])) cues.push({ time, name, value });
    }
    const names = flattenNames(cues.map(({ name }) => name));
    const numbers = Float64Array.from(cues.flatMap((cue) => [cue.time, ...cue.value]));
    call('player_set_cues', this.#address, cues.length, names, bytesOf(numbers));
    this.#cues = cues;
  }

  /**
   * Plays forward or back to `time`, and tells whether it got there. It gives up after `milliseconds` of work, so that
   * a page stays responsive: call it again to go on.
   */
  seek(time: number, milliseconds = Infinity): boolean {
    const deadline = performance.now() + milliseconds;
    do this.#world.call('player_step_toward', this.#address, time);
    while (this.time !== time && performance.now() < deadline);
    return this.time === time;
  }

  /** Removes its instance from the world, and frees its snapshots. */
  dispose(): void {
    if (!this.#handle.released) this.instance?.kill();
    this.#handle.release();
  }

  /** The player borrows the world and the effect, so it must not be called once they are gone. */
  get #address(): number {
    if (this.#borrowed.some((handle) => handle.released)) {
      throw new MoteError("this player's world or effect has been disposed of");
    }
    return this.#handle.address;
  }
}
