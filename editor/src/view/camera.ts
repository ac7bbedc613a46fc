/** Between a preview's camera and three's. */
import type { Camera } from 'mote-particles';
import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import type { JsonObject } from '../model/json';
import { snap, stepFor, tidy } from '../model/numbers';
import { distanceOf } from '../model/points';

export type ViewCamera = PerspectiveCamera | OrthographicCamera;

/** The shape of a preview's picture, as the `mote` command draws it by default. */
const frameAspect = 16 / 9;

/** The share of a pane's height that the preview's frame can take, if all its width is to show. */
export function frameShareOf(aspect: number): number {
  return Math.min(aspect / frameAspect, 1);
}

/** Gives the camera's own angle or height `share` of a picture of this shape. */
export function setAspect(camera: ViewCamera, aspect: number, share = 1): void {
  const [width, height] = [aspect / share, 1 / share];
  if (camera instanceof OrthographicCamera)
    Object.assign(camera, { left: -camera.top * aspect, right: camera.top * aspect });
  camera.setViewOffset(aspect, 1, (aspect - width) / 2, (1 - height) / 2, width, height);
}

export function createCamera(settings: Camera, aspect: number): ViewCamera {
  const { position, target, up = [0, 1, 0], fov = 45, height = 0 } = settings;
  const reach = Math.max(distanceOf(settings), height);
  const camera =
    height > 0
      ? new OrthographicCamera(0, 0, height / 2, -height / 2, 0, reach * 100)
      : new PerspectiveCamera(fov, aspect, reach / 1000, reach * 1000);
  camera.position.fromArray(position);
  camera.up.fromArray(up);
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  setAspect(camera, aspect);
  return camera;
}

export function describeCamera(camera: ViewCamera, target: Vector3): Camera {
  const lens = camera instanceof PerspectiveCamera ? { fov: camera.fov } : { height: (2 * camera.top) / camera.zoom };
  return { position: camera.position.toArray(), target: target.toArray(), up: camera.up.toArray(), ...lens };
}

/** Seen from straight above, only the smallest lean of the camera says which way it is turned. */
const leastLean = 0.002;

/** The camera as a file holds it, in few digits. */
export function spellCamera(camera: ViewCamera, target: Vector3): JsonObject {
  const described = describeCamera(camera, target);
  const distance = distanceOf(described);
  const offset = camera.position.clone().sub(target);
  const lean = () => offset.clone().projectOnPlane(camera.up).length();
  if (lean() < leastLean * distance) {
    const heading = new Vector3(0, 1, 0).applyQuaternion(camera.quaternion).projectOnPlane(camera.up);
    offset
      .projectOnVector(camera.up)
      .addScaledVector(heading.normalize(), -leastLean * distance * Math.sign(offset.dot(camera.up)));
  }
  const center = target.toArray().map((x) => snap(x, stepFor(distance)));
  const { up = [0, 1, 0], fov = 45, height } = described;
  return {
    position: offset.toArray().map((x, axis) => tidy((center[axis] ?? 0) + snap(x, stepFor(lean())))),
    target: center,
    ...(up.join() !== '0,1,0' && { up: up.map((x) => tidy(x, 4)) }),
    ...(height ? { height: tidy(height, 4) } : { fov: tidy(fov, 4) }),
  };
}
