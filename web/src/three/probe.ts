// Measures an environment map whose pixels are only on the GPU, by drawing it as a blurred background.

import {
  Color,
  FloatType,
  NearestFilter,
  PerspectiveCamera,
  Scene,
  WebGLRenderTarget,
  type Texture,
  type WebGLRenderer,
} from 'three';

/** Blurred light hardly varies between these six ways, so their mean is that of the whole sphere. */
const WAYS = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]] as const; // prettier-ignore

/** A renderer keeps a background's shader with its scene, so one scene serves every reading. */
let backdrop: Scene | undefined;

/** Starts to read back one pixel for each way, and leaves the renderer as it was. */
function drawWays(map: Texture, renderer: WebGLRenderer, target: WebGLRenderTarget): Promise<ArrayLike<number>>[] {
  const scene = (backdrop ??= new Scene());
  scene.background = map;
  scene.backgroundBlurriness = 1;
  const camera = new PerspectiveCamera();
  const before = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
  const usesXr = renderer.xr.enabled;
  renderer.xr.enabled = false;
  try {
    return WAYS.map(([x, y, z]) => {
      camera.lookAt(x, y, z);
      renderer.setRenderTarget(target);
      renderer.render(scene, camera);
      // WebGPURenderer makes the array itself.
      const into = 'isWebGPURenderer' in renderer ? undefined : new Float32Array(4);
      return renderer.readRenderTargetPixelsAsync(target, 0, 0, 1, 1, into as Float32Array);
    });
  } finally {
    scene.background = null;
    renderer.xr.enabled = usesXr;
    renderer.setRenderTarget(...before);
  }
}

/** The map's mean, in linear light. Either of three's renderers will do, while it is not rendering. @internal */
export async function probeMean(map: Texture, renderer: WebGLRenderer): Promise<Color> {
  const filters = { minFilter: NearestFilter, magFilter: NearestFilter };
  const target = new WebGLRenderTarget(1, 1, { type: FloatType, depthBuffer: false, ...filters });
  try {
    const sum = new Color(0, 0, 0);
    for (const pixel of await Promise.all(drawWays(map, renderer, target))) sum.add(new Color().fromArray(pixel));
    return sum.multiplyScalar(1 / WAYS.length);
  } finally {
    target.dispose();
  }
}
