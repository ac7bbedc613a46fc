import { MathUtils, Vector3, type Camera, type OrthographicCamera, type PerspectiveCamera } from 'three';
import type { Camera as MoteCamera } from '../types.js';

const position = new Vector3();
const forward = new Vector3();
const up = new Vector3();

export function isParallel(camera: Camera): boolean {
  return camera.projectionMatrix.elements[11] === 0;
}

/**
 * The centred view that holds all that `camera` sees, whatever its zoom or view offset. It is `null` when the camera
 * sees nothing, as when its canvas has no size.
 */
export function describeCamera(camera: Camera): MoteCamera | null {
  const projection = camera.projectionMatrix.elements;
  const parallel = isParallel(camera);
  const halfWidth = (1 + Math.abs(projection[parallel ? 12 : 8])) / Math.abs(projection[0]);
  const halfHeight = (1 + Math.abs(projection[parallel ? 13 : 9])) / Math.abs(projection[5]);
  const aspect = halfWidth / halfHeight;
  if (!(aspect > 0 && aspect < Infinity)) return null;

  position.setFromMatrixPosition(camera.matrixWorld);
  up.setFromMatrixColumn(camera.matrixWorld, 1);
  forward.setFromMatrixColumn(camera.matrixWorld, 2).normalize().negate();

  // A parallel view may begin behind its camera, and the engine's must begin in front.
  const { near = 0.01, far = Infinity } = camera as Partial<PerspectiveCamera | OrthographicCamera>;
  const retreat = near > 0 ? 0 : 0.01 - near;
  position.addScaledVector(forward, -retreat);

  return {
    position: position.toArray(),
    target: forward.add(position).toArray(),
    up: up.toArray(),
    aspect,
    near: near + retreat,
    far: far + retreat,
    ...(parallel ? { height: 2 * halfHeight } : { fov: 2 * MathUtils.radToDeg(Math.atan(halfHeight)) }),
  };
}
