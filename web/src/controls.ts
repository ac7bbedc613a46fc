// What a game changes while effects play. The other side is in wasm/instance.c.

import { call } from './engine.js';
import { MoteError } from './error.js';
import { flattenNumbers } from './flatten.js';
import type { Transform, Vector } from './types.js';

/** How one instance shows, and how much it may cost. */
export interface Controls {
  /** Multiplies the colour of all that it draws, from 0 to 1; `[1, 1, 1]`. */
  readonly tint: Vector;
  /** Multiplies the opacity of all that it draws, from 0 to 1; 1. */
  readonly opacity: number;
  /** It plays, and is not drawn; false. */
  readonly hidden: boolean;
  /** Multiplies the world's quality, from 0 to 1; 1. */
  readonly quality: number;
  /** The distance from the world's camera at which its quality starts to fall; 0. */
  readonly thinFrom: number;
  /** The distance at which its quality reaches nothing; 0, which is never. */
  readonly thinTo: number;
  /** Once frames have left it out for this many seconds, it pauses until one shows it; 0, which is never. */
  readonly sleepAfter: number;
  /** When the budget is short, its births take their room from instances of a lower priority. A whole number; 0. */
  readonly priority: number;
  /** A bit for each group that it is in: see `World.setPausedGroups`; 1. */
  readonly groups: number;
}

/** `'end'` is of an instance that was not killed. The others are of particles. */
export type EventType = 'birth' | 'death' | 'collision' | 'end';

/** For one emitter of one instance. */
export interface EmitterControls {
  /** It makes no births but those of `emit`, and its particles live out their lives; false. */
  readonly off?: boolean;
  /** What `World.events` should tell of, beyond what the play options ask of every emitter; nothing. */
  readonly events?: readonly Exclude<EventType, 'end'>[];
}

/**
 * The transform of a column-major matrix, such as three.js's `matrixWorld.elements`. It may mirror. Scales that differ
 * give the largest, and a scale of 0 gives the least there is, 1e-6.
 */
export function transformFromMatrix(matrix: ArrayLike<number>): Required<Transform> {
  const numbers = Float64Array.from(flattenNumbers('a matrix', Array.from(matrix), 16));
  return call('transform_from_matrix', new Uint8Array(numbers.buffer)) as Required<Transform>;
}

/** The shortest turn that points an effect's up along a surface's normal, which may have any length. */
export function turnUpTo(normal: Vector): Required<Transform>['rotation'] {
  return call('turn_up_to', ...flattenNumbers('a normal', normal)) as Required<Transform>['rotation'];
}

let defaults: Controls | undefined;
let flags: Record<string, number> | undefined;

/** Those of `present`, which are by default a new instance's, with the changes made. @internal */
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
