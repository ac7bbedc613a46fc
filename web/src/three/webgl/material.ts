// WebGPURenderer's build of three.js lacks UniformsLib, and a page may map "three" to that. So it is not imported by name.
import * as THREE from 'three';
import { GLSL3, ShaderMaterial, type WebGLProgramParametersWithUniforms } from 'three';
import type { Drawing } from '../../material.js';
import { BLEND_TABLE } from '../../tables.js';
import { blendOf, CASTER_STATE, isSoft, stateOf } from '../state.js';
import { makeUniforms, type Uniforms } from '../uniforms.js';
import { fragmentShader, outputDefines, vertexShader } from './shaders.js';

/** What a material draws for: a camera of either kind, or a light's shadow map. @internal */
export type Purpose = 'perspective' | 'parallel' | 'shadow';

/** @internal */
export class BatchMaterial extends ShaderMaterial {
  declare uniforms: Uniforms;

  constructor(drawing: Drawing, purpose: Purpose) {
    const { shader } = drawing.material;
    const blend = blendOf(drawing);
    const casts = purpose === 'shadow';
    const lights = Boolean(shader?.isLit) && !casts;
    const { vertex, fragment } = drawing.readShaders({ language: 'glsl-es', variant: drawing.variant, isPart: true });
    super({
      ...stateOf(drawing),
      ...(casts ? CASTER_STATE : {}),
      glslVersion: GLSL3,
      vertexShader: vertexShader(vertex),
      fragmentShader: fragmentShader(fragment),
      uniforms: {
        ...THREE.UniformsUtils.merge([THREE.UniformsLib.fog, lights ? THREE.UniformsLib.lights : {}]),
        ...makeUniforms(),
      },
      defines: {
        MOTE_CASTS: casts,
        MOTE_RECEIVES: lights,
        MOTE_SOFTENS: isSoft(drawing) && !casts,
        MOTE_REFRACTS: shader?.refracts ?? false,
        MOTE_PLAIN_DEPTH: purpose !== 'perspective',
        MOTE_TINTS: blend === 'multiply',
        MOTE_COVERS: String(BLEND_TABLE[blend].covers),
      },
      lights,
      fog: !casts,
      clipping: true,
    });
  }

  /** Called for each kind of target that this is drawn to. */
  override onBeforeCompile(parameters: WebGLProgramParametersWithUniforms): void {
    parameters.fragmentShader = outputDefines(parameters) + parameters.fragmentShader;
  }
}
