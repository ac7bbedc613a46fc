import {
  BufferAttribute,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  MathUtils,
  Sphere,
} from 'three';
import type { Batch } from '../frame.js';

/** Going backward turns each triangle over. So with back faces culled, a mesh's far side is drawn before its near side. */
function farSideFirst(indices: Uint32Array): Uint32Array {
  const both = new Uint32Array(2 * indices.length);
  both.set(indices, indices.length);
  both.reverse().set(indices, indices.length);
  return both;
}

/**
 * Room for a batch's records, as instances. They go as rows of four words, which the vertex shader unpacks. A piece of a
 * strip reads four records, from the one before its own, so strips have a spare record at each end.
 *
 * The renderer mostly uploads them before the world draws again, so it can read them straight from the engine's memory. It
 * gets a new view each time that it asks, since another world may have grown that memory in between.
 * @internal
 */
export class RecordGeometry extends InstancedBufferGeometry {
  readonly #records: InstancedInterleavedBuffer;
  readonly #mesh: bigint | undefined;
  readonly #meshIndices: number;
  /** For records that will not last, or lie so near the end of the engine's memory that a whole view does not fit. */
  readonly #copy: Uint32Array;
  /** How many spare records there are at each end. */
  readonly #margin: number;
  #source: Batch | undefined;

  constructor(batch: Batch) {
    super();
    const stride = batch.stride / 4;
    this.#margin = batch.kind === 'strips' ? 1 : 0;
    const capacity = MathUtils.ceilPowerOfTwo(Math.max(batch.count + 2 * this.#margin, 64));
    this.#copy = new Uint32Array(capacity * stride);
    this.#records = new InstancedInterleavedBuffer(this.#copy, stride);
    Object.defineProperty(this.#records, 'array', {
      get: () => this.#view(this.#source) ?? this.#copy,
    });
    this.#records.setUsage(DynamicDrawUsage);

    // The rows are in the order of lay_out_vertex in geometry/bindings.h. A strip's buffer starts a record early.
    const channels = batch.material.shader?.channels ?? 0;
    const words = stride - channels;
    for (const record of this.#margin ? [0, 1, 2, 3] : [0]) this.#addRows(this.#records, record * stride, words);
    this.#mesh = batch.material.mesh?.id;
    const mesh = batch.kind === 'meshes' ? batch.readMesh() : null;
    this.#meshIndices = mesh?.indices.length ?? 0;
    this.setIndex(mesh ? new BufferAttribute(farSideFirst(mesh.indices), 1) : [0, 1, 2, 2, 1, 3]);
    if (mesh) this.#addRows(new InterleavedBuffer(new Uint32Array(mesh.vertices.buffer), 8), 0, 8);
    for (const record of this.#margin ? [1, 2] : [0]) this.#addRows(this.#records, record * stride + words, channels);
    // Only its centre is used, for sorting: the engine does the culling.
    this.boundingSphere = new Sphere();
  }

  fits(batch: Batch): boolean {
    return batch.count + 2 * this.#margin <= this.#records.count && batch.material.mesh?.id === this.#mesh;
  }

  /** `lasts` tells that the batch stays in the engine's memory until it is uploaded. */
  fill(batch: Batch, lasts: boolean): void {
    const records = this.#records;
    this.#source = lasts ? this.#view(batch) && batch : undefined;
    if (!this.#source) batch.readRecords(new Uint8Array(this.#copy.buffer, this.#margin * batch.stride));
    this.drawRange.start = batch.material.cullsBack ? this.#meshIndices : 0;
    records.clearUpdateRanges();
    records.addUpdateRange(this.#margin * records.stride, batch.count * records.stride);
    records.needsUpdate = true;
  }

  #view(batch: Batch | undefined): Uint32Array | undefined {
    return batch?.viewWords(this.#margin * this.#records.stride, this.#copy.length);
  }

  /** Gives `words` of each vertex or instance to the shader, as its next inputs. */
  #addRows(buffer: InterleavedBuffer, first: number, words: number): void {
    for (let word = first; word < first + words; word += 4) {
      this.setAttribute(`a_row${Object.keys(this.attributes).length}`, new InterleavedBufferAttribute(buffer, 4, word));
    }
  }
}
