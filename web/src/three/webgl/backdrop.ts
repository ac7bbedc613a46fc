// Copies of what the renderer has drawn so far: its colour for draws that refract, and its depth for soft ones.

import {
  DepthFormat,
  DepthStencilFormat,
  DepthTexture,
  UnsignedInt248Type,
  UnsignedIntType,
  Vector4,
  WebGLRenderTarget,
  type Camera,
  type Texture,
  type WebGLRenderer,
} from 'three';
import { Cache } from '../cache.js';

/** Enough for a canvas, a composer's target and a mirror. */
const MOST_COPIES = 3;

const viewport = new Vector4();

/** Room for a copy, with the formats of its source. A framebuffer that has several samples copies to no others. */
class Copy extends WebGLRenderTarget {
  /** The render and the camera whose depth it holds. */
  depthOf = '';
}

/** What all the objects that one renderer draws share. */
class Copies extends Cache<Copy> {
  /** Chromium gives a canvas a stencil buffer that was not asked for, and does not tell. The first copy finds out. */
  canvasHasStencil: boolean | undefined;
}

const shared = new WeakMap<WebGLRenderer, Copies>();

function findCopy(renderer: WebGLRenderer, copies: Copies): Copy {
  const target = renderer.getRenderTarget();
  const { width, height } = target ?? renderer.domElement;
  const { type, format, internalFormat, colorSpace } = target?.texture ?? {};
  const stencilBuffer = target?.stencilBuffer ?? copies.canvasHasStencil ?? true;
  const depthType = target?.depthTexture?.type ?? (stencilBuffer ? UnsignedInt248Type : UnsignedIntType);
  const key = [width, height, type, format, internalFormat, colorSpace, stencilBuffer, depthType].join();
  return copies.get(key, () => {
    const depthTexture = new DepthTexture(width, height, depthType);
    depthTexture.format = stencilBuffer ? DepthStencilFormat : DepthFormat;
    const copy = new Copy(width, height, { stencilBuffer, depthTexture });
    if (target) Object.assign(copy.texture, { type, format, internalFormat, colorSpace });
    return copy;
  });
}

function blit(
  renderer: WebGLRenderer,
  copy: Copy,
  buffer: 'COLOR_BUFFER_BIT' | 'DEPTH_BUFFER_BIT',
  camera?: Camera,
): void {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const source = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  const place = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
  viewport.copy(camera?.viewport ?? renderer.getCurrentViewport(viewport));
  renderer.setRenderTarget(copy);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
  gl.blitFramebuffer(0, 0, copy.width, copy.height, 0, 0, copy.width, copy.height, gl[buffer], gl.NEAREST);
  renderer.setRenderTarget(...place);
  renderer.state.viewport(viewport);
}

/** A headset's own framebuffer cannot be read. */
const isReadable = (renderer: WebGLRenderer): boolean =>
  !(renderer.getRenderTarget() as { isXRRenderTarget?: boolean } | null)?.isXRRenderTarget;

/** @internal */
export class Backdrop {
  readonly #used = new Set<Copies>();

  /** The picture as it is now. */
  color(renderer: WebGLRenderer, camera?: Camera): Texture | null {
    if (!isReadable(renderer)) return null;
    const copy = findCopy(renderer, this.#copiesOf(renderer));
    blit(renderer, copy, 'COLOR_BUFFER_BIT', camera);
    return copy.texture;
  }

  /** The depth as it was when this render first asked, which is after all that is solid. */
  depth(renderer: WebGLRenderer, camera: Camera): Texture | null {
    const gl = renderer.getContext();
    const target = renderer.getRenderTarget();
    if (!isReadable(renderer) || !(target?.depthBuffer ?? gl.getContextAttributes()?.depth)) return null;
    const copies = this.#copiesOf(renderer);
    const copy = findCopy(renderer, copies);
    const moment = [renderer.info.render.frame, camera.id].join();
    if (copy.depthOf === moment) return copy.depthTexture;
    copy.depthOf = moment;
    blit(renderer, copy, 'DEPTH_BUFFER_BIT', camera);
    if (target || copies.canvasHasStencil !== undefined) return copy.depthTexture;
    copies.canvasHasStencil = gl.getError() !== gl.INVALID_OPERATION;
    return this.depth(renderer, camera);
  }

  /** Other objects make the copies again when they next need them. */
  dispose(): void {
    for (const copies of this.#used) copies.dispose();
    this.#used.clear();
  }

  #copiesOf(renderer: WebGLRenderer): Copies {
    const copies = shared.get(renderer) ?? new Copies(MOST_COPIES);
    shared.set(renderer, copies);
    this.#used.add(copies);
    return copies;
  }
}
