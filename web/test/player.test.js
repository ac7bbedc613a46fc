import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { Effect, init, Player, sheetMap, World } from 'mote-particles';
import { burst } from './support/effects.js';

before(() => init(import.meta.resolve('mote-particles/mote-tools.wasm')));

const spring = burst(
  1,
  { update: [{ type: 'accelerate', value: ['push - position.x * 9', 0, 0] }] },
  { parameters: { push: 1 } },
);

async function open(text) {
  const [world, effect] = [new World(), await Effect.compile(text)];
  return { world, effect, player: new Player(world, effect) };
}

function xAt(player, time) {
  assert.equal(player.seek(time), true);
  return player.instance.read('a', 'position')[0];
}

test('a moment is the same whatever the frame times were', async () => {
  const { player } = await open(spring);
  assert.equal(player.time, null);
  for (let time = 0; time < 2; time += 1 / 144) player.seek(time);
  assert.equal(xAt(player, 1.01), xAt((await open(spring)).player, 1.01));
});

test('a seek gives up after its time, and goes on when called again', async () => {
  const { player } = await open(spring);
  let calls = 1;
  while (!player.seek(0.1, 0)) calls++;
  assert.equal(calls, 7);
});

test('a parameter acts from now, or from the start', async () => {
  const { player } = await open(spring);
  const plain = xAt(player, 1);
  player.setParameters({ push: 3 }, 'now');
  assert.equal(player.time, 1);
  assert.equal(xAt(player, 1), plain);
  player.setParameters({ push: 3 });
  assert.ok(Math.abs(xAt(player, 1) - 3 * plain) < 1e-5);
  player.setParameters({ push: 3 });
  assert.equal(player.time, 1);
  player.setParameters({});
  assert.equal(xAt(player, 1), plain);
  assert.throws(() => player.setParameters({ pull: 1 }), { name: 'MoteError', message: /"pull"/ });
});

test('weather is replayed under a new camera', async () => {
  const { player } = await open(burst(1, { init: [{ type: 'position', zone: { type: 'screen' } }] }));
  player.setCamera({ position: [0, 0, 10], target: [0, 0, 0] });
  const first = xAt(player, 1);
  player.setCamera({ position: [100, 0, 10], target: [100, 0, 0] });
  assert.ok(Math.abs(xAt(player, 1) - first - 100) < 1e-3);
});

test('a player follows the path, leaves its world empty, and outlives nothing', async () => {
  const path = [
    [0, [0, 0, 0]],
    [2, [8, 0, 0]],
  ];
  const { world, effect, player } = await open(burst(1, {}, { preview: { path } }));
  player.seek(0.5);
  assert.ok(Math.abs(player.position[0] - 2) < 1e-6);
  player.dispose();
  assert.equal(world.stats().instances, 0);
  const late = new Player(world, effect);
  effect.dispose();
  assert.throws(() => late.seek(1), { name: 'MoteError', message: /disposed/ });
});

test('a sheet has the map that the command writes', () => {
  const sheet = { name: 'a', image: 'b.png', columns: 3, rows: 2, cellWidth: 40, cellHeight: 30, duration: 0.5 };
  const { frames, animations, meta } = JSON.parse(sheetMap(sheet));
  assert.deepEqual(frames[animations.a[5]].frame, { x: 80, y: 30, w: 40, h: 30 });
  assert.deepEqual([meta.image, meta.frameRate], ['b.png', 12]);
  assert.throws(() => sheetMap({ ...sheet, columns: 500 }), { name: 'MoteError', message: /16,384/ });
});
