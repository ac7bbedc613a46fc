/** An effect before its backdrop, at any moment of the timeline. The live view and every export each have one. */
import type { Effect, Preview, Vector } from 'mote-particles';
import { Particles } from 'mote-particles/three';
import { type Camera, Mesh, PlaneGeometry, Scene, ShaderMaterial, Vector3 } from 'three';
import type { ParameterValues } from '../state/playback';

const stepSeconds = 1 / 60;
/** Keeps a slip of the finger in a rate from freezing the page. */
const budget = 2_000_000;

function placeOnPath(path: Preview['path'], time: number, place: Vector3): void {
  const next = path.findIndex((stop) => stop.time > time);
  const from = next < 0 ? path.at(-1) : path[Math.max(next - 1, 0)];
  const to = path[next] ?? from;
  place.fromArray(from?.position ?? [0, 0, 0]);
  if (from && to && to.time > from.time)
    place.lerp(new Vector3(...to.position), (time - from.time) / (to.time - from.time));
}

/** A gradient in the colours as they are stored. It is drawn, not styled, so that every blend can act on it. */
function createBackdrop() {
  const uniforms = { top: { value: [0, 0, 0] as Vector }, bottom: { value: [0, 0, 0] as Vector } };
  const material = new ShaderMaterial({
    uniforms,
    depthTest: false,
    depthWrite: false,
    vertexShader: 'varying float height; void main() { height = uv.y; gl_Position = vec4(position.xy, 0.0, 1.0); }',
    fragmentShader:
      'uniform vec3 top, bottom; varying float height; void main() { gl_FragColor = vec4(mix(bottom, top, height), 1.0); }',
  });
  const mesh = new Mesh(new PlaneGeometry(2, 2), material);
  mesh.frustumCulled = false;
  mesh.renderOrder = -1e9;
  return { mesh, uniforms };
}

export interface Take {
  effect: Effect;
  preview: Preview;
  parameters: ParameterValues;
}

export class Stage {
  readonly scene = new Scene();
  readonly #backdrop = createBackdrop();
  #particles: Particles | undefined;
  #path: Preview['path'] = [];
  #time = 0;

  constructor() {
    this.scene.add(this.#backdrop.mesh);
  }

  get particles(): Particles | undefined {
    return this.#particles;
  }

  get time(): number {
    return this.#time;
  }

  set transparent(transparent: boolean) {
    this.#backdrop.mesh.visible = !transparent;
  }

  /** Starts from time 0, with the seed that the `mote` command uses. */
  start({ effect, preview, parameters }: Take, camera: Camera): void {
    const options = { seed: 0, persistent: true, parameters };
    this.#backdrop.uniforms.top.value = preview.background.top;
    this.#backdrop.uniforms.bottom.value = preview.background.bottom;
    this.#path = preview.path;
    this.#time = 0;
    const isFirst = !this.#particles;
    // The old particles must leave room in the budget.
    this.clear();
    this.#particles ??= new Particles(effect, { ...options, budget });
    this.scene.add(this.#particles);
    // An empty step places it, and shows it the camera that weather follows, before any prewarm.
    this.step(0, camera);
    if (!isFirst) this.#particles.play(effect, options);
  }

  clear(): void {
    this.#particles?.instance.kill();
  }

  step(seconds: number, camera: Camera): void {
    this.#time += seconds;
    if (!this.#particles) return;
    placeOnPath(this.#path, this.#time, this.#particles.position);
    this.#particles.step(seconds, camera);
  }

  /** Steps forward to `time`. Tells whether it got there before `milliseconds` of work had been done. */
  advance(time: number, camera: Camera, milliseconds: number): boolean {
    const deadline = performance.now() + milliseconds;
    while (time - this.#time > 1e-9) {
      if (performance.now() > deadline) return false;
      this.step(Math.min(stepSeconds, time - this.#time), camera);
    }
    return true;
  }

  dispose(): void {
    this.#particles?.dispose();
    this.#backdrop.mesh.geometry.dispose();
    this.#backdrop.mesh.material.dispose();
  }
}
