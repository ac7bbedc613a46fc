import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World } from 'mote-particles';
import { burst } from './support/effects.js';

const init = [
  { type: 'life', value: 1 },
  { type: 'velocity', value: 'aim' },
  { type: 'size', value: { min: 1, max: 2 } },
];
const effect = await Effect.compile(
  burst(
    2,
    { init, update: [{ type: 'accelerate', value: [0, 'lift', 0] }] },
    { parameters: { aim: [1, 2, 3], lift: 0 } },
  ),
);
const firstOf = (instance, attribute) => [...instance.read('a', attribute).subarray(0, 3)].map((x) => +x.toFixed(4));

test('play options apply before any birth', () => {
  const world = new World();
  const options = { position: [1, 2, 3], rotation: [0, 0, 1, 0], scale: 2, parameters: { lift: 1, aim: [1, 0, 2] } };
  const instance = world.play(effect, { ...options, seed: 2 ** 32 - 1, layer: 3 });
  assert.deepEqual(
    [firstOf(instance, 'position'), firstOf(instance, 'velocity')],
    [
      [1, 2, 3],
      [-2, 0, 4],
    ],
  );
  assert.deepEqual([...instance.read('a', 'id')], [0, 1]);
  assert.deepEqual([instance.info().seed, world.draw().batches[0].layer], [2 ** 32 - 1, 3]);
  assert.equal(world.play(effect, { seed: 0 }).info().seed, 0);
});

test('an instance is steered, and is harmless once it has ended', () => {
  const world = new World();
  const instance = world.play(effect);
  instance.set('lift', 8);
  instance.setTimeScale(0.5);
  world.step(1);
  assert.deepEqual(firstOf(instance, 'position'), [0.5, 2, 1.5]);
  assert.ok(instance.bounds().min[1] < 2 && instance.bounds().max[1] > 2);
  instance.setPaused(true);
  world.step(1);
  assert.deepEqual([instance.info().paused, +instance.info().time.toFixed(9)], [true, 0.5]);
  instance.seek(0.25);
  assert.deepEqual(firstOf(instance, 'position'), [0.25, 0.75, 0.75]);
  instance.set('aim', [0, 0, 9]);
  instance.teleport({ position: [5, 0, 0] });
  instance.emit('a', 3);
  assert.deepEqual(
    [instance.count('a'), instance.read('a', 'position').at(-3), instance.read('a', 'velocity').at(-1)],
    [5, 5, 9],
  );

  for (const end of [() => instance.kill(), () => world.dispose()]) {
    end();
    instance.set('lift', 1);
    assert.deepEqual([instance.playing, instance.info(), instance.bounds()], [false, null, null]);
    assert.deepEqual([instance.count('a'), instance.read('a', 'age').length], [0, 0]);
  }
});

test('a persistent instance lasts until it is stopped, and tells of the events that it was asked for', () => {
  const world = new World();
  const instance = world.play(effect, { persistent: true, events: ['death'] });
  world.step(0.75);
  assert.deepEqual(world.events(), []);
  world.step(0.75);
  const events = world
    .events()
    .map((event) => [event.type, event.instance, event.id, +event.time.toFixed(4), event.velocity]);
  assert.deepEqual(
    events,
    [0, 1].map((id) => ['death', instance.id, id, 1, [1, 2, 3]]),
  );
  assert.ok(instance.playing);
  instance.stop();
  world.step(0.1);
  assert.ok(!instance.playing);
});

test('the budget and the quality limit births', async () => {
  const world = new World({ budget: 60 });
  world.setQuality(0.5);
  world.play(await Effect.compile(burst(200)));
  world.draw();
  const { instances, particles, dropped, drawn } = world.stats();
  assert.deepEqual([instances, particles, dropped, drawn], [1, 60, 40, 60]);
});

test('a wrong call throws, and says why', () => {
  const world = new World();
  const instance = world.play(effect);
  for (const [wrong, message] of [
    [() => world.step(-1), /dt|step/],
    [() => world.step(), /dt|step/],
    [() => instance.set('lifd', 1), /lift/],
    [() => instance.set('aim', [1, 2]), /3 numbers/],
    [() => instance.move({ position: { x: 1, y: 2, z: 3 } }), /position must be an array/],
    [() => instance.read('a', 'colour'), /colour/],
    [() => instance.read('b', 'age'), /"b"/],
    [() => world.play(effect, { parameters: { gust: 1 } }), /gust/],
    [() => world.draw({ position: [0, 0, 0], target: [0, 0, 0] }), /camera/],
    [() => world.draw().batches[0].readRecords(new Uint8Array(8)), /64 bytes/],
    [() => new World({ budget: -1 }), /budget/],
  ]) {
    assert.throws(wrong, { name: 'MoteError', message }, `${wrong}`);
  }
  assert.equal(world.stats().particles, 2);
});

test('growing the memory leaves nothing stale, and an old frame refuses to be read', async () => {
  const world = new World();
  const instance = world.play(effect);
  const [batch] = world.draw().batches;
  const take = () => [batch.readRecords(), batch.readTexture().data, instance.read('a', 'size')];
  const held = take();
  const copies = structuredClone(held);

  const large = new World();
  large.play(await Effect.compile(burst(2_000_000)));
  assert.equal(large.draw().batches[0].count, 2_000_000);
  large.dispose();

  assert.deepEqual(held, copies);
  assert.deepEqual(take(), copies);
  world.draw();
  assert.throws(() => batch.readRecords(), { name: 'MoteError', message: /frame is gone/ });
});
