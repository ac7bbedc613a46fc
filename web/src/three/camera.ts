import {
  MathUtils,
  Vector3,
  type ArrayCamera,
  type Camera,
  type Matrix4,
  type OrthographicCamera,
  type PerspectiveCamera,
} from 'three';
import type { Camera as MoteCamera } from '../types.js';

/** A frame to draw, and the cameras that show it. */
export interface Sight {
  readonly view: MoteCamera;
  readonly cameras: readonly Camera[];
}

/** Cameras at most this far apart, in their own units, are the eyes of one head. */
const EYE_SPAN = 0.1;
/** The widest half angle of a view that eyes can share, in radians. */
const WIDEST = 1.5;

const position = new Vector3();
const forward = new Vector3();
const up = new Vector3();

export function isParallel(camera: Camera): boolean {
  return camera.projectionMatrix.elements[11] === 0;
}

export function isMirrored({ projectionMatrix: { elements }, matrixWorldInverse }: Camera): boolean {
  return elements[0] * elements[5] * matrixWorldInverse.determinant() < 0;
}

export function isArray(camera: Camera): camera is ArrayCamera {
  return 'isArrayCamera' in camera;
}

/** The length in the scene of one of the camera's units. It is 1 except in a WebXR rig that is scaled. */
function unitOf(camera: Camera): number {
  return 1 / camera.matrixWorldInverse.getMaxScaleOnAxis();
}

/**
 * The centred view that holds all that `camera` sees, whatever its zoom or view offset. It is `null` when the camera
 * sees nothing, as when its canvas has no size.
 */
function describe(camera: Camera): Required<MoteCamera> | null {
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
  const unit = unitOf(camera);
  position.addScaledVector(forward, -retreat * unit);

  return {
    position: position.toArray(),
    target: forward.add(position).toArray(),
    up: up.toArray(),
    aspect,
    near: (near + retreat) * unit,
    far: (far + retreat) * unit,
    height: parallel ? 2 * halfHeight * unit : 0,
    fov: parallel ? 0 : 2 * MathUtils.radToDeg(Math.atan(halfHeight)),
  };
}

/** One view that holds all that two eyes see; `null` if the cameras are not a pair of eyes. */
function describeEyes(cameras: readonly Camera[]): MoteCamera | null {
  const [left, right] = cameras.length === 2 && !cameras.some(isParallel) ? cameras.map(describe) : [];
  if (!left || !right) return null;
  const span = position.fromArray(left.position).distanceTo(new Vector3(...right.position));
  if (span > EYE_SPAN * unitOf(cameras[0] as Camera)) return null;

  // Each eye sees within a cone, and the shared view holds a cone round both.
  const gaze = (eye: MoteCamera) => new Vector3(...eye.target).sub(new Vector3(...eye.position));
  const cone = (eye: typeof left) => Math.atan(Math.tan(MathUtils.degToRad(eye.fov / 2)) * Math.hypot(1, eye.aspect));
  const angle = Math.max(cone(left), cone(right)) + gaze(left).angleTo(gaze(right)) / 2;
  if (angle > WIDEST) return null;
  const retreat = span / 2 / Math.sin(angle);
  forward.addVectors(gaze(left), gaze(right)).normalize();
  position.lerp(new Vector3(...right.position), 0.5).addScaledVector(forward, -retreat);

  return {
    position: position.toArray(),
    target: forward.add(position).toArray(),
    up: left.up,
    aspect: 1,
    near: Math.min(left.near, right.near) * Math.cos(angle),
    far: Math.max(left.far, right.far) / Math.cos(angle) + retreat + span,
    fov: 2 * MathUtils.radToDeg(angle),
  };
}

function transform(view: MoteCamera, matrix: Matrix4): MoteCamera {
  return {
    ...view,
    position: position.fromArray(view.position).applyMatrix4(matrix).toArray(),
    target: forward.fromArray(view.target).applyMatrix4(matrix).toArray(),
    up: up
      .fromArray(view.up ?? [0, 1, 0])
      .transformDirection(matrix)
      .toArray(),
  };
}

/**
 * The frames that `camera` needs, in the space that `toWorld` leads to. An `ArrayCamera` needs one for each of its cameras, but a pair of eyes shares one, so
 * that both see the same particles in the same order.
 */
export function listSights(camera: Camera, toWorld: Matrix4): Sight[] {
  const cameras = isArray(camera) ? camera.cameras : [camera];
  const shared = describeEyes(cameras);
  if (shared) return [{ view: transform(shared, toWorld), cameras }];
  return cameras.flatMap((one) => {
    const view = describe(one);
    return view ? [{ view: transform(view, toWorld), cameras: [one] }] : [];
  });
}
