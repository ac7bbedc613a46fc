// Structs go to the engine as plain arguments, in the order of the macros in wasm/arguments.h. Zero is the default.

import { MoteError } from './error.js';
import type { Camera, Transform, Vector } from './types.js';

const ZERO = [0, 0, 0] as const;

/** Checked because a list of another length would shift every argument after it. */
export function flattenNumbers(name: string, numbers: readonly number[], length = 3): readonly number[] {
  if (numbers.length === length && numbers.every((value) => typeof value === 'number')) return numbers;
  throw new MoteError(`${name} must be an array of ${length} numbers`);
}

export function floatsOf(numbers: ArrayLike<number>): Float32Array {
  return numbers instanceof Float32Array ? numbers : new Float32Array(numbers);
}

export function integersOf(numbers: ArrayLike<number>): Uint32Array {
  return numbers instanceof Uint32Array ? numbers : new Uint32Array(numbers);
}

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

/** Text becomes UTF-8, and bytes stay as they are. */
export function encodeText(source: string | Uint8Array): Uint8Array {
  return typeof source === 'string' ? new TextEncoder().encode(source) : source;
}

/** Joins names, each ended by a zero as in C. A zero inside one becomes a space, so that it cannot pass for two. */
export function flattenNames(names: readonly string[]): string {
  return names.map((name) => `${name.replaceAll('\0', ' ')}\0`).join('');
}

export function flattenValue(name: string, value: number | Vector): readonly number[] {
  return typeof value === 'number' ? [value, value, value] : flattenNumbers(`"${name}", if not a number,`, value);
}

export function flattenTransform({ position = ZERO, rotation = [0, 0, 0, 1], scale = 1 }: Transform): number[] {
  return [...flattenNumbers('position', position), ...flattenNumbers('rotation', rotation, 4), scale];
}

export function flattenCamera(camera: Camera): number[] {
  const { position, target, up = ZERO, fov = 0, height = 0, aspect = 0, near = 0, far = 0 } = camera;
  const places = [...flattenNumbers('position', position), ...flattenNumbers('target', target)];
  return [...places, ...flattenNumbers('up', up), fov, height, aspect, near, far === Infinity ? 0 : far];
}
