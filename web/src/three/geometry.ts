import {
  Box3,
  BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  MathUtils,
  Sphere,
  StreamDrawUsage,
} from 'three';
import type { Batch } from '../frame.js';
import type { Drawing } from '../material.js';
import { RECORD_OFFSETS } from '../tables.js';

const CARD = [0, 1, 2, 2, 1, 3];
/** @internal */
export const MESH_VERTEX_WORDS = 8;

/** Four words that the vertex shader reads as its input `name`. @internal */
export interface Row {
  readonly name: string;
  /** Where they start: in the mesh's vertex, or else counting from the instance's own record. */
  readonly word: number;
  readonly ofMesh: boolean;
}

/** The words from one record to the next. Every record ends with its 16-bit cell, and its channels follow. @internal */
export function strideOf({ kind, material }: Drawing): number {
  return (RECORD_OFFSETS[kind].cell + 2) / 4 + (material.shader?.channels ?? 0);
}

/** As lay_out_vertex in geometry/bindings.h. A piece of a strip reads four records, from the one before its own. @internal */
export function listRows(drawing: Drawing): Row[] {
  const stride = strideOf(drawing);
  const channels = drawing.material.shader?.channels ?? 0;
  const isStrip = drawing.kind === 'strips';
  const rows: Row[] = [];
  const add = (first: number, words: number, ofMesh = false) => {
    for (let word = first; word < first + words; word += 4) rows.push({ name: `a_row${rows.length}`, word, ofMesh });
  };
  for (const record of isStrip ? [-1, 0, 1, 2] : [0]) add(record * stride, stride - channels);
  if (drawing.kind === 'meshes') add(0, MESH_VERTEX_WORDS, true);
  for (const record of isStrip ? [0, 1] : [0]) add((record + 1) * stride - channels, channels);
  return rows;
}

/** Going backward turns each triangle over. So with back faces culled, a mesh's far side is drawn before its near side. */
function farSideFirst(indices: Uint32Array): Uint32Array {
  const both = new Uint32Array(2 * indices.length);
  both.set(indices, indices.length);
  both.reverse().set(indices, indices.length);
  return both;
}

/** The indices that are drawn for each record. @internal */
export function indicesOf(drawing: Drawing, mesh = drawing.readMesh()): Uint32Array {
  if (!mesh || drawing.kind !== 'meshes') return Uint32Array.from(CARD);
  return drawing.material.cullsBack ? mesh.indices : farSideFirst(mesh.indices);
}

const shapeOf = ({ material }: Drawing): string => `${material.mesh?.id ?? ''} ${material.cullsBack}`;

/** What is drawn for each record: a card, or the material's mesh. @internal */
export class ShapeGeometry extends InstancedBufferGeometry {
  readonly #shape: string;

  constructor(drawing: Drawing) {
    super();
    this.#shape = shapeOf(drawing);
    const mesh = drawing.kind === 'meshes' ? drawing.readMesh() : null;
    this.setIndex(new BufferAttribute(indicesOf(drawing, mesh), 1));
    const vertices = mesh && new InterleavedBuffer(new Uint32Array(mesh.vertices.buffer), MESH_VERTEX_WORDS);
    for (const { name, word, ofMesh } of listRows(drawing)) {
      if (vertices && ofMesh) this.setAttribute(name, new InterleavedBufferAttribute(vertices, 4, word));
    }
    // Only the sphere's centre is used, for sorting: the engine does the culling and the measuring.
    this.boundingSphere = new Sphere();
    this.boundingBox = new Box3();
  }

  fits(batch: Batch): boolean {
    return shapeOf(batch) === this.#shape;
  }
}

/**
 * Adds room for a batch's records, as instances. Strips have a spare record at each end.
 *
 * The renderer mostly uploads them before the world draws again, so it can read them straight from the engine's memory. It
 * gets a new view each time that it asks, since another world may have grown that memory in between.
 * @internal
 */
export class RecordGeometry extends ShapeGeometry {
  readonly #records: InstancedInterleavedBuffer;
  /** For records that will not last, or lie so near the end of the engine's memory that a whole view does not fit. */
  readonly #copy: Uint32Array;
  /** How many spare records there are at each end. */
  readonly #margin: number;
  #source: Batch | undefined;

  constructor(drawing: Drawing, count = 0) {
    super(drawing);
    const stride = strideOf(drawing);
    this.#margin = drawing.kind === 'strips' ? 1 : 0;
    const capacity = MathUtils.ceilPowerOfTwo(Math.max(count + 2 * this.#margin, 64));
    this.#copy = new Uint32Array(capacity * stride);
    this.#records = new InstancedInterleavedBuffer(this.#copy, stride).setUsage(StreamDrawUsage);
    // WebGPURenderer assigns what it has read back to it.
    Object.defineProperty(this.#records, 'array', { get: () => this.#view(this.#source) ?? this.#copy, set() {} });
    for (const { name, word, ofMesh } of listRows(drawing)) {
      if (!ofMesh)
        this.setAttribute(name, new InterleavedBufferAttribute(this.#records, 4, word + this.#margin * stride));
    }
  }

  override fits(batch: Batch): boolean {
    return batch.count + 2 * this.#margin <= this.#records.count && super.fits(batch);
  }

  fill(batch: Batch): void {
    const records = this.#records;
    this.#source = batch;
    records.clearUpdateRanges();
    records.addUpdateRange(this.#margin * records.stride, batch.count * records.stride);
    records.needsUpdate = true;
    if (!this.#view(batch)) this.keep();
  }

  /** Copies the records, unless the renderer has uploaded them. Call it before their world draws again. */
  keep(): void {
    const batch = this.#source;
    this.#source = undefined;
    if (!batch?.isCurrent() || !this.#records.updateRanges.length) return;
    batch.readRecords(new Uint8Array(this.#copy.buffer, this.#margin * batch.stride));
  }

  #view(batch: Batch | undefined): Uint32Array | undefined {
    return batch?.viewWords(this.#margin * this.#records.stride, this.#copy.length);
  }
}
