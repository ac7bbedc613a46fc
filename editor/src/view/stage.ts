/** An effect before its backdrop, at any moment of the timeline. The live view and every export each have one. */
import { type Effect, Player, type Preview, type Vector, World } from 'mote-particles';
import { WorldView } from 'mote-particles/three';
import { Mesh, PlaneGeometry, Scene, ShaderMaterial } from 'three';
import type { Cost } from '../state/playback';

/** Keeps a slip of the finger in a rate from freezing the page. */
const budget = 2_000_000;

/** A gradient in the colours as they are stored. It is drawn, not styled, so that every blend can act on it. */
function createBackdrop() {
  const uniforms = { top: { value: [0, 0, 0] as Vector }, bottom: { value: [0, 0, 0] as Vector }, share: { value: 1 } };
  const material = new ShaderMaterial({
    uniforms,
    depthTest: false,
    depthWrite: false,
    vertexShader: `
      uniform float share;
      varying float height;
      void main() {
        height = 0.5 + 0.5 * position.y / share;
        gl_Position = vec4(position.xy, 0.0, 1.0);
      }`,
    fragmentShader: `
      uniform vec3 top, bottom;
      varying float height;
      void main() { gl_FragColor = vec4(mix(bottom, top, clamp(height, 0.0, 1.0)), 1.0); }`,
  });
  const mesh = new Mesh(new PlaneGeometry(2, 2), material);
  mesh.frustumCulled = false;
  mesh.renderOrder = -1e9;
  return { mesh, uniforms };
}

export interface Take {
  effect: Effect;
  preview: Preview;
}

export class Stage {
  readonly scene = new Scene();
  readonly #backdrop = createBackdrop();
  readonly #view = new WorldView();
  #playing: { effect: Effect; world: World; player: Player } | undefined;

  constructor() {
    this.scene.add(this.#backdrop.mesh, this.#view);
  }

  get player(): Player | undefined {
    return this.#playing?.player;
  }

  set transparent(transparent: boolean) {
    this.#backdrop.mesh.visible = !transparent;
  }

  /** The share of the canvas's height that the preview's frame takes. */
  set frameShare(share: number) {
    this.#backdrop.uniforms.share.value = this.#view.pictureShare = share;
  }

  /** Each effect gets a new world, so that nothing of the last one is counted in its memory. */
  set take(take: Take | undefined) {
    this.#backdrop.uniforms.top.value = take?.preview.background.top ?? [0, 0, 0];
    this.#backdrop.uniforms.bottom.value = take?.preview.background.bottom ?? [0, 0, 0];
    if (take?.effect === this.#playing?.effect) return;
    this.#playing?.player.dispose();
    this.#playing?.world.dispose();
    this.#playing = this.#view.world = undefined;
    if (!take) return;
    const world = (this.#view.world = new World({ budget }));
    this.#playing = { effect: take.effect, world, player: new Player(world, take.effect) };
  }

  get load(): Omit<Cost, 'milliseconds'> {
    const { particles = 0, dropped = 0, stateBytes = 0, frameBytes = 0 } = this.#playing?.world.stats() ?? {};
    const instance = this.player?.instance;
    const byEmitter = this.#playing?.effect.emitters.map((name) => instance?.count(name) ?? 0) ?? [];
    return { particles, dropped, byEmitter, bytes: stateBytes + frameBytes };
  }

  dispose(): void {
    this.take = undefined;
    this.#view.dispose();
    this.#backdrop.mesh.geometry.dispose();
    this.#backdrop.mesh.material.dispose();
  }
}
