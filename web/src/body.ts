import { MoteError } from './error.js';
import { bytesOf, flattenTransform, floatsOf, integersOf } from './flatten.js';
import type { Transform } from './types.js';

/** Triangles. Particles hit them from either side, and they need not make a closed shape. */
export interface TriangleBody extends Transform {
  /** x, y and z of each vertex. */
  readonly positions: ArrayLike<number>;
  /** Three for each triangle. Without them, each three vertices in a row make one. */
  readonly indices?: ArrayLike<number> | undefined;
  /** x, y and z for each vertex, for the particles that are born on it. Without them, each triangle is flat. */
  readonly normals?: ArrayLike<number> | undefined;
  /** Particles can be born on a passable body, but none hits it. It is quick enough to set in every frame. */
  readonly isPassable?: boolean;
}

/** A height map, centred on its position. All under it is solid. */
export interface HeightBody extends Transform {
  /** `columns * rows` heights. The first row is at -z, and each runs toward +x. The outermost lie on the map's edges. */
  readonly heights: ArrayLike<number>;
  readonly columns: number;
  readonly rows: number;
  /** Its size along x. */
  readonly width: number;
  /** Its size along z. */
  readonly depth: number;
}

/** A part of your scene, for `World.setBody`. */
export type Body = TriangleBody | HeightBody;

/** @internal */
export function checkBodyId(id: number): number {
  if (id === (id | 0)) return id;
  throw new MoteError("a body's id must be a whole number from 0 to 16,777,215");
}

/** The name of the call in wasm/scene.c that sets a body, and its arguments after the id. @internal */
export function flattenBody(body: Body): [string, ...(number | Uint8Array)[]] {
  if ('heights' in body) {
    const { heights, columns, rows, width, depth } = body;
    if (!Number.isInteger(columns) || !Number.isInteger(rows) || heights.length !== columns * rows) {
      throw new MoteError(`a body has ${heights.length} heights, which is not its columns times its rows`);
    }
    return ['world_set_heights', bytesOf(floatsOf(heights)), columns, rows, width, depth, ...flattenTransform(body)];
  }
  if (!('positions' in body)) throw new MoteError('a body must have either positions or heights');
  const { positions, indices, normals, isPassable = false } = body;
  if (positions.length % 3 || (normals && normals.length !== positions.length)) {
    throw new MoteError("a body's positions and normals must each have three numbers for each vertex");
  }
  return [
    'world_set_triangles',
    ...[bytesOf(floatsOf(positions)), normals ? bytesOf(floatsOf(normals)) : 0, positions.length / 3],
    ...[indices ? bytesOf(integersOf(indices)) : 0, indices?.length ?? 0, Number(isPassable)],
    ...flattenTransform(body),
  ];
}
