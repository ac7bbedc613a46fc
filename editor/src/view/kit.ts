/** What drawing needs from one of three.js's renderers. webgl.ts and webgpu.ts each make one. */
import type { WorldOptions } from 'mote-particles';
import type { WorldView } from 'mote-particles/three';
import type { Camera, IUniform, Material, Object3D, Texture, Vector3, WebGLRenderTarget } from 'three';

export interface Renderer {
  readonly domElement: HTMLCanvasElement;
  setDrawingBufferSize(width: number, height: number, pixelRatio: number): void;
  setRenderTarget(target: WebGLRenderTarget | null): void;
  clear(): void;
  render(scene: Object3D, camera: Camera): void;
  dispose(): void;
}

export interface Uniforms {
  /** The preview's gradient, which is even in sRGB. It is drawn, not styled, so that every blend can act on it. */
  top: IUniform<Vector3>;
  bottom: IUniform<Vector3>;
  /** The share of the canvas's height that the gradient spans. */
  share: IUniform<number>;
  /** 1 to write it as linear light. */
  isLinear: IUniform<number>;

  /** src/shader/drawing/finish.glsl describes these, and the three passes that read them. */
  u_source: IUniform<Texture>;
  u_glow: IUniform<Texture>;
  u_exposure: IUniform<number>;
  u_threshold: IUniform<number>;
  u_from_next: IUniform<number>;
  u_strength: IUniform<number>;
  u_tone_map: IUniform<number>;
}

/** Each is drawn on one triangle that covers the target. */
export type Pass = 'backdrop' | 'shrink' | 'gather' | 'result';

export interface Kit {
  /** It clears nothing by itself. */
  readonly renderer: Renderer;
  /** If there is one, particles are simulated on it. */
  readonly gpu?: WorldOptions['gpu'];
  readonly view: WorldView;
  readonly uniforms: Uniforms;
  readonly passes: Readonly<Record<Pass, Material>>;
  /** Has the particles that `draw` draws blend in linear light, or else in sRGB. */
  blending(isLinear: boolean, draw: () => void): void;
}
