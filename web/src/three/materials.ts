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
import { BLEND_TABLE, MATERIAL_UNIFORMS, type Blend, type MaterialMembers } from '../tables.js';
import { fragmentShader, outputDefines, vertexShader } from './shaders.js';

const FACTORS = {
  ZERO: ZeroFactor,
  ONE: OneFactor,
  DST_COLOR: DstColorFactor,
  ONE_MINUS_SRC_ALPHA: OneMinusSrcAlphaFactor,
  ONE_MINUS_SRC_COLOR: OneMinusSrcColorFactor,
} as const;

function blending(blend: Blend) {
  const { source, behind, covers } = BLEND_TABLE[blend];
  return {
    blending: behind === 'ZERO' ? NoBlending : CustomBlending,
    blendSrc: FACTORS[source],
    blendDst: FACTORS[behind],
    ...(covers ? {} : { blendSrcAlpha: ZeroFactor, blendDstAlpha: OneFactor }),
  };
}

type MemberUniforms = Record<(typeof MATERIAL_UNIFORMS)[number][0], { value: MaterialMembers[keyof MaterialMembers] }>;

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
    u_blend: number(),
    ...(Object.fromEntries(MATERIAL_UNIFORMS.map(([name]) => [name, number()])) as MemberUniforms),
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
      vertexShader,
      fragmentShader,
      defines: {
        [`MOTE_${kind.toUpperCase()}`]: true,
        MOTE_PARALLEL: parallel,
        MOTE_TINTS: blend === 'multiply',
        MOTE_COVERS: String(BLEND_TABLE[blend].covers),
      },
      ...blending(blend),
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
