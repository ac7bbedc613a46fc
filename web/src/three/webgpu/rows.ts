// The vertex shader's inputs. They are attributes where they can be, and otherwise are read from a storage buffer.

import type { InterleavedBufferAttribute } from 'three';
import { attribute, instanceIndex, storage, uint, uniform } from 'three/tsl';
import { StorageBufferAttribute, type Node, type NodeFrame } from 'three/webgpu';
import type { GpuRecords } from '../../frame.js';
import type { Row, ShapeGeometry } from '../geometry.js';
import { forEachDraw } from './inputs.js';
import { attributeOf } from './stored.js';

const twins = new WeakMap<ShapeGeometry, StorageBufferAttribute>();

/** A geometry's records as a storage buffer, which is uploaded when they change. */
function twinOf(geometry: ShapeGeometry): StorageBufferAttribute {
  const known = twins.get(geometry);
  if (known) return known;
  const { data } = geometry.getAttribute('a_row0') as InterleavedBufferAttribute;
  const twin = Object.defineProperties(new StorageBufferAttribute(data.array, 4), {
    array: { get: () => data.array, set() {} },
    version: { get: () => data.version },
    updateRanges: { value: data.updateRanges },
  });
  geometry.addEventListener('dispose', () => twin.dispose());
  twins.set(geometry, twin);
  return twin;
}

/** The CPU's strips have one spare record before the first. */
function placeOf(frame: NodeFrame, stride: number): { records: StorageBufferAttribute; offset: number } {
  const { stored, geometry } = frame.object as unknown as { stored?: GpuRecords; geometry: ShapeGeometry };
  return stored
    ? { records: attributeOf(stored), offset: stored.offset }
    : { records: twinOf(geometry), offset: 4 * stride };
}

/** `stride` is in words. @internal */
export function rowNodes(rows: readonly Row[], stride: number, fromStorage: boolean): [Row, Node][] {
  if (!fromStorage) return rows.map((row) => [row, attribute(row.name, 'uvec4')]);
  const any = storage(new StorageBufferAttribute(new Uint32Array(4), 4), 'uvec4');
  const records = forEachDraw(any.toReadOnly().setName('mote_records'), (frame) => placeOf(frame, stride).records);
  const first = forEachDraw(uniform(0, 'uint'), (frame) => placeOf(frame, stride).offset / 16);
  const own = first.add(instanceIndex.mul(stride / 4));
  // The record before a strip's first may lie before the buffer. Reading it is safe, and the shader ignores it.
  const at = (word: number) => (word < 0 ? own.sub(uint(-word / 4)) : own.add(uint(word / 4)));
  return rows.map((row) => [row, row.ofMesh ? attribute(row.name, 'uvec4') : records.element(at(row.word))]);
}
