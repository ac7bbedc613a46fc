// The triangles of three.js meshes, as they stand in the scene now.

import {
  BatchedMesh,
  InstancedMesh,
  Matrix4,
  type Mesh,
  SkinnedMesh,
  Vector3,
  type BufferAttribute,
  type BufferGeometry,
  type Object3D,
} from 'three';
import { Display } from './display.js';

/** A run of a mesh's indices, and a matrix to apply before the mesh's own. */
interface Piece {
  readonly start: number;
  readonly count: number;
  readonly matrix: Matrix4;
}

/** Where instances are placed by a shader, as those of wide lines are, the triangles are not known here. */
function hasTriangles(object: Object3D): object is Mesh {
  const { isMesh, geometry } = object as Partial<Mesh>;
  return Boolean(isMesh && geometry?.hasAttribute('position') && !('isInstancedBufferGeometry' in geometry));
}

/** The meshes under these objects, whether visible or not, with their matrices brought up to date. @internal */
export function findMeshes(objects: readonly Object3D[]): Set<Mesh> {
  const meshes = new Set<Mesh>();
  const visit = (object: Object3D): void => {
    if (object instanceof Display) return;
    if (object instanceof SkinnedMesh) for (const bone of object.skeleton.bones) bone.updateWorldMatrix(true, false);
    if (hasTriangles(object)) meshes.add(object);
    object.children.forEach(visit);
  };
  for (const object of objects) {
    object.parent?.updateWorldMatrix(true, false);
    object.updateMatrixWorld(true);
    visit(object);
  }
  return meshes;
}

const cornersOf = ({ index, attributes }: BufferGeometry): number => (index ?? attributes.position)?.count ?? 0;

function piecesOf(mesh: Mesh): Piece[] {
  const { start, count } = mesh.geometry.drawRange;
  const whole = { start, count: Math.min(count, cornersOf(mesh.geometry) - start) };
  if (mesh instanceof InstancedMesh) {
    return Array.from({ length: mesh.count }, (_, index) => ({
      ...whole,
      matrix: new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * index),
    }));
  }
  if (!(mesh instanceof BatchedMesh)) return [{ ...whole, matrix: new Matrix4() }];
  const pieces: Piece[] = [];
  for (let id = 0; pieces.length < mesh.instanceCount; id++) {
    try {
      const range = mesh.getGeometryRangeAt(mesh.getGeometryIdAt(id));
      pieces.push({ start: range.start, count: range.count, matrix: mesh.getMatrixAt(id, new Matrix4()) });
    } catch {
      // It has no other way to tell that an id was deleted.
    }
  }
  return pieces;
}

/** @internal */
export function countTriangles(mesh: Mesh): number {
  return (cornersOf(mesh.geometry) / 3) * (mesh instanceof InstancedMesh ? mesh.count : 1);
}

/** Numbers that change when a mesh's shape does, apart from its place. `NaN` is for what may change at any time. @internal */
export function shapeVersion(mesh: Mesh): number[] {
  const { id, index, attributes, drawRange } = mesh.geometry;
  const position = attributes.position as BufferAttribute & { data?: { version: number } };
  const version = [
    id,
    (position.data ?? position).version,
    position.count,
    index?.version ?? 0,
    drawRange.start,
    drawRange.count,
  ];
  if (mesh instanceof SkinnedMesh) version.push(NaN);
  if (mesh instanceof InstancedMesh) version.push(mesh.count, mesh.instanceMatrix.version);
  if (mesh instanceof BatchedMesh)
    version.push(...piecesOf(mesh).flatMap(({ start, matrix }) => [start, ...matrix.elements]));
  return version.concat(mesh.morphTargetInfluences ?? []);
}

/** The meshes' triangles, in the space that `fromScene` leads to. @internal */
export function gatherTriangles(
  meshes: Iterable<Mesh>,
  fromScene: Matrix4,
): { positions: number[]; indices: number[] } {
  const positions: number[] = [];
  const indices: number[] = [];
  const vertex = new Vector3();
  for (const mesh of meshes) {
    const { index, attributes } = mesh.geometry;
    // Where each vertex went, and for which piece, so that a piece's triangles share their corners.
    const places = new Uint32Array(attributes.position?.count ?? 0);
    const owners = new Int32Array(places.length).fill(-1);
    for (const [piece, { start, count, matrix }] of piecesOf(mesh).entries()) {
      matrix.premultiply(mesh.matrixWorld).premultiply(fromScene);
      const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
      for (let first = start; first + 3 <= start + count; first += 3) {
        for (const corner of order) {
          const own = index ? index.getX(first + corner) : first + corner;
          if (owners[own] !== piece) {
            owners[own] = piece;
            places[own] = positions.length / 3;
            const { x, y, z } = mesh.getVertexPosition(own, vertex).applyMatrix4(matrix);
            positions.push(x, y, z);
          }
          indices.push(places[own] as number);
        }
      }
    }
  }
  return { positions, indices };
}
