/* global Effect, THREE */

import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launch, open, serve } from './support/browser.js';
import { burst, dataUri, decodeImage } from './support/effects.js';

const [BLACK, RED, GREEN, BLUE, WHITE] = [0x000000, 0xff0000, 0x00ff00, 0x0000ff, 0xffffff].map((rgb) => [
  ...[16, 8, 0].map((shift) => (rgb >> shift) & 255),
  255,
]);
const QUARTERS = [[-6, 6], [6, 6], [-6, -6], [6, -6]]; // prettier-ignore
const CHECKS = dataUri([[RED, GREEN], [BLUE, WHITE]]); // prettier-ignore

/** One red square, 20 across. `init` adds or replaces initializers, as `{type: value}`. */
function square(draw = {}, init = {}, rest = {}) {
  const list = Object.entries({ size: 20, color: '#ff0000', ...init }).map(([type, value]) =>
    type === 'position' ? { type, zone: { type: 'point', center: value } } : { type, value },
  );
  return burst(1, { init: list, draw: { texture: 'builtin:square', ...draw }, ...rest });
}

function assertClose(actual, expected, tolerance = 1) {
  const close = expected.flat().every((value, i) => Math.abs(actual?.flat()[i] - value) <= tolerance);
  assert.ok(close, `${JSON.stringify(actual)} is not within ${tolerance} of ${JSON.stringify(expected)}`);
}

