// How a drawing meets the picture: its blending, depth and sides, which are the same on both renderers.

import {
  BackSide,
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  FrontSide,
  NoBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  REVISION,
  ZeroFactor,
  type Material,
  type MaterialParameters,
} from 'three';
import type { Drawing } from '../material.js';
import { BLEND_TABLE, type Blend } from '../tables.js';

const FACTORS = {
  ZERO: ZeroFactor,
  ONE: OneFactor,
  DST_COLOR: DstColorFactor,
  ONE_MINUS_SRC_ALPHA: OneMinusSrcAlphaFactor,
  ONE_MINUS_SRC_COLOR: OneMinusSrcColorFactor,
} as const;

/** @internal */
export const blendOf = ({ material }: Drawing): Blend => (material.shader?.refracts ? 'alpha' : material.blend);

/** @internal */
export const isSoft = ({ material }: Drawing): boolean =>
  material.softness > 0 && material.depthTest && (material.blend !== 'opaque' || Boolean(material.shader?.refracts));

/** Before this release, three.js packs a shadow map's depth into its colour, which the engine's shaders do not write. */
const HAS_DEPTH_SHADOW_MAPS = parseInt(REVISION) >= 182;

/** Meshes that hide what is behind them do, wherever they are at least half opaque. @internal */
export const castsShadow = ({ kind, material }: Drawing): boolean =>
  HAS_DEPTH_SHADOW_MAPS && kind === 'meshes' && BLEND_TABLE[material.blend].covers && !material.shader?.refracts;

/** @internal */
export function stateOf(drawing: Drawing): MaterialParameters {
  const { depthTest, shader } = drawing.material;
  const blend = blendOf(drawing);
  const { source, behind, covers } = BLEND_TABLE[blend];
  // What writes depth is drawn with the scene's solid things.
  const solid = blend === 'opaque' && depthTest;
  return {
    name: `mote ${drawing.kind}`,
    blending: behind === 'ZERO' ? NoBlending : CustomBlending,
    blendSrc: FACTORS[source],
    blendDst: FACTORS[behind],
    ...(shader?.refracts || !covers ? { blendSrcAlpha: ZeroFactor, blendDstAlpha: OneFactor } : {}),
    transparent: !solid,
    depthWrite: solid,
    depthTest,
    side: drawing.kind === 'meshes' ? FrontSide : DoubleSide,
    shadowSide: DoubleSide,
    forceSinglePass: true,
  };
}

/** Both sides of a mesh cast, so the depth is pushed away from the light, or a lit side would shadow itself. @internal */
export const CASTER_STATE = {
  blending: NoBlending,
  depthTest: true,
  depthWrite: true,
  side: DoubleSide,
  polygonOffset: true,
  polygonOffsetFactor: 3,
  polygonOffsetUnits: 4,
} satisfies MaterialParameters;

/** Meshes are culled by their winding, which a mirror turns round. @internal */
export function setMirrored(material: Material, mirrored: boolean): void {
  if (material.side !== DoubleSide) material.side = mirrored ? BackSide : FrontSide;
}

/** A tint cannot reach the page behind the canvas, so there it covers the page with black, to darken it. @internal */
export function setOverPage(material: Material, overPage: boolean): void {
  if (material.blendSrc !== DstColorFactor) return;
  material.blendSrcAlpha = overPage ? OneFactor : ZeroFactor;
  material.blendDstAlpha = overPage ? OneMinusSrcAlphaFactor : OneFactor;
}
