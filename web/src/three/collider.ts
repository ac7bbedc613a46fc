import {
  BatchedMesh,
  Camera,
  InstancedMesh,
  Matrix4,
  Raycaster,
  type Intersection,
  type Object3D,
  type Vector3,
} from 'three';
import type { Collider } from '../collider.js';

const matrix = new Matrix4();

function sceneNormal({ object, instanceId, batchId }: Intersection, normal: Vector3): Vector3 {
  if (object instanceof InstancedMesh) object.getMatrixAt(instanceId ?? 0, matrix);
  else if (object instanceof BatchedMesh) object.getMatrixAt(batchId ?? 0, matrix);
  else matrix.identity();
  return normal.transformDirection(matrix.premultiply(object.matrixWorld).invert().transpose());
}

/**
 * Makes a collider of the meshes among `objects` and their descendants, as they are at each step. It casts a ray for
 * each particle's centre, so it suits a few thousand particles and simple meshes.
 */
export function collideWith(...objects: Object3D[]): Collider {
  const raycaster = new Raycaster();
  raycaster.layers.enableAll();
  raycaster.camera = new Camera(); // a sprite throws without one
  const { origin, direction } = raycaster.ray;
  const place = (to: Vector3, [x, y, z]: readonly [Float64Array, Float64Array, Float64Array], i: number) =>
    to.set(x[i] ?? 0, y[i] ?? 0, z[i] ?? 0);

  return ({ count, start, end, fraction, normal }) => {
    for (const object of objects) object.updateWorldMatrix(true, true);
    for (let i = 0; i < count; i++) {
      raycaster.far = place(direction, end, i)
        .sub(place(origin, start, i))
        .length();
      direction.normalize();
      const hit = raycaster.intersectObjects(objects).find(({ face }) => face);
      if (!hit?.face) continue;
      const facing = sceneNormal(hit, hit.face.normal);
      if (facing.dot(direction) > 0) facing.negate();
      fraction[i] = hit.distance / raycaster.far;
      [normal[0][i], normal[1][i], normal[2][i]] = facing.toArray();
    }
  };
}
