// The nodes that feed the engine's shaders. They read all that differs between draws from the mesh being drawn, so one
// build of a material serves every mesh.

import { DataArrayTexture, LinearFilter, Matrix4, Vector2, Vector3, type IUniform, type Texture } from 'three';
import {
  attribute,
  buffer,
  cameraIndex,
  instanceIndex,
  storage,
  uint,
  uniform,
  uniformTexture,
  viewportTexture,
} from 'three/tsl';
import { NodeUpdateType, StorageBufferAttribute, type Node, type NodeFrame } from 'three/webgpu';
import type { Setting } from '../batch-mesh.js';
import { isArray } from '../camera.js';
import type { Row } from '../geometry.js';
import type { Uniforms } from '../uniforms.js';
import type { Builder, Declaration } from './stage.js';

/** A batch whose records were written on the GPU. Offsets are in bytes. @internal */
export interface StoredRecords {
  /** Its array is a `Uint32Array`. The records lie end to end, as they would in a frame. */
  readonly records: StorageBufferAttribute;
  /** Of the first record; a multiple of 16. */
  readonly offset: number;
  /** The five numbers of an indexed draw: `indicesOf(batch).length`, the instances, and three zeros. */
  readonly counts: import('three/webgpu').IndirectStorageBufferAttribute;
  readonly countsOffset: number;
}

/** What the nodes read of a mesh. @internal */
export interface Drawn {
  readonly uniforms: Uniforms;
  readonly setting: Setting;
  readonly stored: StoredRecords | undefined;
}

/** @internal */
export const drawn = (frame: NodeFrame): Drawn => frame.object as unknown as Drawn;

const valueOf = (frame: NodeFrame, name: string): unknown =>
  (drawn(frame).uniforms as Record<string, IUniform>)[name]?.value;

/** A node whose value is found again for each draw. @internal */
export function forEachDraw<Given extends Node>(node: Given, find: (frame: NodeFrame) => unknown): Given {
  const holder = node as Given & { value: unknown };
  holder.updateType = NodeUpdateType.OBJECT;
  holder.update = (frame) => void (holder.value = find(frame) ?? holder.value);
  return node;
}

/** What three.js reads a texture's kind from, while it builds. It is never uploaded. */
const ANY_SHEET: Texture = Object.assign(new DataArrayTexture(), { magFilter: LinearFilter });

/** The picture so far. Unlike three's own, it is copied again for each draw. */
const picture = viewportTexture();
picture.updateBeforeType = NodeUpdateType.OBJECT;

const BLANKS: Record<string, () => unknown> = {
  vec2: () => new Vector2(),
  vec3: () => new Vector3(),
  mat4: () => new Matrix4(),
};

/** Names keep the text of a shader the same from one build to the next, so that the GPU compiles it once. */
function arrayNode(
  name: string,
  type: 'vec4' | 'mat4',
  length: number,
  fill: (frame: NodeFrame, to: Float32Array) => void,
) {
  const numbers = new Float32Array(length * (type === 'vec4' ? 4 : 16));
  return forEachDraw(buffer(numbers, type, length).setName(`mote_${name}`), (frame) => fill(frame, numbers));
}

/**
 * The renderer draws all the cameras of an array with one set of uniforms. A camera that the batch's frame was not made
 * for gets zeros, and so draws nothing.
 */
function arrayCameraNode(name: string, length: number): Node {
  const matrix = new Matrix4();
  const matrices = arrayNode(name, 'mat4', length, (frame, numbers) => {
    const { cameras, toScene } = drawn(frame).setting;
    numbers.fill(0);
    for (const [index, camera] of (frame.camera && isArray(frame.camera) ? frame.camera.cameras : []).entries()) {
      if (name === 'u_view') matrix.multiplyMatrices(camera.matrixWorldInverse, toScene).toArray(numbers, 16 * index);
      else if (cameras.includes(camera)) camera.projectionMatrix.toArray(numbers, 16 * index);
    }
  });
  return (matrices as unknown as { element(index: Node): Node }).element(cameraIndex);
}

/** @internal */
export function uniformNode(
  { name, type, length }: Pick<Declaration, 'name' | 'type' | 'length'>,
  { camera }: Builder,
): Node {
  if (name === 'u_scene_color') return picture;
  if (type.startsWith('sampler')) return forEachDraw(uniformTexture(ANY_SHEET), (frame) => valueOf(frame, name));
  if (length) return arrayNode(name, 'vec4', length, (frame, to) => to.set(valueOf(frame, name) as Float32Array));
  if (camera && isArray(camera) && camera.cameras.length && ['u_view', 'u_projection'].includes(name)) {
    return arrayCameraNode(name, camera.cameras.length);
  }
  const pair = new Vector2();
  return forEachDraw(uniform((BLANKS[type]?.() ?? 0) as number, type as 'float'), (frame) => {
    const value = valueOf(frame, name);
    return Array.isArray(value) ? pair.fromArray(value) : typeof value === 'boolean' ? Number(value) : value;
  });
}

/** The vertex shader's inputs, from the geometry's attributes or else from a storage buffer. @internal */
export function rowNodes(rows: readonly Row[], stride: number, isStored: boolean): [Row, Node][] {
  if (!isStored) return rows.map((row) => [row, attribute(row.name, 'uvec4')]);
  const any = new StorageBufferAttribute(new Uint32Array(4), 4);
  const records = forEachDraw(
    storage(any, 'uvec4').toReadOnly().setName('mote_records'),
    (frame) => drawn(frame).stored?.records,
  );
  const first = forEachDraw(uniform(0, 'uint'), (frame) => (drawn(frame).stored?.offset ?? 0) / 16);
  const own = first.add(instanceIndex.mul(stride / 4));
  // The record before a strip's first may lie before the buffer. Reading it is safe, and the shader ignores it.
  const at = (word: number) => (word < 0 ? own.sub(uint(-word / 4)) : own.add(uint(word / 4)));
  return rows.map((row) => [row, row.ofMesh ? attribute(row.name, 'uvec4') : records.element(at(row.word))]);
}
