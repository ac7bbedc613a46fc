// Added light has colour and no alpha. WebGPURenderer divides a picture's colour by its alpha before it encodes it, which
// loses that light wherever nothing solid is behind it. So when all else is drawn, one pass gives those pixels the least
// alpha that holds their light, and the colour that the renderer will turn into that light.

import { NoBlending, type Object3D, type Scene } from 'three';
import {
  float,
  Fn,
  max,
  sRGBTransferEOTF,
  sRGBTransferOETF,
  vec3,
  vec4,
  vertexIndex,
  viewportTexture,
} from 'three/tsl';
import { NodeMaterial, NodeUpdateType, type Node, type NodeBuilder, type NodeFrame, type Renderer } from 'three/webgpu';
import { LastPass } from '../painter.js';
import type { Builder } from './stage.js';

/** The targets that have had particles drawn over nothing since their last pass. One pass serves all of those. */
const waiting = new WeakSet<object>();
const targetOf = (renderer: Renderer): object => renderer.getRenderTarget() ?? renderer;

/** Whether the page may show through what is being drawn. If so, the pass is asked for. @internal */
export function drawOverPage(renderer: Renderer, scene: Scene): boolean {
  if (scene.background ?? scene.backgroundNode) return false;
  if (renderer.getClearAlpha() >= 1) return false;
  waiting.add(targetOf(renderer));
  return true;
}

const picture = viewportTexture();
const copyPicture = picture.updateBefore.bind(picture);
picture.updateBeforeType = NodeUpdateType.OBJECT;
picture.updateBefore = (frame: NodeFrame) =>
  waiting.delete(targetOf(frame.renderer as Renderer)) ? copyPicture(frame) : undefined;

const brightest = (color: Node<'vec3'>) => max(color.r, color.g, color.b);
const encoded = (light: Node<'vec3'>) => sRGBTransferOETF(light) as Node<'vec3'>;

const corner = vec4(float(vertexIndex.bitAnd(1)).mul(4).sub(1), float(vertexIndex.shiftRight(1)).mul(4).sub(1), 0.5, 1);

const mended = Fn(() => {
  const { rgb, a } = picture.toVar();
  const peak = brightest(rgb);
  a.greaterThanEqual(peak.min(1)).discard();
  // As much of the colour as its alpha can hold is shown as the renderer would, and the rest is added to that.
  const hue = rgb.div(peak);
  const shown = encoded(hue)
    .mul(a)
    .add(encoded(hue.mul(peak.sub(a))))
    .min(encoded(rgb).max(encoded(hue).mul(a)));
  const alpha = brightest(shown).min(1);
  return vec4((sRGBTransferEOTF(shown.div(alpha)) as Node<'vec3'>).mul(alpha), alpha);
})();

class AlphaMaterial extends NodeMaterial {
  override vertexNode = corner;
  override outputNode = mended;
  override blending = NoBlending;
  override fog = false;

  /** It is no part of the scene, so nothing clips it. A pass with several targets may ask for its geometry. */
  override setup(builder: NodeBuilder): void {
    (builder as Builder).context.getAttribute = () => vec3(0);
    super.setup(Object.assign(builder, { clippingContext: null }));
  }

  override setupNormal(): Node {
    return vec3(0, 0, 1);
  }
}

/** @internal */
export function makeAlphaPass(owner: Object3D): LastPass {
  return new LastPass(owner, new AlphaMaterial(), (renderer: Renderer) => waiting.has(targetOf(renderer)));
}
