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
 * Room for a batch's records, as instances. One buffer cannot mix types in three.js, so the records go as whole words,
 * which shaders.ts unpacks.
 *
 * The renderer mostly uploads them before the world draws again, so it can read them straight from the engine's memory. It
 * gets a new view each time that it asks, since another world may have grown that memory in between.
 * @internal
 */
export class RecordGeometry extends InstancedBufferGeometry {
  readonly #records: InstancedInterleavedBuffer;
  readonly #mesh: bigint | undefined;
  /** For records that will not last, or lie so near the end of the engine's memory that a whole view does not fit. */
  readonly #copy: Uint32Array;
  #source: Batch | undefined;

  constructor(batch: Batch) {
    super();
    const stride = batch.stride / 4;
    const capacity = MathUtils.ceilPowerOfTwo(Math.max(batch.count, 64));
    this.#copy = new Uint32Array(capacity * stride);
    this.#records = new InstancedInterleavedBuffer(this.#copy, stride);
    Object.defineProperty(this.#records, 'array', {
      get: () => this.#source?.viewWords(this.#copy.length) ?? this.#copy,
    });
    this.#records.setUsage(DynamicDrawUsage);
    for (let word = 0; word < stride; word += 4) {
      const size = Math.min(4, stride - word);
      this.setAttribute(`a_record${word / 4}`, new InterleavedBufferAttribute(this.#records, size, word));
    }

    this.#mesh = batch.material.mesh?.id;
    const mesh = batch.kind === 'meshes' ? batch.readMesh() : null;
    this.setIndex(mesh ? new BufferAttribute(farSideFirst(mesh.indices), 1) : [0, 1, 2, 2, 1, 3]);
    if (mesh) {
      const vertices = new InterleavedBuffer(mesh.vertices, 8);
      this.setAttribute('a_mesh_vertex', new InterleavedBufferAttribute(vertices, 3, 0));
      this.setAttribute('a_mesh_normal', new InterleavedBufferAttribute(vertices, 3, 3));
      this.setAttribute('a_mesh_uv', new InterleavedBufferAttribute(vertices, 2, 6));
    }
    // Only its centre is used, for sorting: the engine does the culling.
    this.boundingSphere = new Sphere();
  }

  fits(batch: Batch): boolean {
    return batch.count <= this.#records.count && batch.material.mesh?.id === this.#mesh;
  }

  /** `lasts` tells that the batch stays in the engine's memory until it is uploaded. */
  fill(batch: Batch, lasts: boolean): void {
    const records = this.#records;
    this.#source = lasts ? batch.viewWords(this.#copy.length) && batch : undefined;
    if (!this.#source) batch.readRecords(new Uint8Array(this.#copy.buffer));
    records.clearUpdateRanges();
    records.addUpdateRange(0, batch.count * records.stride);
    records.needsUpdate = true;
  }
}
