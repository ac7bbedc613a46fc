// In a world, y is up. Where the scene's up is another way, the whole world is turned within the scene.

import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Collider } from '../collider.js';
import { MoteError } from '../error.js';

const Y = new Vector3(0, 1, 0);
const IDENTITY = new Matrix4();

/** The shortest turn from one unit vector to a direction. `name` is the direction's, for an error. @internal */
export function turnTo(direction: Vector3, name: string, from = Y): Matrix4 {
  const length = direction.length();
  if (!(length > 0 && length < Infinity)) throw new MoteError(`${name} must be finite, and not zero`);
  return new Matrix4().makeRotationFromQuaternion(
    new Quaternion().setFromUnitVectors(from, direction.clone().divideScalar(length)),
  );
}

/** Turns a world until its y is along `up`. What is in it turns too, about `pivot`, which is only needed then. @internal */
export function standUp(worldToScene: Matrix4, up: Vector3, pivot: () => Vector3 | undefined): void {
  const present = Y.clone().transformDirection(worldToScene);
  if (present.distanceToSquared(up.clone().normalize()) < 1e-16) return;
  const center = pivot();
  const turn = turnTo(up, 'down', center ? present : Y);
  if (center) worldToScene.premultiply(turn.setPosition(center.clone().sub(center.applyMatrix4(turn))));
  else worldToScene.copy(turn);
}

/** Lets a collider work in the scene's coordinates, however the world is turned. @internal */
export function inScene(collider: Collider, worldToScene: () => Matrix4): Collider {
  const vector = new Vector3();
  return (sweep) => {
    const matrix = worldToScene();
    const count = matrix.equals(IDENTITY) ? 0 : sweep.count;
    const apply = ([x, y, z]: typeof sweep.start | typeof sweep.normal, by: Matrix4) => {
      for (let i = 0; i < count; i++) {
        ({ x: x[i], y: y[i], z: z[i] } = vector.set(x[i] ?? 0, y[i] ?? 0, z[i] ?? 0).applyMatrix4(by));
      }
    };
    apply(sweep.start, matrix);
    apply(sweep.end, matrix);
    collider(sweep);
    apply(sweep.normal, matrix.clone().setPosition(0, 0, 0).transpose());
  };
}
