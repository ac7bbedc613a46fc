import { viewWords } from './engine.js';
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
  /** Arrives above 1. For a hit, set it to how far along the path that is, from 0 to 1. */
  readonly fraction: Float32Array;
  /** For a hit, set it to the surface's normal, which points against the path. */
  readonly normal: Columns<Float32Array>;
}

/** Serves `collide` modules whose shape is `host`, and `shelter` if there are no bodies. It runs in the middle of a call, so it cannot use any world. */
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

/** Puts a sweep to `collider`. The numbers are the arguments of `collide` in wasm/world.c. @internal */
export function answerSweep(collider: Collider, origin: Vector, [count = 0, ...addresses]: readonly number[]): void {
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
