// The nodes that feed the engine's shaders. They read all that differs between draws from the mesh being drawn, so one
// build of a material serves every mesh.

import { DataArrayTexture, LinearFilter, Matrix4, Vector2, Vector3, type IUniform, type Texture } from 'three';
import { buffer, cameraIndex, uniform, uniformTexture, viewportTexture } from 'three/tsl';
import { NodeUpdateType, type Node, type NodeFrame } from 'three/webgpu';
import type { Setting } from '../batch-mesh.js';
import { isArray } from '../camera.js';
import type { Uniforms } from '../uniforms.js';
import type { Builder, Declaration } from './stage.js';

/** What the nodes read of a mesh. @internal */
export interface Drawn {
  readonly uniforms: Uniforms;
  readonly setting: Setting;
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

/** What three.js reads a texture's kind from, while it builds. */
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
