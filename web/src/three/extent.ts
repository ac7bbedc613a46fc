import { Box3, BufferGeometry, Object3D, Vector3, type Matrix4 } from 'three';
import type { World } from '../world.js';

interface Owner {
  readonly world: World | undefined;
  readonly worldToScene: Matrix4;
  onMeasure?(): void;
}

/** Shows a world's particles to `Box3`, which asks any object that has a geometry for its box. @internal */
export class Extent extends Object3D {
  readonly geometry = new BufferGeometry();
  readonly #owner: Owner;

  constructor(owner: Owner) {
    super();
    this.#owner = owner;
    this.matrixWorld = owner.worldToScene;
    this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false;
  }

  get boundingBox(): Box3 {
    const { world } = this.#owner;
    const box = new Box3();
    if (!world || world.disposed) return box;
    this.#owner.onMeasure?.();
    for (const instance of world.instances()) {
      const { min, max } = instance.bounds() ?? {};
      if (min && max) box.expandByPoint(new Vector3(...min)).expandByPoint(new Vector3(...max));
    }
    return box;
  }
}
