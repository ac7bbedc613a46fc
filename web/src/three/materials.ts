import {
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  GLSL3,
  Matrix4,
  NoBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  Vector2,
  ZeroFactor,
  type Texture,
  type WebGLProgramParametersWithUniforms,
} from 'three';
import type { Batch } from '../frame.js';
import { fragmentShader, outputDefines, vertexShader } from './shaders.js';

/** In the order of `mote_blend`. */
export const BLENDS = ['alpha', 'add', 'multiply', 'screen', 'opaque'] as const;

const KEEP_ALPHA = { blending: CustomBlending, blendSrcAlpha: ZeroFactor, blendDstAlpha: OneFactor } as const;
const BLENDING = {
  alpha: { blending: CustomBlending, blendSrc: OneFactor, blendDst: OneMinusSrcAlphaFactor },
  add: { ...KEEP_ALPHA, blendSrc: OneFactor, blendDst: OneFactor },
  multiply: { ...KEEP_ALPHA, blendSrc: DstColorFactor, blendDst: OneMinusSrcAlphaFactor },
  screen: { ...KEEP_ALPHA, blendSrc: OneFactor, blendDst: OneMinusSrcColorFactor },
  opaque: { blending: NoBlending },
} as const;

function makeUniforms() {
  const number = () => ({ value: 0 });
  const pair = () => ({ value: new Vector2() });
  const texture = () => ({ value: null as Texture | null });
  return {
    ...UniformsUtils.clone(UniformsLib.fog),
    u_view: { value: new Matrix4() },
    u_projection: { value: new Matrix4() },
    u_viewport: pair(),
    u_depth_to_clip: pair(),
    u_log_depth: number(),
    u_texture: texture(),
    u_scene_depth: texture(),
    u_softness: number(),
    u_blend: number(),
    u_intensity: number(),
    u_cell_scale: number(),
    u_frames: number(),
    u_pivot: pair(),
    u_attenuation: number(),
    u_reference_height: number(),
    u_line_width: number(),
    u_shading: number(),
  };
}

/** @internal */
export class BatchMaterial extends ShaderMaterial {
  override uniforms = makeUniforms();

  constructor({ kind, material: { blend, depthTest } }: Batch, parallel: boolean) {
    // What writes depth is drawn with the scene's solid things.
    const solid = blend === 'opaque' && depthTest;
    super({
      name: `mote ${kind}`,
      glslVersion: GLSL3,
      vertexShader: vertexShader(kind),
      fragmentShader,
      defines: {
        [`MOTE_${kind.toUpperCase()}`]: true,
        MOTE_PARALLEL: parallel,
        MOTE_COVERS: String(blend === 'alpha' || blend === 'opaque'),
      },
      ...BLENDING[blend],
      transparent: !solid,
      depthWrite: solid,
      depthTest,
      side: DoubleSide,
      forceSinglePass: true,
      fog: true,
    });
  }

  /** Called for each kind of target that this is drawn to. */
  override onBeforeCompile(parameters: WebGLProgramParametersWithUniforms): void {
    parameters.fragmentShader = outputDefines(parameters) + parameters.fragmentShader;
  }
}

/** One material for each combination of the states that are not uniforms. @internal */
export class Materials {
  readonly #materials = new Map<string, BatchMaterial>();

  get(batch: Batch, parallel: boolean): BatchMaterial {
    const key = [batch.kind, batch.material.blend, batch.material.depthTest, parallel].join();
    const material = this.#materials.get(key) ?? new BatchMaterial(batch, parallel);
    this.#materials.set(key, material);
    return material;
  }

  dispose(): void {
    for (const material of this.#materials.values()) material.dispose();
    this.#materials.clear();
  }
}
