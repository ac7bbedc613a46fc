// Keeps a world's bodies the same as some three.js objects.

import { Matrix4, Quaternion, Vector3, type Mesh, type Object3D } from 'three';
import type { Transform } from '../types.js';
import type { World } from '../world.js';
import { countTriangles, findMeshes, gatherTriangles, shapeVersion } from './shapes.js';

/** Obstacles take the ids from here on, which leaves the lower ones to surfaces and to the user. */
const FIRST_OBSTACLE_ID = 2 ** 23;

/**
 * Each body costs every step a little, and a change to one costs in proportion to its size. So meshes share a body, up to
 * this many triangles, for as long as they stand still.
 */
const SHARED_TRIANGLES = 30_000;

const areEqual = (a: readonly number[], b: readonly number[]): boolean =>
  a.length === b.length && a.every((each, index) => each === b[index]);

/** The part of a matrix that a body's transform can say: all but an uneven scale, a shear and a mirror. */
function evenPart(matrix: Matrix4): Matrix4 {
  const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  matrix.decompose(position, rotation, scale);
  const size = matrix.getMaxScaleOnAxis();
  if (!matrix.determinant()) return new Matrix4().setPosition(position.setFromMatrixPosition(matrix));
  return new Matrix4().compose(position, rotation.normalize(), scale.setScalar(size));
}

function toTransform(matrix: Matrix4): Transform {
  const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  matrix.decompose(position, rotation, scale);
  return { position: position.toArray(), rotation: rotation.toArray(), scale: scale.x };
}

/** A mesh as it was when it was last looked at. */
interface Sighting {
  readonly shape: readonly number[];
  readonly inScene: Matrix4;
  /** In its body's space, when its triangles were gathered. */
  readonly inBody: Matrix4;
}

/** One body. Its space follows `anchor`, or stands still if it has none. */
class Body {
  readonly meshes = new Map<Mesh, Sighting | undefined>();
  readonly id: number;
  readonly anchor: Object3D | undefined;
  triangles = 0;
  #toScene: Matrix4 | undefined;
  #placed: Matrix4 | undefined;
  #isStale = true;

  constructor(id: number, anchor?: Object3D) {
    this.id = id;
    this.anchor = anchor;
  }

  add(mesh: Mesh): void {
    this.meshes.set(mesh, undefined);
    this.triangles += countTriangles(mesh);
    this.#isStale = true;
  }

  remove(mesh: Mesh): void {
    this.meshes.delete(mesh);
    this.#isStale = true;
  }

  hasChanged(mesh: Mesh): boolean {
    const seen = this.meshes.get(mesh);
    return seen !== undefined && !(seen.inScene.equals(mesh.matrixWorld) && areEqual(seen.shape, shapeVersion(mesh)));
  }

  update(world: World, toWorld: Matrix4): void {
    const [first] = this.meshes.keys();
    if (this.anchor) this.#toScene = evenPart(this.anchor.matrixWorld);
    // Measured from one of them, the triangles are exact however far from the scene's origin they are.
    this.#toScene ??= new Matrix4().copyPosition(first?.matrixWorld ?? toWorld);
    const fromScene = this.#toScene.clone().invert();
    const inBody = (mesh: Mesh) => fromScene.clone().multiply(mesh.matrixWorld);
    for (const [mesh, seen] of this.anchor ? this.meshes : []) {
      const isRigid =
        seen &&
        inBody(mesh).elements.every((each, index) => Math.abs(each - (seen.inBody.elements[index] ?? 0)) < 1e-5);
      this.#isStale ||= !isRigid || !areEqual(seen.shape, shapeVersion(mesh));
    }

    const place = toWorld.clone().multiply(this.#toScene);
    if (this.#isStale) {
      const triangles = gatherTriangles(this.meshes.keys(), fromScene);
      const isPassable = this.id < FIRST_OBSTACLE_ID;
      world.setBody(this.id, triangles.indices.length ? { ...triangles, ...toTransform(place), isPassable } : null);
      for (const mesh of this.meshes.keys()) {
        this.meshes.set(mesh, { shape: shapeVersion(mesh), inScene: mesh.matrixWorld.clone(), inBody: inBody(mesh) });
      }
      this.#placed = triangles.indices.length ? place : undefined;
      this.#isStale = false;
    } else if (this.#placed && !this.#placed.equals(place)) {
      world.moveBody(this.id, toTransform((this.#placed = place)));
    }
  }
}

/** @internal */
export class Bodies {
  readonly #homes = new Map<Mesh, Body>();
  readonly #obstacles = new Map<number, Body>();
  readonly #surfaces = new Map<number, Body>();

  update(world: World, obstacles: readonly Object3D[], surfaces: readonly Object3D[], toWorld: Matrix4): void {
    this.#sortObstacles(findMeshes(obstacles));
    this.#sortSurfaces(surfaces);
    for (const bodies of [this.#obstacles, this.#surfaces]) {
      for (const body of bodies.values()) {
        body.update(world, toWorld);
        if (!body.meshes.size) bodies.delete(body.id);
      }
    }
  }

  #sortObstacles(meshes: Set<Mesh>): void {
    for (const [mesh, home] of this.#homes) {
      const stays = meshes.delete(mesh);
      if (stays && (home.anchor || !home.hasChanged(mesh))) continue;
      home.remove(mesh);
      if (stays) this.#house(mesh, this.#makeObstacle(mesh));
      else this.#homes.delete(mesh);
    }
    // Newcomers share only with each other, so that they make no older body be gathered again.
    let shared: Body | undefined;
    for (const mesh of meshes) {
      const triangles = countTriangles(mesh);
      if (triangles > SHARED_TRIANGLES || 'isSkinnedMesh' in mesh) {
        this.#house(mesh, this.#makeObstacle(mesh));
        continue;
      }
      if (!shared || shared.triangles + triangles > SHARED_TRIANGLES) shared = this.#makeObstacle();
      this.#house(mesh, shared);
    }
  }

  #sortSurfaces(surfaces: readonly Object3D[]): void {
    for (const [id, old] of this.#surfaces) {
      if (!surfaces[id]) for (const mesh of old.meshes.keys()) old.remove(mesh);
    }
    surfaces.forEach((object, id) => {
      const old = this.#surfaces.get(id);
      const body = old?.anchor === object ? old : new Body(id, object);
      const meshes = findMeshes([object]);
      for (const mesh of body.meshes.keys()) if (!meshes.delete(mesh)) body.remove(mesh);
      for (const mesh of meshes) body.add(mesh);
      this.#surfaces.set(id, body);
    });
  }

  #makeObstacle(anchor?: Mesh): Body {
    let id = FIRST_OBSTACLE_ID + this.#obstacles.size;
    while (this.#obstacles.has(id)) id++;
    const body = new Body(id, anchor);
    this.#obstacles.set(id, body);
    return body;
  }

  #house(mesh: Mesh, body: Body): void {
    body.add(mesh);
    this.#homes.set(mesh, body);
  }
}
