import { viewWords } from './engine.js';
import { MoteError } from './error.js';
import type { Vector } from './types.js';

/** An array for each of x, y and z. */
type Columns<Numbers> = readonly [Numbers, Numbers, Numbers];

/**
 * The paths that particles take in one step, to try against your scene. Places are the scene's, wherever the world's
 * origin is. Use the first `count` numbers of each array, and do not keep the arrays: the next sweep reuses them.
 */
export interface Sweep {
  readonly count: number;
  readonly start: Columns<Float64Array>;
  readonly end: Columns<Float64Array>;
  readonly radius: Float32Array;
  /** For a hit, set this to how far along the path it is, from 0 to 1. For a miss, leave it above 1. */
  readonly fraction: Float32Array;
  /** For a hit, set this to the surface's normal, which points against the path. */
  readonly normal: Columns<Float32Array>;
}

/**
 * Finds the hits for `collide` modules whose shape is `host`, and for `shelter` in a world with no bodies. It runs while
 * the engine is stepping or drawing, so it cannot use a world or an instance.
 */
export type Collider = (sweep: Sweep) => void;

function makeSweep(room: number): Sweep {
  const [doubles, floats] = [() => new Float64Array(room), () => new Float32Array(room)];
  return {
    count: 0,
    start: [doubles(), doubles(), doubles()],
    end: [doubles(), doubles(), doubles()],
    radius: floats(),
    fraction: floats(),
    normal: [floats(), floats(), floats()],
  };
}

let arrays = makeSweep(0);

/** Gives a sweep to `collider`, and copies its answers back. The numbers are the arguments of `collide` in wasm/world.c. */
function answerSweep(collider: Collider, origin: Vector, [count = 0, ...addresses]: readonly number[]): void {
  const column = (index: number): Float32Array => {
    const words = viewWords(addresses[index] as number, count) as Uint32Array;
    return new Float32Array(words.buffer, words.byteOffset, count);
  };
  if (arrays.radius.length < count) arrays = makeSweep(count);
  const { start, end, radius, fraction, normal } = arrays;
  const answers = [fraction, ...normal];

  const columns = [...answers, radius, ...start, ...end];
  for (const [index, numbers] of columns.entries()) numbers.set(column(index));
  for (const axis of [0, 1, 2] as const) {
    for (const places of [start[axis], end[axis]]) {
      for (let i = 0; i < count; i++) places[i] = (places[i] as number) + origin[axis];
    }
  }
  collider({ ...arrays, count });
  for (const [index, numbers] of answers.entries()) column(index).set(numbers.subarray(0, count));
}

/** A collider is running, so the engine is in the middle of a call. */
let isColliding = false;

/** @internal */
export function checkIdle(): void {
  if (isColliding) throw new MoteError('a collider cannot use a world or an instance');
}

/**
 * Runs `action` with the function that the engine should call for each sweep. An exception must not unwind the engine.
 * So if the collider throws, the action is finished with no more hits, and the exception is thrown after that.
 * @internal
 */
export function withCollider<Result>(
  collider: Collider | undefined,
  origin: Vector,
  action: (collide: (sweep: number[]) => void) => Result,
): Result {
  const thrown: unknown[] = [];
  const result = action((sweep) => {
    isColliding = true;
    try {
      if (collider && !thrown.length) answerSweep(collider, origin, sweep);
    } catch (error) {
      thrown.push(error);
    }
    isColliding = false;
  });
  if (thrown.length) throw thrown[0];
  return result;
}
