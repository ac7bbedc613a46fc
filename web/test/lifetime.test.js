// Using an object after `dispose`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World } from 'mote-particles';
import { Particles } from 'mote-particles/three';
import { burst, dataUri, decodeImage } from './support/effects.js';

test('a disposed world comes back empty, with its options, and out of reach of its old instances', async () => {
  const effect = await Effect.compile(burst(10));
  const world = new World({ budget: 4 });
  world.setOrigin([5, 0, 0]);
  const old = world.play(effect);
  const [batch] = world.draw().batches;
  world.dispose();
  world.step(0.1);
  assert.deepEqual([world.stats().instances, world.origin], [0, [0, 0, 0]]);
  const fresh = world.play(effect);
  old.kill();
  assert.deepEqual([old.playing, fresh.count('a')], [false, 4]);
  assert.throws(() => batch.readRecords(), /frame is gone/);
});

test('Particles play again when they and their effect were disposed of', async () => {
  const first = await Effect.compile(burst(1, {}, { parameters: { heat: { default: 0 } } }));
  const second = await Effect.compile(burst(3, { draw: { texture: dataUri([[[1, 2, 3, 4]]]) } }), { decodeImage });
  const particles = new Particles(first, { parameters: { heat: 1 } });
  particles.play(second, { seed: 7 });
  for (const object of [particles, first, second]) object.dispose();
  particles.step(0.25);
  const { time, particles: count, seed } = particles.instance.info();
  assert.deepEqual([time, count, seed], [0.25, 3, 7]);
  assert.deepEqual([...particles.world.draw().batches[0].readTexture().data], [1, 2, 3, 4]);
});
