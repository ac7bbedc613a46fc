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
  type IUniform,
  type Texture,
  type WebGLProgramParametersWithUniforms,
} from 'three';
import type { Drawing } from '../material.js';
import { BLEND_TABLE, MATERIAL_UNIFORMS, type Blend, type MaterialMembers } from '../tables.js';
import { fragmentShader, outputDefines, vertexShader } from './shaders.js';
import type { SheetTexture } from './textures.js';

const FACTORS = {
  ZERO: ZeroFactor,
  ONE: OneFactor,
  DST_COLOR: DstColorFactor,
  ONE_MINUS_SRC_ALPHA: OneMinusSrcAlphaFactor,
  ONE_MINUS_SRC_COLOR: OneMinusSrcColorFactor,
} as const;

function blending(blend: Blend, keepsAlpha: boolean) {
  const { source, behind } = BLEND_TABLE[blend];
  return {
    blending: behind === 'ZERO' ? NoBlending : CustomBlending,
    blendSrc: FACTORS[source],
    blendDst: FACTORS[behind],
    ...(keepsAlpha ? { blendSrcAlpha: ZeroFactor, blendDstAlpha: OneFactor } : {}),
  };
}

type MemberUniforms = Record<(typeof MATERIAL_UNIFORMS)[number][0], { value: MaterialMembers[keyof MaterialMembers] }>;

const MOST_MAPS = 8;

function makeUniforms(maps: number) {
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
    u_picture_down: number(),
    u_fog_color: { value: new Vector3() },
    u_fog: { value: new Vector3() },
    u_sheets: { value: new Float32Array(4 * (1 + MOST_MAPS)) },
    u_surroundings: { value: null as Float32Array | null },
    u_texture: texture(),
    u_scene_depth: texture(),
    u_scene_color: texture(),
    ...(Object.fromEntries(Array.from({ length: maps }, (_, index) => [`u_map${index}`, texture()])) as object),
    u_blend: number(),
    ...(Object.fromEntries(MATERIAL_UNIFORMS.map(([name]) => [name, number()])) as MemberUniforms),
  };
}

/** @internal */
export class BatchMaterial extends ShaderMaterial {
  declare uniforms: ReturnType<typeof makeUniforms>;

  constructor(drawing: Drawing, variant: number, parallel: boolean) {
    const { kind, material } = drawing;
    const { shader, depthTest } = material;
    const refracts = shader?.refracts ?? false;
    const blend = refracts ? 'alpha' : material.blend;
    const { vertex, fragment } = drawing.readShaders({ language: 'glsl-es', variant, isPart: true });
    // What writes depth is drawn with the scene's solid things.
    const solid = blend === 'opaque' && depthTest;
    super({
      name: `mote ${kind}`,
      glslVersion: GLSL3,
      vertexShader: vertexShader(vertex),
      fragmentShader: fragmentShader(fragment),
      uniforms: makeUniforms(shader?.maps.length ?? 0),
      defines: {
        MOTE_REFRACTS: refracts,
        MOTE_PARALLEL: parallel,
        MOTE_TINTS: blend === 'multiply',
        MOTE_COVERS: String(BLEND_TABLE[blend].covers),
      },
      ...blending(blend, refracts || !BLEND_TABLE[blend].covers),
      transparent: !solid,
      depthWrite: solid,
      depthTest,
      side: kind === 'meshes' ? FrontSide : DoubleSide,
      forceSinglePass: true,
      fog: true,
      clipping: true,
    });
  }

  /** The material's own texture comes first, and then its maps. */
  setTextures(textures: readonly SheetTexture[]): void {
    const uniforms: ShaderMaterial['uniforms'] = this.uniforms;
    for (const [index, texture] of textures.entries()) {
      (uniforms[index ? `u_map${index - 1}` : 'u_texture'] as IUniform).value = texture;
      this.uniforms.u_sheets.value.set(texture.sheet, 4 * index);
    }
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

/** Editing an effect makes a new shader with each change, so beyond this many the one that was used longest ago goes. */
const MOST_MATERIALS = 256;

/** One material for each combination of the states that are not uniforms. @internal */
export class Materials {
  readonly #materials = new Map<string, BatchMaterial>();

  get(drawing: Drawing, variant: number, parallel: boolean): BatchMaterial {
    const { shader, blend, depthTest } = drawing.material;
    const key = [drawing.kind, shader?.id, variant, blend, depthTest, parallel].join();
    const material = this.#materials.get(key) ?? new BatchMaterial(drawing, variant, parallel);
    this.#materials.delete(key);
    this.#materials.set(key, material);
    for (const [oldest, unused] of this.#materials) {
      if (this.#materials.size <= MOST_MATERIALS) break;
      unused.dispose();
      this.#materials.delete(oldest);
    }
    return material;
  }

  dispose(): void {
    for (const material of this.#materials.values()) material.dispose();
    this.#materials.clear();
  }
}
