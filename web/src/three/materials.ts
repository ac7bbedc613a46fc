import {
  BackSide,
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  FrontSide,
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
  Vector3,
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
    u_target_size: pair(),
    u_depth_to_clip: pair(),
    u_log_depth: number(),
    u_texture: texture(),
    u_stack: { value: new Vector3() },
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
        MOTE_TINTS: blend === 'multiply',
        MOTE_COVERS: String(blend === 'alpha' || blend === 'opaque'),
      },
      ...BLENDING[blend],
      transparent: !solid,
      depthWrite: solid,
      depthTest,
      side: kind === 'meshes' ? FrontSide : DoubleSide,
      forceSinglePass: true,
      fog: true,
      clipping: true,
    });
  }

  /** Meshes are culled by their winding, which a mirror turns round. */
  setMirrored(mirrored: boolean): void {
    if (this.side !== DoubleSide) this.side = mirrored ? BackSide : FrontSide;
  }

  /** A tint cannot reach the page behind the canvas, so there it covers the page with black, to darken it. */
  setOverPage(overPage: boolean): void {
    if (this.blendSrc !== DstColorFactor) return;
    this.blendSrcAlpha = overPage ? OneFactor : ZeroFactor;
    this.blendDstAlpha = overPage ? OneMinusSrcAlphaFactor : OneFactor;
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