describe('Particles', () => {
  let browser, server, page;
  before(async () => {
    [browser, server] = await Promise.all([launch(), serve(fileURLToPath(new URL('..', import.meta.url)))]);
    page = await open(browser, `${server.url}test/support/stage.html`);
  });
  afterEach(() => page.assertQuiet());
  after(() => Promise.all([browser.close(), server.close()]));

  /** Runs `action(stage, particles, extra)` in the page, on a new stage that holds the effect. */
  const play = (text, action, { options = {}, extra = null } = {}) =>
    page.evaluate(`(async () => {
      const stage = new Stage(${JSON.stringify(options)});
      return (${action})(stage, await stage.add(${JSON.stringify(text)}), ${JSON.stringify(extra)});
    })()`);

  const white = { color: '#ffffff' };
  const checked = { texture: CHECKS, filter: 'nearest' };
  for (const [kind, text, extent] of [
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
  ]) {
    test(`draws ${kind} in place, with the texture upright`, async () => {
      const look = (stage, particles, places) => [
        particles.instance && particles.world.draw().batches[0].kind,
        stage.render().extent(),
        stage.read(...places),
      ];
      assert.deepEqual(await play(text, look, { extra: QUARTERS }), [kind, extent, [RED, GREEN, BLUE, WHITE]]);
    });
  }

  test('draws strips, with the left of the texture at the head', async () => {
    const draw = { type: 'trail', length: 1, texture: dataUri([[RED, GREEN]]), filter: 'nearest' };
    const text = square(draw, { ...white, size: 8, position: [-40, 0, 0], velocity: [40, 0, 0] });
    const [extent, pixels] = await play(text, (stage, particles) => {
      for (let i = 0; i < 90; i++) particles.step(1 / 60);
      return [stage.render().extent(), stage.read([14, 0], [-14, 0])];
    });
    assertClose(extent, [-20, -4, 20, 4], 2);
    assert.deepEqual(pixels, [RED, GREEN]);
  });

  test('turns a sprite, and takes its cell of a sheet', async () => {
    const text = square(
      { ...checked, sheet: { columns: 2, rows: 2 } },
      { ...white, size: [30, 10], angle: 90, frame: 2 },
    );
    const seen = await play(text, (stage) => [stage.render().extent(), stage.read([0, 0])]);
    assert.deepEqual(seen, [[-5, -15, 5, 15], [BLUE]]);
  });

  // Red at half opacity, over (102, 102, 102).
  for (const [blend, expected] of Object.entries({
    alpha: [179, 51, 51, 255],
    add: [230, 102, 102, 255],
    multiply: [102, 51, 51, 255],
    screen: [179, 102, 102, 255],
    opaque: RED,
  })) {
    test(`blends by ${blend}`, async () => {
      const pixels = await play(square({ blend }, { opacity: 0.5 }), (stage) => {
        stage.scene.background = new THREE.Color('#666666');
        return stage.render().read([0, 0]);
      });
      assertClose(pixels, [expected]);
    });
  }

  test('draws emitters in their order', async () => {
    const emitters = ['#ff0000', '#0000ff', '#00ff00'].map((color, i) => ({
      ...JSON.parse(square({ facing: i % 2 ? 'free' : 'camera' }, { color, size: 30 - 10 * i })).emitters[0],
      name: `layer${i}`,
    }));
    const pixels = await play(JSON.stringify({ mote: 1, emitters }), (stage) =>
      stage.render().read([12, 0], [7, 0], [0, 0]),
    );
    assert.deepEqual(pixels, [RED, BLUE, GREEN]);
  });

  for (const [space, scale, extent] of [
    ['local', 2, [-20, 8, -4, 24]],
    ['world', 1, [8, -4, 16, 4]],
  ]) {
    test(`starts where its parent is, and in ${space} space ${space === 'local' ? 'goes along' : 'stays'}`, async () => {
      const seen = await play(
        square({}, { size: 8 }, { space }),
        (stage, particles, scale) => {
          const parent = new THREE.Group().translateX(4).add(particles.translateX(8));
          stage.scene.add(parent);
          particles.step(0.01);
          const first = stage.render().extent();
          parent.rotateZ(Math.PI / 2).scale.setScalar(scale);
          parent.position.x = -12;
          particles.step(0.01);
          return [first, stage.render().extent()];
        },
        { extra: scale },
      );
      assert.deepEqual(seen, [[8, -4, 16, 4], extent]);
    });
  }

  test('is exact ten million units from the origin', async () => {
    const extent = await play(square(), (stage, particles) => {
      particles.position.x = 1e7 + 0.4;
      stage.camera.position.x = 1e7 - 4.6;
      particles.step(0.01, stage.camera);
      return stage.render().extent();
    });
    assert.deepEqual(extent, [-5, -10, 15, 10]);
  });

  for (const options of [{}, { logarithmicDepthBuffer: true }, { reversedDepthBuffer: true }]) {
    for (const parallel of [false, true]) {
      const setting = `${Object.keys(options)[0] ?? 'plain depth'}, ${parallel ? 'parallel' : 'perspective'}`;
      test(`meets the scene's depth, and fades before it: ${setting}`, async () => {
        const look = (stage, particles, parallel) => {
          if (parallel) stage.camera = new THREE.OrthographicCamera(-32, 32, 32, -32, -100, 100).translateZ(32);
          const wall = stage.addWall(0.1);
          const behind = stage.render().read([-5, 0], [5, 0]);
          wall.position.z = -0.1;
          const before = stage.render().read([-5, 0]);

          wall.position.z = -1;
          const target = new THREE.WebGLRenderTarget(64, 64, { depthTexture: new THREE.DepthTexture(64, 64) });
          stage.render(target);
          particles.sceneDepth = target.depthTexture;
          return [...behind, ...before, ...stage.render().read([-5, 0], [5, 0])];
        };
        const pixels = await play(square({ softness: 4 }), look, { options, extra: parallel });
        assertClose(pixels, [BLUE, RED, RED, [64, 0, 191, 255], RED]);
      });
    }
  }

  test('opaque particles hide the scene, and those with no depth test show through it', async () => {
    const look = (stage, _, z) => {
      stage.addWall(z).material.transparent = true;
      stage.scene.children.at(-1).renderOrder = -z;
      return stage.render().read([-5, 0]);
    };
    assert.deepEqual(await play(square({ blend: 'opaque' }), look, { extra: -1 }), [RED]);
    assert.deepEqual(await play(square({ depth_test: false }), look, { extra: 1 }), [RED]);
  });

  for (const setting of ['canvas', 'linear target', 'sRGB target', 'tone mapping', 'fog', 'dense fog', 'unmanaged']) {
    test(`has the colour of three's own material: ${setting}`, async () => {
      const look = (stage, _, setting) => {
        const target = setting.endsWith('target') ? new THREE.WebGLRenderTarget(64, 64) : null;
        if (setting === 'sRGB target') target.texture.colorSpace = THREE.SRGBColorSpace;
        if (setting === 'tone mapping') stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
        if (setting === 'fog') stage.scene.fog = new THREE.Fog('#2040ff', 10, 60);
        if (setting === 'dense fog') stage.scene.fog = new THREE.FogExp2('#2040ff', 0.03);
        if (setting === 'unmanaged') stage.renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
        THREE.ColorManagement.enabled = setting !== 'unmanaged';
        stage.addWall(0.01).material.color.set('#c08040');
        const pixels = stage.render(target).read([5, 0], [-5, 0]);
        THREE.ColorManagement.enabled = true;
        return pixels;
      };
      const [ours, theirs] = await play(square({}, { color: '#c08040' }), look, { extra: setting });
      assertClose(ours, theirs);
      assert.equal(`${ours}` === '192,128,64,255', ['canvas', 'sRGB target', 'unmanaged'].includes(setting));
    });
  }

  test('goes beyond 1 in a float target, and is right on the canvas after', async () => {
    const pixels = await play(square({ intensity: 3 }, { color: '#ff4000' }), (stage) => {
      const target = new THREE.WebGLRenderTarget(64, 64, { type: THREE.FloatType });
      stage.renderer.getContext().getExtension('EXT_float_blend');
      return [...stage.render(target).read([0, 0]), ...stage.render().read([0, 0])];
    });
    assertClose(
      pixels,
      [
        [3, 0.154, 0, 1],
        [255, 192, 0, 255],
      ],
      0.01,
    );
  });

  for (const [blend, expected] of [
    ['alpha', [128, 0, 127, 255]],
    ['add', [128, 0, 255, 255]],
  ]) {
    test(`lies over the page on a transparent canvas: ${blend}`, async () => {
      await play(square({ blend }, { opacity: 0.5 }), (stage) => void stage.render(), { options: { alpha: true } });
      const { data } = decodeImage(await page.screenshot());
      const pixel = (x, y) => [...data.subarray(4 * (64 * y + x)).subarray(0, 4)];
      assertClose([pixel(32, 32), pixel(2, 2)], [expected, BLUE]);
    });
  }

  test("a render inside a render, as a mirror's, leaves the main view alone", async () => {
    const pixels = await play(square(), (stage) => {
      const [wall, target] = [stage.addWall(-5), new THREE.WebGLRenderTarget(8, 8)];
      const away = stage.camera.clone().translateZ(100).rotateY(Math.PI);
      wall.onBeforeRender = (renderer) => {
        wall.visible = false;
        renderer.setRenderTarget(target);
        renderer.render(stage.scene, away);
        renderer.setRenderTarget(null);
      };
      return stage.render().read([5, 0]);
    });
    assert.deepEqual(pixels, [RED]);
  });

  test('heeds layers, lets rays by, clones, and bears a canvas of no size', async () => {
    const seen = await play(square(), (stage, particles) => {
      stage.render();
      const hits = new THREE.Raycaster(new THREE.Vector3(0, 0, 9)).intersectObject(stage.scene).length;
      stage.scene.add(particles.clone().translateX(20));
      particles.layers.set(1);
      const extent = stage.render().extent();
      stage.camera.aspect = 0 / 0;
      stage.camera.updateProjectionMatrix();
      particles.step(0.1, stage.camera);
      return [hits, extent, stage.render().extent()];
    });
    assert.deepEqual(seen, [0, [10, -10, 30, 10], null]);
  });

  test('takes a new effect, larger than its buffers', async () => {
    const many = JSON.parse(square({}, { color: '#00ff00', size: 4 }));
    many.emitters[0].emit.bursts[0].count = 1000;
    many.emitters[0].init.push({
      type: 'position',
      zone: { type: 'line', start: [-20, 0, 0], end: [20, 0, 0] },
      along: 'index / count',
    });
    const look = async (stage, particles, text) => {
      stage.render();
      particles.play(await Effect.compile(text));
      return [stage.render().extent(), stage.read([0, 0], [0, 5])];
    };
    assert.deepEqual(await play(square(), look, { extra: JSON.stringify(many) }), [
      [-22, -2, 22, 2],
      [GREEN, BLACK],
    ]);
  });

  test('a tab that was hidden for an hour catches up by one second', async () => {
    const text = square({}, { life: 5 }, { emit: { rate: 100 } });
    const seen = await play(text, (stage, particles) => {
      particles.step(3600);
      const { time, particles: count } = particles.instance.info();
      return [time, count, ...stage.render().read([0, 0])];
    });
    assertClose(seen, [1, 100, RED], 1e-9);
  });

  test('plays on through a lost context', async () => {
    const text = square(
      { ...checked, type: 'mesh', mesh: 'builtin:quad' },
      { ...white, position: [-10, 0, 0], velocity: [10, 0, 0] },
    );
    const look = async (stage, particles, places) => {
      const heard = (name) =>
        new Promise((resolve) => stage.renderer.domElement.addEventListener(name, () => setTimeout(resolve)));
      stage.render().renderer.forceContextLoss();
      await heard('webglcontextlost');
      particles.step(1);
      stage.render().renderer.forceContextRestore();
      await heard('webglcontextrestored');
      return [stage.render().extent(), stage.read(...places)];
    };
    assert.deepEqual(await play(text, look, { extra: QUARTERS }), [
      [-10, -10, 10, 10],
      [RED, GREEN, BLUE, WHITE],
    ]);
  });

  test('dispose deletes every WebGL object that it made', async () => {
    const draw = [{ texture: CHECKS }, { type: 'mesh', mesh: 'builtin:cube' }, { type: 'trail' }];
    const text = square({}, { velocity: [1, 0, 0] }, { emit: { rate: 300 }, draw });
    const [during, left, extent] = await play(text, (stage, particles) => {
      // The renderer makes some things of its own on first use.
      const primer = particles.clone();
      stage.scene.add(primer);
      particles.visible = false;
      primer.step(0.1);
      stage.render();
      primer.dispose();
      particles.visible = true;

      const gl = stage.renderer.getContext();
      const alive = new Map();
      for (const kind of ['Buffer', 'Texture', 'Program', 'VertexArray']) {
        const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
        gl[`create${kind}`] = (object = create()) => (alive.set(object, kind), object);
        gl[`delete${kind}`] = (object) => (alive.delete(object), remove(object));
      }
      for (let i = 0; i < 10; i++) {
        stage.camera = stage.camera.clone();
        particles.step(0.1);
        stage.render();
      }
      const during = [...new Set(alive.values())].sort();
      stage.scene.traverse((object) => object.dispose?.());
      return [during, [...alive.values()], stage.render().extent()];
    });
    assert.deepEqual([during, left, extent], [['Buffer', 'Program', 'Texture', 'VertexArray'], [], null]);
  });

  test('the browser decodes an image to exactly its stored pixels', async () => {
    const rows = [[[200, 100, 50, 1], [1, 2, 3, 0]], [[255, 0, 128, 128], WHITE]]; // prettier-ignore
    const pixels = await play(square({ texture: dataUri(rows) }), (_, { world, instance }) => [
      ...(instance && world.draw().batches[0].readTexture().data),
    ]);
    assert.deepEqual(pixels, rows.flat(2));
  });
});
