/** Draws a stage on a canvas, as the `mote` command would draw it. */
import { type Finish, planBloom } from 'mote-particles';
import {
  BufferGeometry,
  type Camera,
  CustomBlending,
  Float32BufferAttribute,
  HalfFloatType,
  Mesh,
  NoBlending,
  type Object3D,
  OneFactor,
  OrthographicCamera,
  WebGLRenderTarget,
} from 'three';
import type { Kit, Pass } from './kit';
import type { Stage } from './stage';

const toneMaps = ['none', 'aces', 'agx', 'neutral'];

export class Screen {
  readonly #kit: Kit;
  readonly #triangle = new Mesh(
    new BufferGeometry().setAttribute('position', new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3)),
  );
  readonly #flatCamera = new OrthographicCamera();
  /** The picture in linear light, and then the levels of its bloom, each half the size of the one before. */
  readonly #levels: WebGLRenderTarget[] = [];

  constructor(kit: Kit) {
    this.#kit = kit;
    this.#triangle.frustumCulled = false;
    for (const pass of Object.values(kit.passes))
      pass.setValues({ blending: NoBlending, depthTest: false, depthWrite: false });
    kit.passes.gather.setValues({ blending: CustomBlending, blendSrc: OneFactor });
  }

  /** `overlay` goes over the finished picture, so that it neither blooms nor dims. */
  draw({ scene, preview, frameShare, transparent }: Stage, camera: Camera, overlay?: Object3D): void {
    const { renderer, view, uniforms } = this.#kit;
    const finish = preview?.finish;
    uniforms.top.value.fromArray(preview?.background.top ?? [0, 0, 0]);
    uniforms.bottom.value.fromArray(preview?.background.bottom ?? [0, 0, 0]);
    uniforms.share.value = view.pictureShare = frameShare;
    uniforms.isLinear.value = finish ? 1 : 0;

    renderer.setRenderTarget(finish ? this.#level(0) : null);
    renderer.clear();
    if (!transparent) this.#cover('backdrop');
    this.#kit.blending(finish !== undefined, () => renderer.render(scene, camera));
    if (finish) this.#finish(finish, renderer.domElement.height * frameShare);
    if (overlay) renderer.render(overlay, camera);
  }

  dispose(): void {
    const { passes, renderer } = this.#kit;
    for (const part of [...this.#levels, ...Object.values(passes), this.#triangle.geometry, renderer]) part.dispose();
  }

  #cover(pass: Pass): void {
    this.#triangle.material = this.#kit.passes[pass];
    this.#kit.renderer.render(this.#triangle, this.#flatCamera);
  }

  #level(level: number): WebGLRenderTarget {
    const { width, height } = this.#kit.renderer.domElement;
    const target = (this.#levels[level] ??= new WebGLRenderTarget(1, 1, {
      type: HalfFloatType,
      depthBuffer: level === 0,
    }));
    target.setSize(Math.ceil(width / 2 ** level), Math.ceil(height / 2 ** level));
    return target;
  }

  /** Exposure, bloom and the tone map, from level 0 to the canvas. `height` is that of the preview's frame. */
  #finish({ exposure, toneMap, bloom }: Finish, height: number): void {
    const { renderer, uniforms } = this.#kit;
    const fromNext = planBloom(bloom, height);
    const run = (pass: Pass, level: number, source: number) => {
      uniforms.u_source.value = uniforms.u_glow.value = this.#level(source).texture;
      if (level === 0 && fromNext.length > 0) uniforms.u_glow.value = this.#level(1).texture;
      uniforms.u_exposure.value = source === 0 ? exposure : 1;
      uniforms.u_threshold.value = source === 0 ? bloom.threshold : 0;
      uniforms.u_from_next.value = fromNext[level] ?? 0;
      renderer.setRenderTarget(level > 0 ? this.#level(level) : null);
      this.#cover(pass);
    };
    uniforms.u_strength.value = bloom.strength;
    uniforms.u_tone_map.value = toneMaps.indexOf(toneMap);
    for (let level = 1; level <= fromNext.length; level++) run('shrink', level, level - 1);
    for (let level = fromNext.length - 1; level > 0; level--) run('gather', level, level + 1);
    run('result', 0, 0);
  }
}
