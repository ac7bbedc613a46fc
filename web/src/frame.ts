import { call, copyOut, viewWords } from './engine.js';
import { MoteError } from './error.js';
import type { BatchKind, Blend, MaterialMembers } from './tables.js';
import type { Pixels, Vector } from './types.js';

/** The camera that a frame was made for. Places in a frame are measured from the world's origin. */
export interface View {
  readonly position: Vector;
  /** These three are unit vectors. */
  readonly right: Vector;
  readonly up: Vector;
  readonly forward: Vector;
  readonly parallel: boolean;
  /** Half the picture's height in units: at a depth of 1, or at any depth if parallel. */
  readonly halfHeight: number;
  readonly aspect: number;
  readonly near: number;
  readonly far: number;
}

/** How a batch is drawn. Each member is that of `mote_material` in the C header `mote/frame.h`. */
export interface Material extends MaterialMembers {
  /** A grid of equal cells. `id` is a hash of the content, by which to cache `Batch.readTexture`. */
  readonly texture: { readonly id: bigint; readonly columns: number; readonly rows: number };
  /** For meshes. `id` is a hash of the content, by which to cache `Batch.readMesh`. */
  readonly mesh: { readonly id: bigint } | null;
  readonly blend: Blend;
}

export interface MeshData {
  /** Eight numbers a vertex: position, normal, and uv from the cell's top left. */
  readonly vertices: Float32Array;
  /** Three a triangle. */
  readonly indices: Uint32Array;
}

/** A run of records with one material. Its `read` methods make copies, and throw once the world has drawn again. */
export interface Batch {
  /** Skip a kind that you do not know. `mote/frame.h` gives the record of each. */
  readonly kind: BatchKind;
  readonly layer: number;
  readonly material: Material;
  /** Records; never 0. */
  readonly count: number;
  /** Bytes of one record; a multiple of 4. */
  readonly stride: number;
  /** Copies the `count * stride` bytes of the records to the start of `target`, or to a new array, and returns it. */
  readRecords(target?: Uint8Array): Uint8Array;
  /** The engine's memory, as `viewWords` gives it, from `before` words before the first record. @internal */
  viewWords(before: number, count: number): Uint32Array | undefined;
  readTexture(): Pixels;
  readMesh(): MeshData | null;
}

/** All that a renderer needs. */
export interface Frame {
  readonly view: View;
  /** Draw them in this order. */
  readonly batches: readonly Batch[];
}

type Described = Pick<Batch, 'kind' | 'layer' | 'material' | 'count' | 'stride'>;

/** A frame as wasm/frame.c gives it, with the addresses of each batch's records and material. @internal */
export interface RawFrame {
  readonly view: View;
  readonly batches: readonly (Described & { readonly records: number; readonly source: number })[];
}

/** `isCurrent` tells whether the frame's addresses are still good. @internal */
export function wrapFrame({ view, batches }: RawFrame, isCurrent: () => boolean): Frame {
  const check = (address: number): number => {
    if (!isCurrent()) throw new MoteError('this frame is gone: read it before its world draws again or is disposed of');
    return address;
  };
  return {
    view,
    batches: batches.map(({ kind, layer, material, count, stride, records, source }) => ({
      kind,
      layer,
      material,
      count,
      stride,
      readRecords(target = new Uint8Array(count * stride)) {
        const size = count * stride;
        if (target.length < size) throw new MoteError(`the records take ${size} bytes, not ${target.length}`);
        copyOut(check(records), size, target);
        return target;
      },
      viewWords: (before, words) => viewWords(records - 4 * before, words),
      readTexture: () => call('material_texture', check(source)) as Pixels,
      readMesh() {
        const mesh = call('material_mesh', check(source)) as Record<keyof MeshData, Uint8Array> | null;
        return (
          mesh && { vertices: new Float32Array(mesh.vertices.buffer), indices: new Uint32Array(mesh.indices.buffer) }
        );
      },
    })),
  };
}
