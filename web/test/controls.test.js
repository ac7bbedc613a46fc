import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World, init as load, transformFromMatrix, turnUpTo } from 'mote-particles';
import { burst } from './support/effects.js';

await load(new URL('../dist/mote-tools.wasm', import.meta.url));

const init = [
  { type: 'life', value: 1 },
  { type: 'velocity', value: [0, 2, 0] },
  { type: 'color', value: [1, 0.5, 0.25] },
  { type: 'size', value: 3 },
];
const parameters = { dial: 1, aim: [1, 2, 3] };
const effect = await Effect.compile(burst(100, { init }, { parameters }));
const rounded = (numbers) => [...numbers].map((x) => +x.toFixed(4) + 0);

test('controls are given at the start, changed one at a time, and read back', () => {
  const world = new World();
  world.setCamera({ position: [0, 0, 9], target: [0, 0, 0] });
  const instance = world.play(effect, { quality: 0.25, tint: [1, 0.5, 0], priority: -2, groups: 2 ** 31 });
  instance.setControls({ hidden: true, thinFrom: 10, thinTo: 20, sleepAfter: 3, opacity: 0.5 });
  assert.deepEqual(instance.controls(), {
    ...{ tint: [1, 0.5, 0], opacity: 0.5, hidden: true, quality: 0.25 },
    ...{ thinFrom: 10, thinTo: 20, sleepAfter: 3, priority: -2, groups: 2 ** 31 },
  });
  assert.deepEqual([instance.count('a'), world.draw().batches.length], [25, 0]);
  world.setPausedGroups(2 ** 31);
  world.step(0.5);
  assert.deepEqual([instance.info().paused, instance.info().time], [true, 0]);
  assert.throws(() => instance.setControls({ opacity: 2 }), /from 0 to 1/);
  assert.throws(() => instance.setControls({ priority: 0.5 }), /whole number/);
  assert.throws(() => world.play(effect, { events: ['deaths'] }), /no event "deaths"/);
  assert.deepEqual([instance.get('dial'), instance.get('aim'), instance.get('DIAL')], [1, [1, 2, 3], 1]);
  instance.kill();
  assert.deepEqual([instance.controls(), instance.get('dial'), instance.transform()], [null, null, null]);
});

test('an emitter is switched on, restarted, heard and faded', () => {
  const world = new World();
  const options = { persistent: true, events: ['end'], emitters: { a: { off: true, events: ['birth'] } } };
  const instance = world.play(effect, options);
  assert.equal(instance.count('a'), 0);
  instance.setEmitter('a', { off: false });
  instance.restart();
  world.step(0.1);
  const [birth, ...others] = world.events();
  assert.deepEqual([birth.type, birth.color, birth.size, others.length], ['birth', [1, 0.5, 0.25], 3, 99]);
  instance.fadeOut(0.25);
  world.step(0.25);
  assert.deepEqual([instance.playing, world.events().map(({ type }) => type)], [false, ['end']]);
});

test('a matrix places an instance, and a normal turns a hit', () => {
  const world = new World();
  world.setOrigin([100, 0, 0]);
  const mirrored = transformFromMatrix([2, 0, 0, 0, 0, -2, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1]);
  const instance = world.play(effect, mirrored);
  assert.deepEqual(instance.transform(), mirrored);
  assert.deepEqual(rounded(instance.read('a', 'velocity').slice(0, 3)), [0, -4, 0]);
  instance.teleport({});
  instance.emit('a', 2, { position: [107, 8, 9], rotation: turnUpTo([5, 0, 0]), velocity: [0, 0, 1] });
  assert.deepEqual(rounded(instance.read('a', 'position').slice(-6)), [7, 8, 9, 7, 8, 9]);
  assert.deepEqual(rounded(instance.read('a', 'velocity').slice(-3)), [2, 0, 1]);
});

test('a world shares its budget, lists its costs, reloads and clears', async () => {
  const world = new World({ budget: 150 });
  const first = await Effect.compile(burst(100, { init }));
  const ids = [world.play(first).id, world.play(effect, { priority: 1 }).id];
  const listed = () => world.costs().map((cost) => [cost.effect, cost.emitter, cost.particles]);
  assert.deepEqual([world.stats().displaced, world.instances().map(({ id }) => id)], [50, ids]);

  const edited = await Effect.compile(burst(100, { init, update: [{ type: 'accelerate', value: [8, 0, 0] }] }));
  first.dispose();
  world.reload(first, edited);
  world.step(0.5);
  const [reloaded, kept] = listed();
  assert.ok(reloaded[0] === edited && kept[0] === effect);
  assert.deepEqual([reloaded.slice(1), kept[2]], [['a', 50], 100]);
  assert.deepEqual(rounded(world.instances()[0].read('a', 'position').slice(0, 3)), [1, 1, 0]);
  world.clear();
  assert.deepEqual([world.instances(), world.costs()], [[], []]);
});
