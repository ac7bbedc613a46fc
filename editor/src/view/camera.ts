/** Between a preview's camera and three's. */
import type { Camera } from 'mote-particles';
import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';

export type ViewCamera = PerspectiveCamera | OrthographicCamera;

export function distanceOf({ position, target }: Camera): number {
  return new Vector3(...position).distanceTo(new Vector3(...target));
}

export function setAspect(camera: ViewCamera, aspect: number): void {
  if (camera instanceof PerspectiveCamera) camera.aspect = aspect;
  else Object.assign(camera, { left: -camera.top * aspect, right: camera.top * aspect });
  camera.updateProjectionMatrix();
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
