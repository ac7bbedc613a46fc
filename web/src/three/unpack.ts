// Turns the records of mote/frame.h into three.js attributes, for materials that know nothing of records.

import { Color, Matrix4, SRGBColorSpace, Vector3, type BufferAttribute } from 'three';
import type { Batch, View } from '../frame.js';
import { RECORD_OFFSETS } from '../tables.js';

/** Values of `mote_strip_link`. */
const [STRIP_END, STRIP_DRAWN, STRIP_BLADE] = [0, 1, 3];

const color = new Color();
const matrix = new Matrix4();
const [place, right, up, normal] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];

/** A copy of one batch's records. Offsets are in bytes. */
class Records {
  readonly #batch: Batch;
  readonly #floats: Float32Array;
  readonly #shorts: Uint16Array;

  constructor(batch: Batch) {
    const { buffer } = batch.readRecords();
    this.#batch = batch;
    this.#floats = new Float32Array(buffer);
    this.#shorts = new Uint16Array(buffer);
  }

  float(record: number, offset: number): number {
    return this.#floats[(record * this.#batch.stride + offset) / 4] ?? 0;
  }

  short(record: number, offset: number): number {
    return this.#shorts[(record * this.#batch.stride + offset) / 2] ?? 0;
  }

  vector(record: number, offset: number, target: Vector3): Vector3 {
    return target.fromArray(this.#floats, (record * this.#batch.stride + offset) / 4);
  }

  /** Writes a record's cell, and its colour as three.js has colours: linear, and not premultiplied. */
  paint(record: number, to: Record<'color' | 'cell', BufferAttribute>, index: number): void {
    const { kind, material } = this.#batch;
    const { color: at, cell } = RECORD_OFFSETS[kind];
    const alpha = this.short(record, at + 6);
    const weight = alpha || 1;
    color.setRGB(
      this.short(record, at) / weight,
      this.short(record, at + 2) / weight,
      this.short(record, at + 4) / weight,
      SRGBColorSpace,
    );
    const { r, g, b } = color.multiplyScalar(material.intensity);
    to.color.setXYZW(index, r, g, b, alpha / 65535);
    to.cell.setX(index, this.short(record, cell) * material.cellScale);
  }
}

/** Sets `right` and `up` to a card's sides. */
function findSides(records: Records, index: number, batch: Batch, view: View): void {
  if (batch.kind === 'quads') {
    records.vector(index, RECORD_OFFSETS.quads.right, right);
    records.vector(index, RECORD_OFFSETS.quads.up, up);
    return;
  }
  const { angle, width, height } = RECORD_OFFSETS.sprites;
  const turn = (records.short(index, angle) * Math.PI) / 32768;
  const [cosine, sine] = [Math.cos(turn), Math.sin(turn)];
  normal.fromArray(view.up);
  right
    .fromArray(view.right)
    .multiplyScalar(cosine)
    .addScaledVector(normal, sine)
    .multiplyScalar(records.float(index, width));
  up.fromArray(view.right)
    .multiplyScalar(-sine)
    .addScaledVector(normal, cosine)
    .multiplyScalar(records.float(index, height));
}

/** Places a copy of a unit card, or of the mesh, for each record. Returns their number. @internal */
export function unpackCopies(
  batches: readonly Batch[],
  view: View,
  to: Record<'matrix' | 'color' | 'cell', BufferAttribute>,
): number {
  let count = 0;
  for (const batch of batches) {
    const records = new Records(batch);
    const [left, bottom] = batch.material.pivot;
    for (let index = 0; index < batch.count; index++, count++) {
      records.vector(index, 0, place);
      if (batch.kind === 'meshes') {
        const { axes } = RECORD_OFFSETS.meshes;
        matrix.makeBasis(
          records.vector(index, axes, right),
          records.vector(index, axes + 12, up),
          records.vector(index, axes + 24, normal),
        );
      } else {
        findSides(records, index, batch, view);
        place.addScaledVector(right, 0.5 - left).addScaledVector(up, 0.5 - bottom);
        matrix.makeBasis(right, up, normal.crossVectors(right, up).normalize());
      }
      matrix.setPosition(place).toArray(to.matrix.array, 16 * count);
      records.paint(index, to, count);
    }
  }
  return count;
}

/** Sets `place` to the middle of a piece's end at `point`, and `up` to the way from its bottom edge to its top one. */
function findEnd(records: Records, point: number, piece: number, view: View): void {
  const { link, width } = RECORD_OFFSETS.strips;
  if (records.short(piece, link) === STRIP_BLADE) {
    const top = point === piece ? piece - 1 : point;
    records.vector(top, 0, up).sub(records.vector(top + 1, 0, place));
    place.addScaledVector(up, 0.5);
  } else {
    const before = records.short(point - 1, link) === STRIP_END ? point : point - 1;
    const after = records.short(point, link) === STRIP_END ? point : point + 1;
    records.vector(before, 0, up).sub(records.vector(after, 0, right));
    records.vector(point, 0, place);
    const ray = view.parallel ? normal.fromArray(view.forward) : normal.fromArray(view.position).negate().add(place);
    up.cross(ray).normalize().multiplyScalar(records.float(point, width));
  }
}

/** Writes four vertices for each piece, with its front to the camera. Returns the number of pieces. @internal */
export function unpackStrips(
  batches: readonly Batch[],
  view: View,
  to: Record<'position' | 'normal' | 'uv' | 'color' | 'cell', BufferAttribute>,
): number {
  const { link, u } = RECORD_OFFSETS.strips;
  let vertex = 0;
  for (const batch of batches) {
    const records = new Records(batch);
    for (let piece = 0; piece + 1 < batch.count; piece++) {
      if (records.short(piece, link) !== STRIP_DRAWN && records.short(piece, link) !== STRIP_BLADE) continue;
      for (const point of [piece, piece + 1]) {
        findEnd(records, point, piece, view);
        records
          .vector(piece, 0, normal)
          .sub(records.vector(piece + 1, 0, right))
          .cross(up)
          .normalize();
        for (const side of [0.5, -0.5]) {
          to.position.setXYZ(vertex, place.x + up.x * side, place.y + up.y * side, place.z + up.z * side);
          to.normal.setXYZ(vertex, normal.x, normal.y, normal.z);
          to.uv.setXY(vertex, records.float(point, u), 0.5 + side);
          records.paint(point, to, vertex++);
        }
      }
    }
  }
  return vertex / 4;
}
