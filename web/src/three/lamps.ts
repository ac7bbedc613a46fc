import { Object3D, PointLight, type Layers, type Matrix4 } from 'three';
import type { Frame } from '../frame.js';
import { mostNoticeable } from './scene-light.js';

/**
 * Lights the scene with the particles of a frame's `light` draws. When the number of a scene's lights changes, three.js
 * compiles its materials again. So a light that has been needed once stays, and is dark while it is spare.
 * @internal
 */
export class Lamps extends Object3D {
  declare children: PointLight[];

  show(frame: Frame | undefined, most: number, toScene: Matrix4, layers: Layers): void {
    const lights = frame && most > 0 ? mostNoticeable(frame.readLights(), frame.view.position, most) : [];
    this.remove(...this.children.slice(most));
    while (this.children.length < lights.length) {
      const lamp = new PointLight();
      lamp.layers = layers;
      lamp.matrixAutoUpdate = lamp.matrixWorldAutoUpdate = false;
      lamp.userData.isMoteLight = true;
      this.add(lamp);
    }
    for (const [index, lamp] of this.children.entries()) {
      const light = lights[index];
      lamp.intensity = light ? Math.PI : 0;
      if (!light) continue;
      lamp.color.fromArray(light.color);
      // Toward its distance, three's light fades much as the engine's does.
      lamp.distance = light.range;
      lamp.decay = light.inverseSquare ? 2 : 0;
      lamp.matrixWorld.setPosition(lamp.position.fromArray(light.position).applyMatrix4(toScene));
    }
  }
}
