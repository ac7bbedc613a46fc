import { flattenControls, flattenEvents, type Controls, type EmitterControls, type EventType } from './controls.js';
import { bytesOf, flattenNames, flattenNumbers, flattenTransform, flattenValue } from './flatten.js';
import type { Simulate } from './gpu/connection.js';
import type { Transform, Vector } from './types.js';

/** How an instance starts. All of these apply before its first particle is born. */
export interface PlayOptions extends Transform, Partial<Controls> {
  /** Values for the effect's parameters, by name. */
  readonly parameters?: Readonly<Record<string, number | Vector>>;
  /** How fast it is moving as it starts, in units a second, so that its first particles can inherit that. */
  readonly velocity?: Vector;
  /**
   * Chooses its random numbers, from 0 to 2^32 - 1. By default it is the number of plays in this world so far, so two
   * plays differ, and a replay of the same calls does not.
   */
  readonly seed?: number;
  /** Keeps it playing until `stop` or `kill`, even with no particles. Use this for an instance that `emit` feeds. */
  readonly persistent?: boolean;
  /** Lower layers are drawn first. Default: 0. */
  readonly layer?: number;
  /** The events that `World.events` should report. Default: none. */
  readonly events?: readonly EventType[];
  /** Settings for single emitters, by name. */
  readonly emitters?: Readonly<Record<string, EmitterControls>>;
  /** Anything but `'cpu'`, the default, needs the world's `gpu` option. */
  readonly simulate?: Simulate;
}

/** The arguments of `world_play` in wasm/world.c, between the effect and `simulate`. @internal */
export function flattenPlay(options: PlayOptions): (number | string | Uint8Array)[] {
  const { velocity = [0, 0, 0], seed, persistent = false, layer = 0, events = [] } = options;
  const parameters = Object.entries(options.parameters ?? {});
  const emitters = Object.entries(options.emitters ?? {});
  const names = flattenNames([...parameters, ...emitters].map(([name]) => name));
  const values = Float32Array.from([
    ...parameters.flatMap(([name, value]) => flattenValue(name, value)),
    ...emitters.flatMap(([, { off = false, events = [] }]) => [Number(off), flattenEvents(events)]),
  ]);
  return [
    ...flattenTransform(options),
    ...flattenControls(options),
    ...flattenNumbers('velocity', velocity),
    ...[parameters.length, emitters.length, names, bytesOf(values)],
    ...[seed ?? 0, Number(seed !== undefined), Number(persistent), layer, flattenEvents(events)],
  ];
}
