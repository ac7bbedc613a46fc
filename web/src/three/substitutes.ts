// Draws batches with a user's own materials. Any material must work, so the records become plain three.js meshes: an
// InstancedMesh for cards and meshes, and triangles for strips.

import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  InstancedBufferAttribute,
  InstancedMesh,
  MathUtils,
  Mesh,
  Object3D,
  PlaneGeometry,
  Sphere,
  Vector3,
  type Material,
  type Matrix4,
} from 'three';
import type { Batch, View } from '../frame.js';
import { MESH_VERTEX_OFFSETS } from '../tables.js';
import { MESH_VERTEX_WORDS } from './geometry.js';
import { unpackCopies, unpackStrips } from './unpack.js';

interface Owner extends Object3D {
  readonly materials: Readonly<Record<string, Material>>;
}

function shapeOf(batch: Batch): BufferGeometry {
  const mesh = batch.kind === 'meshes' && batch.readMesh();
  if (!mesh) return new PlaneGeometry();
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(mesh.indices, 1));
  for (const [name, size] of [
    ['position', 3],
    ['normal', 3],
    ['uv', 2],
  ] as const) {
    // prettier-ignore
    const numbers = new Float32Array((mesh.vertices.length / MESH_VERTEX_WORDS) * size).map((_, at) => {
      const number = mesh.vertices[Math.floor(at / size) * MESH_VERTEX_WORDS + MESH_VERTEX_OFFSETS[name] / 4 + (at % size)] ?? 0;
      // In three.js, v grows upward.
      return name === 'uv' && at % size ? 1 - number : number;
    });
    geometry.setAttribute(name, new BufferAttribute(numbers, size));
  }
  return geometry;
}

/** A mesh with room for `capacity` records. */
function makeMesh(batch: Batch, capacity: number): Mesh {
  if (batch.kind !== 'strips') {
    const geometry = shapeOf(batch);
    geometry.setAttribute('color', new InstancedBufferAttribute(new Float32Array(4 * capacity), 4));
    geometry.setAttribute('cell', new InstancedBufferAttribute(new Float32Array(capacity), 1));
    return new InstancedMesh(geometry, undefined, capacity);
  }
  const geometry = new BufferGeometry();
  for (const [name, size] of Object.entries({ position: 3, normal: 3, uv: 2, color: 4, cell: 1 })) {
    geometry.setAttribute(name, new BufferAttribute(new Float32Array(4 * size * capacity), size));
  }
  const corners = [0, 2, 1, 1, 2, 3];
  const indices = new Uint32Array(6 * capacity).map((_, at) => 4 * Math.floor(at / 6) + (corners[at % 6] ?? 0));
  return new Mesh(geometry.setIndex(new BufferAttribute(indices, 1)));
}

function upload(attribute: BufferAttribute, count: number): void {
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, count * attribute.itemSize);
  attribute.needsUpdate = count > 0;
}

function fill(mesh: Mesh, batches: readonly Batch[], view: View): void {
  const { geometry } = mesh;
  const attributes = geometry.attributes as Record<'position' | 'normal' | 'uv' | 'color' | 'cell', BufferAttribute>;
  if (mesh instanceof InstancedMesh) {
    const { color, cell } = attributes;
    mesh.count = unpackCopies(batches, view, { matrix: mesh.instanceMatrix, color, cell });
    for (const attribute of [mesh.instanceMatrix, color, cell]) upload(attribute, mesh.count);
  } else {
    const pieces = unpackStrips(batches, view, attributes);
    geometry.setDrawRange(0, 6 * pieces);
    for (const attribute of Object.values(attributes)) upload(attribute, 4 * pieces);
  }
}

/** One mesh for each material and shape, however many batches have them. @internal */
export class Substitutes extends Object3D {
  readonly #meshes = new Map<string, { mesh: Mesh; capacity: number }>();

  static replaces({ kind, material, gpu }: Batch, materials: Owner['materials']): boolean {
    return !gpu && kind !== 'points' && kind !== 'lines' && Object.hasOwn(materials, material.name);
  }

  show(batches: readonly Batch[], view: View, toScene: Matrix4, owner: Owner): void {
    const groups = new Map<string, [Batch, ...Batch[]]>();
    for (const batch of batches) {
      const key = [batch.material.name, batch.kind === 'strips', batch.material.mesh?.id].join();
      if (!groups.get(key)?.push(batch)) groups.set(key, [batch]);
    }
    for (const [key, { mesh }] of this.#meshes) mesh.visible = groups.has(key);
    for (const [key, group] of groups) {
      const mesh = this.#meshFor(key, group);
      const { layers, castShadow, receiveShadow, renderOrder } = owner;
      Object.assign(mesh, {
        layers,
        castShadow,
        receiveShadow,
        renderOrder,
        material: owner.materials[group[0].material.name],
      });
      mesh.matrixWorld.copy(toScene);
      // It is sorted among other transparent things by its owner's place.
      mesh.geometry.boundingSphere?.center.copy(
        owner.getWorldPosition(new Vector3()).applyMatrix4(toScene.clone().invert()),
      );
      fill(mesh, group, view);
    }
  }

  override dispose(): void {
    for (const key of this.#meshes.keys()) this.#drop(key);
  }

  #meshFor(key: string, group: readonly [Batch, ...Batch[]]): Mesh {
    const count = group.reduce((sum, batch) => sum + batch.count, 0);
    const old = this.#meshes.get(key);
    if (old && old.capacity >= count) return old.mesh;
    this.#drop(key);
    const capacity = MathUtils.ceilPowerOfTwo(Math.max(count, 256));
    const mesh = makeMesh(group[0], capacity);
    const bounds = { boundingSphere: new Sphere(), boundingBox: new Box3() };
    Object.assign(mesh.geometry, bounds);
    Object.assign(mesh, bounds, { matrixAutoUpdate: false, matrixWorldAutoUpdate: false, frustumCulled: false });
    this.#meshes.set(key, { mesh, capacity });
    this.add(mesh);
    return mesh;
  }

  #drop(key: string): void {
    const mesh = this.#meshes.get(key)?.mesh;
    this.#meshes.delete(key);
    mesh?.removeFromParent().geometry.dispose();
    if (mesh instanceof InstancedMesh) mesh.dispose();
  }
}
