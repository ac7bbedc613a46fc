// The adapter on WebGLRenderer alone. renderers.test.js has what is tried on every renderer.

/* global Effect, THREE, World, WorldView */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { burst, dataUri } from './support/effects.js';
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

describe('Particles', () => {
  const { play } = useStage();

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

  test('keeps the width of a ribbon at sharp corners, sorted or not', async () => {
    const code = 'position = [index * 12 - 24, fract(index / 2) * 96 - 24, 0]; size = 4;';
    for (const sort of ['none', 'depth']) {
      const draw = { type: 'ribbon', texture: 'builtin:square', sort };
      const row = await play(burst(5, { init: [{ type: 'formula', code }], draw }), (stage) => {
        stage.camera = new THREE.OrthographicCamera(-32, 32, 32, -32, 1, 100).translateZ(32);
        return stage.render().read(...Array.from({ length: 64 }, (_, x) => [x - 32, 0]));
      });
      assertClose([row.reduce((sum, [red]) => sum + red / 255, 0)], [(4 * 4 * Math.hypot(12, 48)) / 48], 0.2);
    }
  });

  test("draws a mesh's near side over its far side, even when the object or the camera is mirrored", async () => {
    const look = (stage, particles) => {
      const seen = [];
      const show = () => seen.push(stage.render().read([-3, 3], [3, 3]));
      for (const z of [-32, 32]) {
        stage.camera.position.z = z;
        stage.camera.lookAt(0, 0, 0);
        show();
      }
      particles.scale.x = -1;
      show();
      stage.camera.projectionMatrix.elements[0] *= -1;
      show();
      return seen;
    };
    const text = square({ ...checked, type: 'mesh', mesh: 'builtin:cube' }, white);
    const upright = [RED, GREEN];
    assert.deepEqual(await play(text, look), [upright, upright, upright, [GREEN, RED]]);
  });

  test('turns a sprite, and takes its cell of a sheet', async () => {
    const text = square(
      { ...checked, sheet: { columns: 2, rows: 2 } },
      { ...white, size: [30, 10], angle: 90, frame: 2 },
    );
    const seen = await play(text, (stage) => [stage.render().extent(), stage.read([0, 0])]);
    assert.deepEqual(seen, [[-5, -15, 5, 15], [BLUE]]);
  });

  for (const filter of ['linear', 'nearest']) {
    test(`takes each cell of a sheet that has more than the GPU has layers: ${filter}`, async () => {
      // 70 by 70 cells, each 6 by 6 pixels of its own colour, and darker in its lower half.
      const color = (column, row, lower) => [3 * column + 40, row % 2 ? 200 : 20, lower ? 0 : 200, 255];
      const rows = Array.from({ length: 420 }, (_, y) =>
        Array.from({ length: 420 }, (_, x) => color(Math.floor(x / 6), Math.floor(y / 6), y % 6 > 2)),
      );
      const draw = { texture: dataUri(rows), filter, sheet: { columns: 70, rows: 70 } };
      const parameters = { cell: { default: 0 }, side: { default: 20 } };
      const text = JSON.stringify({
        ...JSON.parse(square(draw, { ...white, frame: 'cell', size: 'side' })),
        parameters,
      });
      const cells = [0, 69, 70, 2051, 4899];
      const look = async (stage, particles, [text, cells]) => {
        const effect = await Effect.compile(text);
        const show = (cell, side, ...places) => {
          particles.play(effect, { parameters: { cell, side } });
          return stage.render().read(...places);
        };
        const gl = stage.renderer.getContext();
        const seen = cells.map((cell) => [...show(cell, 20, [-10, 9], [9, -10]), ...show(cell, 4, [0, 0])]);
        return [gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS), seen];
      };
      const [mostLayers, seen] = await play(text, look, { extra: [text, cells] });
      assert.ok(mostLayers < 70 * 70);
      for (const [index, [top, bottom, small]] of seen.entries()) {
        const place = [cells[index] % 70, Math.floor(cells[index] / 70)];
        assertClose([top, bottom], [color(...place, false), color(...place, true)]);
        assertClose(small.slice(0, 2), color(...place).slice(0, 2));
      }
    });
  }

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
        assertClose(pixels, [BLUE, RED, [6, 0, 249, 255], [64, 0, 191, 255], RED]);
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

  for (const setting of ['canvas', 'linear target', 'sRGB target', 'tone mapping', 'unmanaged']) {
    test(`has the colour of three's own material: ${setting}`, async () => {
      const look = (stage, _, setting) => {
        const target = setting.endsWith('target') ? new THREE.WebGLRenderTarget(64, 64) : null;
        if (setting === 'sRGB target') target.texture.colorSpace = THREE.SRGBColorSpace;
        if (setting === 'tone mapping') stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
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

  test('fades before the scene at a pixel ratio of 2, with depth of any resolution', async () => {
    const look = (stage, particles) => {
      stage.renderer.setDrawingBufferSize(32, 32, 2);
      stage.addWall(-1).position.y = 200;
      return [32, 64, 16].map((side) => {
        const target = new THREE.WebGLRenderTarget(side, side, { depthTexture: new THREE.DepthTexture(side, side) });
        particles.sceneDepth = null;
        stage.render(target);
        particles.sceneDepth = target.depthTexture;
        return stage.render().read([-6, 6], [6, 6], [-6, -6], [6, -6]);
      });
    };
    for (const pixels of await play(square({ softness: 4 }), look))
      assertClose(pixels, [[64, 0, 191, 255], RED, RED, RED]);
  });

  for (const draw of [{}, { type: 'point' }, { type: 'mesh', mesh: 'builtin:quad', blend: 'opaque' }]) {
    test(`is cut by the renderer's clipping planes and by its own: ${draw.type ?? 'sprite'}`, async () => {
      const look = (stage, particles, places) => {
        // Far away, so that the world's origin is not the scene's.
        particles.position.z = 5000;
        stage.camera.position.z += 5000;
        const plane = (x, y, z, constant) => new THREE.Plane(new THREE.Vector3(x, y, z), constant);
        const seen = [];
        stage.renderer.clippingPlanes = [plane(1, 0, 0, 4)];
        particles.clippingPlanes = [plane(0, -1, 0, 2), plane(-1, 0, 0, 3)];
        seen.push(stage.render().extent());
        stage.renderer.localClippingEnabled = true;
        seen.push(stage.render().extent());
        stage.renderer.clippingPlanes = [];
        particles.clipIntersection = true;
        seen.push(stage.render().read(...places));
        particles.clippingPlanes = [plane(0, 0, 1, -5001)];
        seen.push(stage.render().extent());
        particles.clippingPlanes = null;
        stage.camera = new THREE.OrthographicCamera(-32, 32, 32, -32, 1, 100).translateZ(5032);
        stage.renderer.clippingPlanes = [plane(0, 1, 0, 5)];
        return [...seen, stage.render().extent()];
      };
      assert.deepEqual(await play(square(draw), look, { extra: QUARTERS }), [
        [-4, -10, 10, 10],
        [-4, -10, 3, 2],
        [RED, BLACK, RED, RED],
        null,
        [-10, -5, 10, 10],
      ]);
    });
  }

  test('in WebXR, weather follows the rig, and both eyes share a frame', async () => {
    const update = [{ type: 'bounds', size: [100, 100, 100], follow_camera: true }];
    const text = square({}, { position: [0, 0, -32], velocity: [0, 0, 0] }, { update });
    const [place, draws, pixels] = await play(text, async (stage, particles) => {
      const rig = new THREE.Group().add(stage.camera);
      stage.scene.add(rig);
      const frame = await stage.enterXR();
      frame();
      rig.position.x = 700;
      frame();
      particles.step(0.01);
      let draws = 0;
      const draw = particles.world.draw.bind(particles.world);
      particles.world.draw = (camera) => (draws++, draw(camera));
      frame();
      return [[...particles.instance.read('a', 'position')], draws, stage.read([-16, 0], [16, 0], [0, 0])];
    });
    assertClose(place, [700, 0, -32], 0.06); // the shared view stands just behind the eyes
    assert.deepEqual([draws, pixels], [1, [RED, RED, BLACK]]);
  });

  test('in WebXR, a scaled rig sees as far as its scale takes it', async () => {
    const pixels = await play(square({}, { size: 2000 }), async (stage, particles) => {
      const rig = new THREE.Group().add(stage.camera);
      rig.scale.setScalar(100);
      stage.scene.add(rig);
      particles.position.z = -10_000;
      (await stage.enterXR())();
      return stage.read([-16, 0], [16, 0], [0, 0]);
    });
    assert.deepEqual(pixels, [RED, RED, BLACK]);
  });

  test('a WorldView draws whichever world it is given, with points sized by its share of the picture', async () => {
    const look = async (stage, particles, text) => {
      particles.removeFromParent();
      const view = new WorldView();
      stage.scene.add(view.translateY(9));
      const seen = [stage.render().extent()];
      for (const x of [-10, 10]) {
        view.world = new World();
        view.world.play(await Effect.compile(text), { position: [x, 0, 0] });
        seen.push(stage.render().extent());
        view.pictureShare = 0.5;
      }
      view.world.dispose();
      return [...seen, stage.render().extent()];
    };
    const text = square({ type: 'point', reference_height: 64 });
    assert.deepEqual(await play(text, look, { extra: text }), [null, [-20, -10, 0, 10], [5, -5, 15, 5], null]);
  });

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
    const draw = [{ texture: checked.texture }, { type: 'mesh', mesh: 'builtin:cube' }, { type: 'trail' }];
    const text = square({}, { velocity: [1, 0, 0] }, { emit: { rate: 300 }, draw });
    const [during, left, extent] = await play(text, (stage, particles) => {
      stage.renderer.setClearAlpha(0);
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
