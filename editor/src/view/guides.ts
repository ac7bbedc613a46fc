/** What the view draws over an effect to help with editing it. Exports have none of it. */
import type { Vector } from 'mote-particles';
import { BufferGeometry, GridHelper, Group, LineBasicMaterial, LineSegments, Points, PointsMaterial } from 'three';
import type { Outline } from './outline';

const overEverything = { color: '#5fd4ff', depthTest: false, transparent: true, opacity: 0.85 };

export class Guides extends Group {
  /** It lies among the particles, so it is not part of this group. */
  readonly grid = new GridHelper(2, 20, '#ffffff', '#888888');
  readonly #lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial(overEverything));
  readonly #dots = new Points(
    new BufferGeometry(),
    new PointsMaterial({ ...overEverything, size: 1.5, sizeAttenuation: false }),
  );
  readonly #outline = new Group().add(this.#lines, this.#dots);
  #local = true;

  constructor() {
    super();
    Object.assign(this.grid.material, { transparent: true, opacity: 0.22, depthWrite: false });
    this.grid.renderOrder = -1e6;
    this.add(this.#outline);
  }

  set outline(outline: Outline | undefined) {
    this.#lines.geometry.dispose();
    this.#dots.geometry.dispose();
    this.#lines.geometry = new BufferGeometry().setFromPoints(outline?.segments ?? []);
    this.#dots.geometry = new BufferGeometry().setFromPoints(outline?.dots ?? []);
    this.#local = outline?.local ?? true;
  }

  follow(instance: Vector): void {
    this.#outline.position.fromArray(instance).multiplyScalar(this.#local ? 1 : 0);
  }
}
