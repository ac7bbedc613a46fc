// What a game changes while effects play. The other side is in wasm/instance.c.

import { call } from './engine.js';
import { MoteError } from './error.js';
import { bytesOf, flattenNumbers } from './flatten.js';
import type { Transform, Vector } from './types.js';

/** How one instance looks, and how much it may cost. */
export interface Controls {
  /** Multiplies the colour of all that it draws, from 0 to 1. Default: `[1, 1, 1]`. */
  readonly tint: Vector;
  /** Multiplies the opacity of all that it draws, from 0 to 1. Default: 1. */
  readonly opacity: number;
  /** A hidden instance plays on, but is not drawn. */
  readonly hidden: boolean;
  /** Scales its rates and bursts, from 0 to 1, on top of `World.setQuality`. Default: 1. */
  readonly quality: number;
  /** The distance from the world's camera at which its quality starts to fall. Default: 0. */
  readonly thinFrom: number;
  /** The distance at which its quality reaches 0. Default: 0, which means that distance changes nothing. */
  readonly thinTo: number;
  /** After this many seconds out of view, it pauses until it is in view again. Default: 0, which means never. */
  readonly sleepAfter: number;
  /** When the world's budget is full, its births replace particles of a lower priority. A whole number. Default: 0. */
  readonly priority: number;
  /** A mask with a bit for each group that it is in, for `World.setPausedGroups`. Default: 1. */
  readonly groups: number;
}

/** The first three happen to a particle. `'end'` is the end of an instance, unless it was killed. */
export type EventType = 'birth' | 'death' | 'collision' | 'end';

/** The settings of one emitter in one instance. */
export interface EmitterControls {
  /** An emitter that is off makes no particles but those of `Instance.emit`. The living ones live out their lives. */
  readonly off?: boolean;
  /** This emitter's events for `World.events` to report, beside those that the play options ask for. */
  readonly events?: readonly Exclude<EventType, 'end'>[];
}

/**
 * The transform of a column-major matrix, such as three.js's `matrixWorld.elements`. The matrix may mirror.
 * If it scales the axes differently, the largest scale is taken. A scale of 0 becomes 1e-6, the least there is.
 */
export function transformFromMatrix(matrix: ArrayLike<number>): Required<Transform> {
  const numbers = Float64Array.from(flattenNumbers('a matrix', Array.from(matrix), 16));
  return call('transform_from_matrix', bytesOf(numbers)) as Required<Transform>;
}

/** The shortest rotation that points an effect's +y along a surface's normal, which may have any length. */
export function turnUpTo(normal: Vector): Required<Transform>['rotation'] {
  return call('turn_up_to', ...flattenNumbers('a normal', normal)) as Required<Transform>['rotation'];
}

let defaults: Controls | undefined;
let flags: Record<string, number> | undefined;

/** The `present` controls, or else the defaults, with the changes made. @internal */
export function flattenControls(changes: Partial<Controls>, present?: Controls): number[] {
  const old = present ?? (defaults ??= call('instance_controls', 0, 0n) as Controls);
  const { tint = old.tint, opacity = old.opacity, hidden = old.hidden, quality = old.quality } = changes;
  const { thinFrom = old.thinFrom, thinTo = old.thinTo, sleepAfter = old.sleepAfter } = changes;
  const { priority = old.priority, groups = old.groups } = changes;
  if (priority !== (priority | 0)) throw new MoteError('a priority must be a whole number of at most 32 bits');
  const detail = [quality, thinFrom, thinTo, sleepAfter];
  return [...flattenNumbers('tint', tint), opacity, Number(hidden), ...detail, priority, groups];
}

/** @internal */
export function flattenEvents(types: readonly EventType[]): number {
  let all = 0;
  for (const type of types) {
    const known = (flags ??= call('event_flags') as Record<string, number>);
    if (!Object.hasOwn(known, type)) throw new MoteError(`there is no event "${type}"`);
    all |= known[type] as number;
  }
  return all;
}
