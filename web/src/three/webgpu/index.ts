import { Particles as WebGLParticles } from '../particles.js';
import { WorldView as WebGLWorldView } from '../world-view.js';
import { WebGPUPainter } from './painter.js';

export * from '../index.js';

/** The `Particles` of `mote-particles/three`, for `WebGPURenderer`. */
export class Particles extends WebGLParticles {
  /** @internal */
  static override painter = WebGPUPainter;
}

/** The `WorldView` of `mote-particles/three`, for `WebGPURenderer`. */
export class WorldView extends WebGLWorldView {
  /** @internal */
  static override painter = WebGPUPainter;
}
