// Light and shadow between particles and a three.js scene, on each renderer.

/* global Effect, THREE */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertClose, BLACK, BLUE, RED, square, useStage } from './support/suite.js';

const lit = (draw = {}, init = {}) => square({ shade: [{ type: 'light' }], ...draw }, { color: '#c0c0c0', ...init });

describe("the scene's light", () => {
  const { each, play: playOnWebgl } = useStage({ webgpu: true });

  each("falls on a lit draw as on three's own matte material", async (play) => {
    const look = (stage, particles) => {
      const wall = stage.addWall(0.01);
      wall.material = new THREE.MeshLambertMaterial({ color: '#c0c0c0' });
      const at = (light, ...place) => (light.position.set(...place), light);
      const rigs = [
        [new THREE.AmbientLight('#ff8040', 2), new THREE.HemisphereLight('#0000ff', '#00ff00', 1)],
        [at(new THREE.DirectionalLight('#ffc080', 3), 1, 2, 2), at(new THREE.DirectionalLight('#0040ff', 2), -1, 0, 1)],
        [at(new THREE.PointLight('#80ff40', 900), 0, 10, 20), at(new THREE.SpotLight('#ff0000', 900), 0, 0, 30)],
      ];
      // The light is the scene's, whichever way the world is turned within it.
      particles.down = new THREE.Vector3(1, 0, 0);
      return rigs.map((rig) => {
        const pixels = (stage.scene.add(...rig), stage.render().read([2, 0], [-3, 0]));
        stage.scene.remove(...rig);
        return pixels;
      });
    };
    const pairs = await play(lit(), look);
    for (const [ours, theirs] of pairs) assertClose(ours, theirs, 2);
    assert.equal(new Set(pairs.map(String)).size, 3);
  });

  test('is the mean of an environment map, from numbers, a canvas or a cube', async () => {
    const look = (stage) => {
      // Its top quarter, which is 0.146 of the sphere, is red at 4, and all of it is blue at 0.1.
      const floats = Array.from({ length: 64 * 32 }, (_, at) => [at < 64 * 8 ? 4 : 0, 0, 0.1, 1]).flat();
      const halves = Uint16Array.from(floats, (number) => THREE.DataUtils.toHalfFloat(number));
      const flat = (fillStyle) => {
        const canvas = new OffscreenCanvas(64, 64);
        Object.assign(canvas.getContext('2d'), { fillStyle }).fillRect(0, 0, 64, 64);
        return canvas;
      };
      const maps = [
        new THREE.DataTexture(halves, 64, 32, THREE.RGBAFormat, THREE.HalfFloatType),
        new THREE.CanvasTexture(flat('#204060')),
        new THREE.CubeTexture(['lime', 'lime', 'lime', 'black', 'black', 'black'].map(flat)),
      ];
      maps[1].colorSpace = THREE.SRGBColorSpace;
      return maps.flatMap((map) => {
        stage.scene.environment = Object.assign(map, { needsUpdate: true });
        return stage.render().read([0, 0]);
      });
    };
    const expected = [[201, 0, 89, 255], [32, 64, 96, 255], [0, 188, 0, 255]]; // prettier-ignore
    assertClose(await playOnWebgl(lit({}, { color: '#ffffff' }), look), expected, 2);
  });

  each('is the mean of an environment map that is only on the GPU', async (play) => {
    const look = async (stage, particles, text) => {
      const { PMREMGenerator } = stage.kind === 'webgl' ? THREE : await import('three/webgpu');
      const blur = (lower, upper) => {
        const floats = Array.from({ length: 64 * 32 }, (_, at) => [...(at < 64 * 16 ? lower : upper), 1]).flat();
        const halves = Uint16Array.from(floats, (number) => THREE.DataUtils.toHalfFloat(number));
        const map = new THREE.DataTexture(halves, 64, 32, THREE.RGBAFormat, THREE.HalfFloatType);
        Object.assign(map, { mapping: THREE.EquirectangularReflectionMapping, needsUpdate: true });
        return new PMREMGenerator(stage.renderer).fromEquirectangular(map).texture;
      };
      stage.scene.environment = blur([0, 0, 0.1], [1.2, 0, 0.1]);
      await particles.prepare(await Effect.compile(text), stage.renderer, stage.scene, stage.camera);
      const seen = stage.render().read([0, 0]);

      // The old light stands until the new map has been read.
      stage.scene.environment = blur([0, 0.2, 0], [0, 0.2, 0]);
      seen.push(...stage.render().read([0, 0]));
      for (let frame = 0; frame < 600 && stage.render().read([0, 0])[0][1] === 0; frame++)
        await new Promise((resolve) => setTimeout(resolve, 50));
      return [...seen, ...stage.render().read([0, 0])];
    };
    const expected = [[203, 0, 89, 255], [203, 0, 89, 255], [0, 124, 0, 255]]; // prettier-ignore
    const text = lit({}, { color: '#ffffff' });
    assertClose(await play(text, look, { extra: text }), expected, 4);
  });

  each("is daylight where the scene has none, and gives way to the world's own", async (play) => {
    const look = (stage, particles) => {
      const light = new THREE.AmbientLight('#ff0000', Math.PI);
      const changes = [
        () => undefined,
        () => stage.scene.add(light),
        () => (light.visible = false),
        () => {
          light.visible = true;
          particles.world.setLighting({ ambient: [0, 0, 1], sun: { direction: [0, 1, 0], color: [0, 0, 0] } });
        },
      ];
      return changes.flatMap((change) => (change(), stage.render().read([0, 0])));
    };
    const [daylight, ...rest] = await play(lit({}, { color: '#ffffff' }), look);
    assert.ok(Math.min(...daylight) > 100);
    assertClose(rest, [RED, daylight, BLUE]);
  });

  each('comes from light draws too, with no more lights than it may have', async (play) => {
    const look = (stage, particles) => {
      stage.addWall(0).material = new THREE.MeshLambertMaterial();
      const count = () => stage.scene.getObjectsByProperty('isPointLight', true).length;
      const seen = [stage.render().read([-16, 0], [-16, 20]), count()];
      particles.instance.kill();
      return [...seen, stage.render().read([-16, 0]), count()];
    };
    const text = square(
      {},
      { position: [-16, 0, 1] },
      { draw: { type: 'light', range: 12, intensity: 1 / 6 }, emit: { bursts: [{ count: 6 }] } },
    );
    const [[near, far], lights, after, lightsAfter] = await play(text, look);
    // Four of the six lights, at a slant of 35 degrees.
    assertClose([near, far, ...after], [[194, 0, 0, 255], BLACK, BLACK], 3);
    assert.deepEqual([lights, lightsAfter], [4, 4]);
  });

  /** Runs in the page. The sun shines at 45 degrees from the right. */
  function addSun(stage) {
    stage.renderer.shadowMap.enabled = true;
    const sun = new THREE.DirectionalLight('white', Math.PI * Math.SQRT2);
    sun.position.set(60, 0, 60);
    sun.castShadow = true;
    Object.assign(sun.shadow.camera, { left: -40, right: 40, top: 40, bottom: -40 });
    stage.scene.add(sun);
  }
  const extra = { addSun: String(addSun) };

  each('is shadowed by meshes, in view or not, unless they are told not to cast', async (play) => {
    const look = (stage, particles, { addSun }) => {
      window.eval(`(${addSun})`)(stage);
      const wall = stage.addWall(0).translateX(200);
      Object.assign(wall, { material: new THREE.MeshLambertMaterial({ color: 'blue' }), receiveShadow: true });
      particles.position.z = 12;
      const seen = stage.render().read([-12, 0], [-12, 12], [0, 0]);
      particles.position.set(30, 0, 42);
      particles.step(0.01);
      seen.push(...stage.render().read([-12, 0], [0, 0]));
      particles.castShadow = false;
      return [...seen, ...stage.render().read([-12, 0])];
    };
    const text = square({ type: 'mesh', mesh: 'builtin:quad' }, { size: 8 }, { space: 'local' });
    assertClose(await play(text, look, { extra }), [BLACK, BLUE, RED, BLACK, BLUE, BLUE]);
  });

  each('leaves a lit draw dark in a shadow, and a lit mesh free of its own', async (play) => {
    const look = async (stage, particles, { addSun, texts }) => {
      window.eval(`(${addSun})`)(stage);
      const roof = new THREE.Mesh(new THREE.BoxGeometry(6, 6, 1), new THREE.MeshBasicMaterial());
      roof.position.set(45, 5, 40);
      roof.castShadow = true;
      stage.scene.add(roof);
      const seen = [];
      for (const text of texts) {
        particles.play(await Effect.compile(text));
        seen.push(...stage.render().read([5, 5], [-5, 5], [5, -5]));
      }
      particles.receiveShadow = false;
      return [...seen, ...stage.render().read([5, 5])];
    };
    const texts = [{}, { type: 'mesh', mesh: 'builtin:quad' }].map((draw) => lit(draw, { color: '#ff0000' }));
    assertClose(await play(square(), look, { extra: { ...extra, texts } }), [BLACK, RED, RED, BLACK, RED, RED, RED]);
  });
});
