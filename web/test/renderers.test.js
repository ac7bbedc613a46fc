// What the adapter does alike on WebGLRenderer, on WebGPURenderer, and on WebGPURenderer's fallback to WebGL 2.

/* global Effect, THREE */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  assertClose,
  BLACK,
  BLUE,
  checked,
  GREEN,
  QUARTERS,
  RED,
  square,
  useStage,
  white,
  WHITE,
} from './support/suite.js';

describe('every renderer', () => {
  const stage = useStage({ webgpu: true });
  const { each } = stage;

  each('draws each kind in place, with the texture upright', async (play) => {
    const kinds = [
      ['sprites', square(checked, { ...white, size: [20, 30] }), [-10, -15, 10, 15]],
      ['points', square({ ...checked, type: 'point' }, { ...white, position: [0, 0, -50] }), [-10, -10, 10, 10]],
      ['quads', square({ ...checked, facing: 'free' }, { ...white, size: [30, 20] }), [-15, -10, 15, 10]],
      [
        'lines',
        square({ ...checked, type: 'line', width: 16 }, { ...white, position: [0, 10, 0], velocity: [0, 1, 0] }),
        [-8, -10, 8, 10],
      ],
      [
        'meshes',
        square({ ...checked, type: 'mesh', mesh: 'builtin:quad' }, { ...white, size: [24, 18, 1] }),
        [-12, -9, 12, 9],
      ],
    ];
    const look = async (stage, particles, { texts, places }) => {
      const seen = [];
      for (const text of texts) {
        particles.play(await Effect.compile(text));
        seen.push([particles.world.draw().batches[0].kind, stage.render().extent(), stage.read(...places)]);
      }
      return seen;
    };
    assert.deepEqual(
      await play(square(), look, { extra: { texts: kinds.map(([, text]) => text), places: QUARTERS } }),
      kinds.map(([kind, , extent]) => [kind, extent, [RED, GREEN, BLUE, WHITE]]),
    );
  });

  each("has the colour of three's own material, in fog and through a tone map", async (play) => {
    const look = (stage) => {
      stage.addWall(0.01).material.color.set('#c08040');
      const changes = [
        () => (stage.scene.fog = new THREE.Fog('#2040ff', 10, 60)),
        () => (stage.scene.fog = new THREE.FogExp2('#2040ff', 0.03)),
        () => (stage.renderer.toneMapping = THREE.ACESFilmicToneMapping),
      ];
      return changes.map((change) => (change(), stage.render().read([5, 0], [-5, 0])));
    };
    const pairs = await play(square({}, { color: '#c08040' }), look);
    for (const [ours, theirs] of pairs) assertClose(ours, theirs);
    assert.equal(new Set(pairs.map(String)).size, 3);
  });

  each('fades added light in fog', async (play) => {
    const look = (stage) => {
      stage.scene.fog = new THREE.Fog('#00ff00', 10, 20);
      return stage.render().read([0, 0]);
    };
    assertClose(await play(square({ blend: 'add' }), look), [BLACK]);
  });

  each('shows added light on a transparent canvas', async (play, renderer) => {
    const look = (stage) => [
      ...stage
        .render()
        .picture()
        .subarray(4 * (64 * 32 + 32))
        .subarray(0, 4),
    ];
    const pixel = await play(square({ blend: 'add' }, { opacity: 0.5 }), look, { options: { alpha: true } });
    assertClose(pixel, [255, 0, 0, renderer === 'webgl' ? 128 : 188], 2);
  });

  each('shows each camera of an array its own particles', async (play) => {
    const look = async (stage, particles, text) => {
      particles.position.x = -500;
      particles.world.play(await Effect.compile(text), { position: [500, 0, 0] });
      stage.camera = new THREE.ArrayCamera(
        [-500, 500, -500].map((x, index) => {
          const camera = stage.camera.clone().translateX(x);
          camera.viewport = new THREE.Vector4(20 * index, 22, 20, 20);
          camera.updateMatrixWorld();
          return camera;
        }),
      );
      stage.renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
      return stage.render().read([-22, 0], [-2, 0], [18, 0]);
    };
    const half = (color) => square({ blend: 'add' }, { color, opacity: 0.5 });
    const [red, green] = [[128, 0, 0, 255], [0, 128, 0, 255]]; // prettier-ignore
    assertClose(await play(half('#ff0000'), look, { extra: half('#00ff00') }), [red, green, red]);
  });

  each('draws two views of one world, and is exact far from the origin', async (play) => {
    const look = (stage, particles) => {
      particles.position.x = 1e7 + 0.4;
      stage.camera.position.x = 1e7 - 4.6;
      particles.step(0.01, stage.camera);
      const other = new window.WorldView(particles.world);
      other.worldToScene.makeTranslation(0, 12, 0);
      stage.scene.add(other);
      return stage.render().extent();
    };
    assert.deepEqual(await play(square(), look), [-5, -10, 15, 22]);
  });

  each("draws each kind with the user's own material, where it would itself", async (play) => {
    const look = async (stage, particles, { texts, places, image }) => {
      const map = await new THREE.TextureLoader().loadAsync(image);
      Object.assign(map, { magFilter: THREE.NearestFilter, colorSpace: THREE.SRGBColorSpace });
      const seen = [];
      for (const text of texts) {
        particles.play(await Effect.compile(text));
        for (let i = 0; i < 60; i++) particles.step(1 / 60);
        for (const materials of [
          {},
          { a: new THREE.MeshBasicMaterial({ map, vertexColors: true, color: '#ffff00' }) },
        ]) {
          particles.materials = materials;
          seen.push([stage.render().extent(), stage.read(...places)]);
        }
      }
      return seen;
    };
    const [draw, grey] = [checked, { color: '#c0c0c0' }];
    const moving = { ...grey, size: 20, position: [-20, 0, 0], velocity: [40, 0, 0] };
    const texts = [
      square({ ...draw, pivot: [0.4, 0.5] }, { ...grey, size: [30, 20], angle: 90 }),
      square({ ...draw, facing: 'free' }, { ...grey, size: [30, 20] }),
      square({ ...draw, type: 'mesh', mesh: 'builtin:quad' }, { ...grey, size: [24, 18, 1] }),
      square({ ...draw, type: 'trail', length: 1 }, moving),
    ];
    const seen = await play(square(), look, { extra: { texts, places: QUARTERS, image: checked.texture } });
    for (let at = 0; at < seen.length; at += 2) {
      const [[extent, colors], [ownExtent, ownColors]] = seen.slice(at);
      assert.equal(new Set(colors.map(String)).size, 4);
      assertClose(
        ownColors,
        colors.map(([red, green]) => [red, green, 0, 255]),
      );
      assertClose(ownExtent, extent);
    }
  });

  each('refracts what is behind it in a target with several samples', async (play) => {
    const look = (stage) => {
      stage.addWall(-1);
      const target = new THREE.WebGLRenderTarget(64, 64, { samples: 4 });
      stage.render(target);
      stage.scene = new THREE.Scene();
      stage.scene.background = target.texture;
      return stage.render().read([5, 0], [15, 0]);
    };
    assertClose(await play(square({ shade: [{ type: 'refract', offset: [-0.25, 0] }] }), look), [BLUE, BLACK]);
  });

  test('says once which entry point the renderer needs, and draws the rest of the scene', async () => {
    const look = async (stage, particles, text) => {
      const { Particles } = await import('mote-particles/three');
      stage.scene.clear().add(new Particles(await Effect.compile(text)));
      stage.addWall(0);
      const [said, { error, warn }] = [[], console];
      console.error = console.warn = (message) => said.push(message);
      stage.render();
      const first = said.splice(0);
      const pixels = stage.render().read([-5, 0]);
      Object.assign(console, { error, warn });
      return [first[0], said, pixels];
    };
    const [first, ...rest] = await stage.play(square(), look, { extra: square(), renderer: 'webgpu' });
    assert.match(first, /mote-particles\/webgpu/);
    assert.deepEqual(rest, [[], [BLUE]]);
  });

  each(
    'compiles ahead, and after dispose starts again when it is stepped, but not when it is rendered',
    async (play) => {
      const look = async (stage, particles, text) => {
        await particles.prepare(await Effect.compile(text), stage.renderer, stage.scene, stage.camera);
        const count = () => stage.renderer.info.programs?.length ?? stage.renderer.info.memory.programs;
        const prepared = count();
        const seen = [stage.render().extent()];
        const first = particles.instance;
        particles.dispose();
        particles.dispose();
        seen.push(stage.render().extent());
        particles.position.x = 5;
        particles.step(0.1);
        first.kill();
        return [prepared > 0, ...seen, stage.render().extent()];
      };
      assert.deepEqual(await play(square(), look, { extra: square() }), [
        true,
        [-10, -10, 10, 10],
        null,
        [-5, -10, 15, 10],
      ]);
    },
  );

  // A quarter of the way from blue to red. WebGPURenderer blends in linear light.
  const faded = (renderer) => (renderer === 'webgl' ? [64, 0, 191, 255] : [137, 0, 225, 255]);
  // Reversed depth comes last, since it changes a camera that all of three's WebGPURenderers share.
  for (const setting of ['plain', 'antialias', 'stencil', 'logarithmicDepthBuffer', 'reversedDepthBuffer']) {
    each(`fades before the scene in one render, ${setting}`, async (play, renderer) => {
      const look = (stage) => {
        stage.addWall(-1).position.y = 200;
        const places = [[-6, 6], [6, 6], [-6, -6]]; // prettier-ignore
        const seen = stage.render().read(...places);
        stage.camera = new THREE.OrthographicCamera(-32, 32, 32, -32, 1, 100).translateZ(32);
        return [...seen, ...stage.render().read(...places)];
      };
      const pixels = await play(square({ softness: 4 }), look, { options: { [setting]: true } });
      assertClose(pixels, [faded(renderer), RED, RED, faded(renderer), RED, RED], 2);
    });
  }
});
