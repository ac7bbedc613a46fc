import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World } from 'mote-particles';
import { Particles } from 'mote-particles/three';
import { burst } from './support/effects.js';

test('a burst at time 0 inherits the velocity that it is played with', async () => {
  const effect = await Effect.compile(burst(1, { init: [{ type: 'inherit_velocity', value: 0.5 }] }));
  const options = { velocity: [2, 4, -6] };
  for (const instance of [new World().play(effect, options), new Particles(effect, options).rotateY(1).instance]) {
    assert.deepEqual([...instance.read('a', 'velocity')].map(Math.round), [1, 2, -3]);
  }
  assert.throws(() => new World().play(effect, { velocity: [1, 2] }), /velocity must be an array of 3/);
});

test('ids keep all 64 bits, in calls and in events', async () => {
  const effect = await Effect.compile(burst(1));
  const ids = [new World(), new World()].map((world) => {
    const instance = world.play(effect, { events: ['birth'] });
    world.step(0.01);
    assert.deepEqual([instance.count('a'), world.events()[0].instance], [1, instance.id]);
    return instance.id;
  });
  assert.notEqual(ids[0] >> 40n, ids[1] >> 40n);
});

test('stop ends particles that have no life, and stopEmitting keeps them', async () => {
  const effect = await Effect.compile(burst(1));
  const world = new World();
  const [stopped, kept] = [world.play(effect), world.play(effect)];
  stopped.stop();
  kept.stopEmitting();
  world.step(0.1);
  assert.deepEqual([stopped.playing, kept.playing], [false, true]);
});

test('a crowd of impacts is one batch, unless blends are kept separate', async () => {
  const effect = await Effect.load(new URL('../../bench/workloads/impact.mote.json', import.meta.url));
  const batches = [false, true].map((separateBlends) => {
    const world = new World({ separateBlends });
    for (let z = 0; z < 300; z++) world.play(effect, { position: [0, 0, -z] });
    return world.draw().batches.length;
  });
  assert.deepEqual(batches, [1, 900]);
});
