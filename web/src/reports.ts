// What a world reports: its events, its totals and what each emitter costs. wasm/world.c makes them.

import type { EventType } from './controls.js';
import type { Effect } from './effect.js';
import type { Vector } from './types.js';

export interface ParticleEvent {
  readonly type: EventType;
  /** The `id` of the instance that it happened in. */
  readonly instance: bigint;
  /** An index into `Effect.emitters`. It is -1 for an `'end'`. */
  readonly emitter: number;
  /** The particle's birth number, which counts its emitter's births from 0. */
  readonly id: number;
  /** The exact moment, on the instance's clock. */
  readonly time: number;
  /** Measured from the world's origin. */
  readonly position: Vector;
  /** For a collision, this is the velocity before the bounce. */
  readonly velocity: Vector;
  /** For a collision, the surface's normal. Otherwise it is zero. */
  readonly normal: Vector;
  /** The particle's colour, as `Instance.read` gives it. */
  readonly color: Vector;
  /** The particle's width. */
  readonly size: number;
}

export interface Stats {
  /** Instances that are playing now. */
  readonly instances: number;
  /** Particles that are alive now. */
  readonly particles: number;
  /** Births since the world was made. */
  readonly born: number;
  /** Births that did not fit a capacity or the budget, since the world was made. */
  readonly dropped: number;
  /** Particles that were removed to make room in the budget for another instance's, since the world was made. */
  readonly displaced: number;
  /** Records in the latest frame: see `Batch`. */
  readonly drawn: number;
  /** Instances that were out of view in the latest frame. */
  readonly culled: number;
  /** Memory that is held for instances and their particles. */
  readonly stateBytes: number;
  /** Memory that is held for frames. */
  readonly frameBytes: number;
}

/** What one emitter of an effect costs, summed over the instances that play it. */
export interface EmitterCost {
  /** It is `undefined` if you have dropped the `Effect` and the garbage collector has taken it. */
  readonly effect: Effect | undefined;
  readonly emitter: string;
  readonly instances: number;
  readonly particles: number;
  /** How much of the world's budget the particles take, trail points included. */
  readonly budget: number;
  readonly bytes: number;
  /** The arithmetic operations that step and draw the particles once. It is a guide to time that needs no clock. */
  readonly operations: number;
}

/** With the engine's address in place of the effect. @internal */
export type RawCost = Omit<EmitterCost, 'effect'> & { readonly effect: number };
