import { copyOut, viewWords } from './engine.js';
import { MoteError } from './error.js';
import { unpackLights, type Lighting, type PointLight } from './lighting.js';
import { wrapDrawing, type Drawing, type RawDrawing } from './material.js';
import type { Vector } from './types.js';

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

/** Where a batch's records are, if the GPU has made them. Submit its draw before the script yields or the world steps. */
export interface GpuRecords {
  readonly device: GPUDevice;
  /**
   * It can be bound for vertices, storage and indirect draws. It starts with the arguments of `drawIndexedIndirect`.
   *
   * - The index count is 6 for anything but a mesh. For a mesh it is the mesh's own, doubled unless its material
   *   `cullsBack`, so that its far side can be drawn before its near side.
   * - The instance count is the number of records, or one less for strips.
   */
  readonly buffer: GPUBuffer;
  /** Where the first record starts, in bytes. It is a multiple of 16. */
  readonly offset: number;
}

/**
 * What one draw call draws: a run of records with one material. A record is the bytes for one sprite, quad, line, mesh or
 * point of a strip. The `read` methods make copies, and throw once the world has drawn again.
 */
export interface Batch extends Drawing {
  readonly layer: number;
  /** The number of records, which is never 0. If they are on the GPU, it is the most that there can be. */
  readonly count: number;
  /** The bytes of one record, which are a multiple of 4. */
  readonly stride: number;
  /** Present if the records are on the GPU. They cannot be read then. */
  readonly gpu?: GpuRecords;
  /** Copies the `count * stride` bytes of the records to the start of `target`, or to a new array, and returns it. */
  readRecords(target?: Uint8Array): Uint8Array;
  /** The engine's memory, as `viewWords` gives it, from `before` words before the first record. @internal */
  viewWords(before: number, count: number): Uint32Array | undefined;
  /** Whether its `read` methods still work. @internal */
  isCurrent(): boolean;
}

/** All that a renderer needs. */
export interface Frame {
  readonly view: View;
  /** Draw them in this order. */
  readonly batches: readonly Batch[];
  /** The world's lighting. The most noticeable particles of `light` draws are added to its `points`. */
  readonly lighting: Lighting;
  /** The camera and the lights, as shaders read them from `u_surroundings`. */
  readonly surroundings: Float32Array;
  /** A light for each particle of a `light` draw, to light your own scene with. */
  readLights(): PointLight[];
}

type RawBatch = RawDrawing & Pick<Batch, 'layer' | 'count' | 'stride'> & { records: number; gpuBuffer?: number };

/** A frame as wasm/frame.c gives it, with the address of each batch's records. @internal */
export interface RawFrame extends Pick<Frame, 'view' | 'lighting'> {
  readonly surroundings: Uint8Array;
  readonly lights: Uint8Array;
  readonly batches: readonly RawBatch[];
}

/** `isCurrent` tells whether the frame's addresses are still good. @internal */
export function wrapFrame(
  { view, lighting, surroundings, lights, batches }: RawFrame,
  isCurrent: () => boolean,
  findOnGpu: (buffer: number, offset: number) => GpuRecords,
): Frame {
  const check = (address: number): number => {
    if (!isCurrent()) throw new MoteError('this frame is gone: read it before its world draws again or is disposed of');
    return address;
  };
  const wrapBatch = (raw: RawBatch): Batch => {
    const { layer, count, stride, records, gpuBuffer } = raw;
    return Object.assign(wrapDrawing(raw, check), {
      layer,
      count,
      stride,
      isCurrent,
      ...(gpuBuffer && { gpu: findOnGpu(gpuBuffer, records) }),
      readRecords(given?: Uint8Array) {
        if (gpuBuffer) throw new MoteError('these records are on the GPU, so only its own renderer can draw them');
        const size = count * stride;
        const target = given ?? new Uint8Array(size);
        if (target.length < size) throw new MoteError(`the records take ${size} bytes, not ${target.length}`);
        copyOut(check(records), size, target);
        return target;
      },
      viewWords: (before: number, words: number) => (gpuBuffer ? undefined : viewWords(records - 4 * before, words)),
    });
  };
  return {
    view,
    lighting,
    surroundings: new Float32Array(surroundings.buffer),
    readLights: () => unpackLights(lights),
    batches: batches.map(wrapBatch),
  };
}
