import { FramebufferTexture, LinearFilter, type Texture, type WebGLRenderer } from 'three';

/** A copy of the picture so far, for draws that refract. @internal */
export class Backdrop {
  #texture: FramebufferTexture | undefined;
  #format = '';

  /** Copies what the renderer is drawing to. A render target with several samples cannot be copied, and gives `null`. */
  copy(renderer: WebGLRenderer): Texture | null {
    const target = renderer.getRenderTarget();
    if (target?.samples) return null;
    const { width, height } = target ?? renderer.domElement;
    const { type, format, colorSpace } = target?.texture ?? {};
    const wanted = [width, height, type, format, colorSpace].join();
    if (!this.#texture || this.#format !== wanted) {
      this.dispose();
      this.#format = wanted;
      this.#texture = new FramebufferTexture(width, height);
      this.#texture.setValues({ magFilter: LinearFilter, minFilter: LinearFilter });
      if (target) Object.assign(this.#texture, { type, format, colorSpace });
    }
    renderer.copyFramebufferToTexture(this.#texture);
    return this.#texture;
  }

  dispose(): void {
    this.#texture?.dispose();
    this.#texture = undefined;
  }
}
