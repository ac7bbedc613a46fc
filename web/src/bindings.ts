// The textures, meshes and grids that a program gives to an effect by name. wasm/bindings.c unpacks them.

import { MoteError } from './error.js';
import { bytesOf, flattenNames, flattenNumbers, floatsOf, integersOf } from './flatten.js';
import { toPlainAsset } from './three-assets.js';
import type { Pixels, Vector } from './types.js';

/** A mesh from your own arrays. */
export interface MeshSource {
  /** x, y and z of each vertex. */
  readonly positions: ArrayLike<number>;
  /** Three for each triangle. Without them, each three vertices in a row make one. */
  readonly indices?: ArrayLike<number> | undefined;
  /** x, y and z for each vertex. Without them, each triangle is flat. */
  readonly normals?: ArrayLike<number> | undefined;
  /** Two for each vertex, from the texture's top left. Without them, every vertex takes the texture's middle. */
  readonly uvs?: ArrayLike<number> | undefined;
}

/** A box of vectors for a `field`, or one layer of heights for a `heightfield`. */
export interface Grid {
  /** The number of cells along x, y and z. For heights it is `[columns, rows, 1]`. */
  readonly sides: Vector;
  /** Three numbers for each vector, or one for each height. x changes fastest. */
  readonly values: ArrayLike<number>;
  /** The corners of the box that a field fills. */
  readonly low?: Vector;
  readonly high?: Vector;
}

export type PlainAsset = Pixels | MeshSource | Grid;

/**
 * What you can give an effect in place of a file: pixels, a mesh, a grid, or a three.js `Texture` or `BufferGeometry`. A
 * `Texture` must have loaded, and keeps the way up that it has on a plane.
 */
export type BoundAsset = PlainAsset | { readonly isTexture: true } | { readonly isBufferGeometry: true };

const [IMAGE, MESH, GRID] = [0, 1, 2];

/** An asset's data follows ten words: its kind and three counts as integers, and a box as floats. */
function header(kind: number, counts: readonly number[], box: readonly number[] = []): Float32Array {
  const floats = new Float32Array(10);
  new Int32Array(floats.buffer).set([kind, ...counts]);
  floats.set(box, 4);
  return floats;
}

const areCounts = (counts: readonly number[]): boolean => counts.every((count) => count > 0 && count === (count | 0));

function packImage({ width, height, data }: Pixels, name: string): ArrayBufferView[] {
  if (areCounts([width, height]) && data.byteLength === 4 * width * height)
    return [header(IMAGE, [width, height]), data];
  throw new MoteError(`the image "${name}" must have 4 bytes for each of its ${width} x ${height} pixels`);
}

function packMesh({ positions, indices, normals, uvs }: MeshSource, name: string): ArrayBufferView[] {
  const count = positions.length / 3;
  if (!areCounts([count]) || (normals && normals.length !== 3 * count) || (uvs && uvs.length !== 2 * count)) {
    throw new MoteError(`the mesh "${name}" must have 3 positions, 3 normals and 2 uvs for each vertex`);
  }
  const corners = indices ? integersOf(indices) : Uint32Array.from({ length: count }, (_, index) => index);
  return [
    header(MESH, [count, corners.length]),
    floatsOf(positions),
    normals ? floatsOf(normals) : new Float32Array(3 * count),
    uvs ? floatsOf(uvs) : new Float32Array(2 * count).fill(0.5),
    corners,
  ];
}

function packGrid({ sides, values, low = [0, 0, 0], high = [0, 0, 0] }: Grid, name: string): ArrayBufferView[] {
  const components = values.length / flattenNumbers('sides', sides).reduce((cells, side) => cells * side);
  if (!areCounts(sides) || (components !== 1 && components !== 3)) {
    throw new MoteError(`the grid "${name}" must have 1 or 3 values for each of its ${sides.join(' x ')} cells`);
  }
  const box = [...flattenNumbers('low', low), ...flattenNumbers('high', high)];
  return [header(GRID + components - 1, sides, box), floatsOf(values)];
}

function pack([name, given]: [string, BoundAsset]): ArrayBufferView[] {
  const asset = toPlainAsset(name, given);
  if ('positions' in asset) return packMesh(asset, name);
  if ('values' in asset) return packGrid(asset, name);
  if ('data' in asset) return packImage(asset, name);
  throw new MoteError(
    `the asset "${name}" must be a Texture, a BufferGeometry, pixels with data, a mesh with positions, or a grid with values`,
  );
}

/** Their number, their names end to end, and a copy of their data. @internal */
export function flattenBindings(assets: Readonly<Record<string, BoundAsset>> = {}): [number, string, Uint8Array] {
  const entries = Object.entries(assets);
  const parts = entries.flatMap(pack).map(bytesOf);
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return [entries.length, flattenNames(Object.keys(assets)), bytes];
}
