// Simulating on WebGPU: drawing from it with three.js, hearing from it late, and its failures.

/* global Particles, THREE, World */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { burst } from './support/effects.js';
import { assertClose, square, useStage } from './support/suite.js';

const stream = JSON.stringify({
  mote: 1,
  parameters: { rate: 100 },
  emitters: [
    {
      name: 'a',
      emit: { rate: 'rate' },
      init: [
        { type: 'life', value: 1 },
        { type: 'velocity', value: [2, 0, 0] },
      ],
    },
  ],
});

describe('simulating on WebGPU', () => {
  const stage = useStage({ webgpu: true, tools: true });

  /** Runs `action(stage, effects)` on a stage whose renderer is known to be on WebGPU. */
  const withRenderer = async (texts, action, kind = 'webgpu') => {
    await stage.keep(kind);
    return stage.evaluate(`(async () => {
      Stage.current.scene.clear();
      const effects = await Promise.all(${JSON.stringify(texts)}.map((text) => Effect.compile(text)));
      return (${action})(Stage.current, effects);
    })()`);
  };

  test('every kind of batch is drawn from the GPU as from the CPU', async () => {
    const shade = [{ type: 'mask', map: 'builtin:cells', offset: ['id', 0] }];
    const draws = [
      { sort: 'depth' },
      { type: 'point' },
      { facing: 'free', shade },
      { type: 'line', width: 3 },
      { type: 'mesh', mesh: 'builtin:cube' },
      { type: 'trail', shade },
      { type: 'ribbon' },
    ];
    const init = {
      size: 6,
      opacity: 0.6,
      color: '[id / 8, 1 - id / 8, 0.5]',
      velocity: ['9 + id', 'id * 3', 'sin(id) * 8'],
    };
    const texts = draws.map((draw) => square(draw, init, { emit: { rate: 8 } }));
    const seen = await withRenderer(texts, (stage, effects) =>
      effects.map((effect) => {
        const [expected, found] = ['cpu', 'gpu'].map((simulate) => {
          stage.scene.clear().add((stage.particles ??= new Particles(effect, { gpu: stage.renderer })));
          stage.particles.play(effect, { simulate, seed: 1 });
          stage.particles.step(1);
          return stage.render().picture();
        });
        const isOnGpu = stage.particles.world.draw().batches.every((batch) => batch.gpu);
        const differing = expected.filter((value, i) => Math.abs(value - found[i]) > 2).length;
        return [stage.renderer.backend.isWebGPUBackend, isOnGpu, stage.extent() !== null, differing];
      }),
    );
    assert.deepEqual(seen, Array(draws.length).fill([true, true, true, 0]));
  });

  test('instances of both processors are drawn in order, and each camera of an array gets its own frame', async () => {
    const texts = ['#ff0000', '#00ff00', '#0000ff'].map((color) => square({}, { color, opacity: 0.5 }));
    const [expected, found] = await withRenderer(texts, (stage, effects) => {
      const { camera } = stage;
      stage.camera = new THREE.ArrayCamera(
        [0, 500].map((x, index) => {
          const part = camera.clone().translateX(x);
          part.viewport = new THREE.Vector4(32 * index, 16, 32, 32);
          part.updateMatrixWorld();
          return part;
        }),
      );
      const seen = ['cpu', 'gpu'].map((simulate) => {
        const { world } = stage.particles;
        world.clear();
        stage.scene.add(stage.particles);
        world.play(effects[0], { simulate, position: [0, 0, -2] });
        world.play(effects[1], { position: [0, 0, -1] });
        world.play(effects[2], { simulate });
        world.play(effects[0], { simulate, position: [500, 0, 0], layer: 1 });
        return stage.render().read([-16, 0], [16, 0]);
      });
      stage.camera = camera;
      return seen;
    });
    assert.ok(expected[0][0] > 0 && expected[0][0] < expected[0][1] && expected[0][1] < expected[0][2]);
    assertClose(found, expected);
  });

  test('counts, reads and events come late, and are exact after a wait', async () => {
    const seen = await withRenderer([stream], async (stage, [effect]) => {
      const world = new World({ gpu: stage.renderer });
      await world.prepareGpu(effect);
      const { shaders } = world.gpuStats();
      const instance = world.play(effect, { simulate: 'gpu', events: ['death'] });
      world.step(1);
      await world.wait();
      world.step(0.25);
      world.draw({ position: [0, 0, 9], target: [0, 0, 0] });
      const compiled = world.gpuStats().shaders - shaders;
      const early = [world.events().length, instance.read('a', 'id').length];
      const [ids, box] = await world.wait(() => [instance.read('a', 'id'), instance.bounds()]);
      const late = [
        world.events().length,
        instance.count('a'),
        ids[0],
        ids.length,
        Math.round(box.max[0] - box.min[0]),
      ];
      const refusal = await (async () => world.snapshot())().catch((error) => error.message);
      world.dispose();
      return [instance.whyOnCpu, compiled, early, late, refusal];
    });
    assert.deepEqual(seen, [
      null,
      0,
      [0, 0],
      [25, 100, 25, 100, 3],
      'a world has no snapshot while an instance plays on the GPU',
    ]);
  });

  test("'auto' takes the GPU only for many particles, and a player can use it", async () => {
    const seen = await withRenderer([stream], async (stage, [effect]) => {
      const { Player } = await import('mote-particles');
      const world = new World({ gpu: stage.renderer });
      const reasons = [100, 1e5].map((rate) => world.play(effect, { simulate: 'auto', parameters: { rate } }).whyOnCpu);
      world.clear();
      const player = new Player(world, effect, { simulate: 'gpu', fps: 10 });
      player.seek(0.8);
      player.seek(0.5);
      await world.wait();
      const counted = [player.instance.whyOnCpu, world.stats().particles];
      world.dispose();
      return [...reasons, ...counted];
    });
    assert.deepEqual(seen, ['it has too few particles to gain from the GPU', null, null, 50]);
  });

  /** Plays on a device of its own, lets `harm(device)` spoil that, and tells what the world then says and does. */
  const afterHarm = (harm) =>
    withRenderer(
      [stream],
      `async (stage, [effect]) => {
        const device = await (await import('/test/support/twins.js')).newDevice();
        const world = new World({ gpu: device });
        const instances = ['gpu', 'cpu'].map((simulate) => world.play(effect, { simulate }));
        world.step(0.1);
        await world.wait();
        await (${harm})(device, instances[0]);
        const errors = [];
        for (let step = 0; step < 4; step++) {
          await (async () => (world.step(0.1), world.wait()))().catch((error) => errors.push(error.message));
        }
        const next = world.play(effect, { simulate: 'auto', parameters: { rate: 1e5 } });
        const seen = { errors, rest: [...instances.map((each) => each.playing), next.whyOnCpu] };
        world.dispose();
        device.destroy();
        return seen;
      }`,
    );

  test('a lost device is one clear error, and the CPU plays on', async () => {
    const { errors, rest } = await afterHarm((device) => (device.destroy(), device.lost));
    assert.equal(errors.length, 1);
    assert.match(errors[0], /^the GPU was lost \(.+\), so nothing can play on it any more$/);
    assert.deepEqual(rest, [false, true, 'the GPU has been lost']);
  });

  test('so is a GPU that has run out of memory', async () => {
    const { errors, rest } = await afterHarm((device, instance) => {
      const { createBuffer, pushErrorScope, popErrorScope } = Object.getPrototypeOf(device);
      const scopes = [];
      let isRefused = false;
      device.createBuffer = (descriptor) => (
        (isRefused ||= descriptor.size > 1e5),
        createBuffer.call(device, descriptor)
      );
      device.pushErrorScope = (filter) => (scopes.push(filter), pushErrorScope.call(device, filter));
      device.popErrorScope = () => {
        const verdict = popErrorScope.call(device);
        return scopes.pop() === 'out-of-memory' && isRefused ? Promise.resolve({ message: 'no room' }) : verdict;
      };
      instance.set('rate', 2e5);
    });
    assert.deepEqual(errors, ['the GPU ran out of memory (no room), so nothing can play on it any more']);
    assert.deepEqual(rest, [false, true, 'the GPU has been lost']);
  });

  test("with no WebGPU, 'gpu' says why and 'auto' takes the CPU", async () => {
    const seen = await withRenderer(
      [burst(1e5)],
      async (stage, [effect]) => {
        const attempt = (gpu, simulate) =>
          (async () => new World({ gpu }).play(effect, { simulate }).whyOnCpu)().catch((error) => error.message);
        const { WebGPURenderer } = await import('three/webgpu');
        const cases = [[stage.renderer, 'gpu'], [stage.renderer, 'auto'], [undefined, 'gpu'], [new WebGPURenderer(), 'auto'], [undefined, 'GPU']]; // prettier-ignore
        return Promise.all(cases.map((each) => attempt(...each)));
      },
      'fallback',
    );
    const expected = [
      /draws with WebGL/,
      /^the world has no GPU$/,
      /pass the gpu option/,
      /renderer\.init\(\)/,
      /one of cpu, gpu/,
    ];
    for (const [index, pattern] of expected.entries()) assert.match(seen[index], pattern);
  });
});
