// What a draw takes from the scene through three's own nodes: the sun's shadow, the depth behind it, and the fog.

import {
  DepthFormat,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  UnsignedInt248Type,
  UnsignedIntType,
  type Light,
} from 'three';
import {
  cameraFar,
  cameraNear,
  float,
  lightingContext,
  lights,
  logarithmicDepthToViewZ,
  output,
  screenUV,
  uniform,
  vec3,
  vec4,
  viewportTexture,
} from 'three/tsl';
import { LightingModel, type LightingModelDirectInput, type Node, type Renderer } from 'three/webgpu';
import { isSunlike } from '../scene-light.js';
import { drawn, forEachDraw } from './inputs.js';
import type { Builder } from './stage.js';

/** In place of light, it adds up how much of the frame's sun is hidden. */
class Shade extends LightingModel {
  override direct({ lightNode, reflectedLight }: LightingModelDirectInput): void {
    const { light, shadowNode } = lightNode as unknown as { light: Light; shadowNode: Node<'float'> | null };
    const isSun = forEachDraw(uniform(0), (frame) => Number(drawn(frame).setting.sun === light));
    if (shadowNode) (reflectedLight.directDiffuse as Node<'vec3'>).addAssign(vec3(shadowNode).oneMinus().mul(isSun));
  }
}

/** The share of the sun that reaches the pixel; `undefined` if there are no shadows. @internal */
export function sunlight(builder: Builder): Node | undefined {
  const casters = builder.lightsNode.getLights().filter((light) => isSunlike(light) && light.castShadow);
  if (!builder.object.receiveShadow || !builder.renderer.shadowMap.enabled || !casters.length) return undefined;
  return float(1).sub((lightingContext(lights(casters), new Shade()) as unknown as Node<'vec3'>).g);
}

/** One node for each format, so that the depth is copied once in a render. */
const depthCopies = new Map<string, ReturnType<typeof viewportTexture>>();

/** A copy must have the format of its source. */
function copyOfDepth(renderer: Renderer) {
  const target = renderer.getRenderTarget();
  const hasStencil = target?.stencilBuffer ?? renderer.stencil;
  const usual = renderer.reversedDepthBuffer ? FloatType : hasStencil ? UnsignedInt248Type : UnsignedIntType;
  const { type = usual, format = hasStencil ? DepthStencilFormat : DepthFormat } = target?.depthTexture ?? {};
  const key = [type, format].join();
  const copy =
    depthCopies.get(key) ?? viewportTexture(screenUV, null, Object.assign(new DepthTexture(1, 1), { type, format }));
  depthCopies.set(key, copy);
  return copy;
}

/** What the engine's shaders expect the depth buffer to hold. Their logarithmic depth has its own `scale`. @internal */
export function storedDepth({ renderer }: Builder, scale: Node<'float'> | undefined): Node {
  const depth = copyOfDepth(renderer);
  if (!scale) return depth.r;
  return float(1)
    .sub(logarithmicDepthToViewZ(depth.r, cameraNear, cameraFar))
    .log2()
    .mul(scale);
}

/**
 * Applies the scene's fog, which may be any node, to a premultiplied colour. What covers the scene takes the fog's
 * colour, and what only adds to it or tints it fades away. Both follow from what the fog makes of black and of white.
 * @internal
 */
export function fogged(color: Node<'vec4'>, fog: Node, covers: boolean): Node<'vec4'> {
  const seenThrough = (level: number) => {
    output.assign(vec4(level, level, level, 1));
    return vec4(fog.isolate() as unknown as Node<'vec4'>).rgb.toVar();
  };
  const haze = seenThrough(0);
  const clear = seenThrough(1).sub(haze);
  return covers ? vec4(color.rgb.mul(clear).add(haze.mul(color.a)), color.a) : color.mul(vec4(clear, clear.g));
}
