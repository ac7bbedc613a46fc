import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { Effect, importEffects, importFormat, init, World } from 'mote-particles';
import { decodeImage, png } from './support/effects.js';

const designer = JSON.stringify({
  maxParticles: 40,
  particleLifespan: 2,
  duration: -1,
  blendFuncSource: 1,
  blendFuncDestination: 771,
  textureFileName: 'dot.png',
});
const dot = new Uint8Array(png([[[255, 0, 0, 255]]]));

function readFile(path) {
  if (path !== 'art/dot.png') throw new Error('no such file');
  return Promise.resolve(dot);
}

before(() => init(import.meta.resolve('mote-particles/mote-tools.wasm')));

test('a format is told by its content', () => {
  assert.equal(importFormat(designer), 'Particle Designer JSON');
  assert.equal(importFormat('[gd_scene format=3]'), 'Godot');
  assert.equal(importFormat('{ mote: 1, emitters: [] }'), null);
});

test('an import waits for its texture, and plays', async () => {
  const { effects, assets, warnings } = await importEffects(designer, { name: 'art/dots.json', readFile });
  assert.deepEqual([effects.map(({ name }) => name), assets, warnings], [['dots'], [], []]);
  const world = new World();
  const instance = world.play(await Effect.compile(effects[0].text, { decodeImage }));
  world.step(1);
  assert.equal(instance.info().particles, 20);
});

test('assets can be kept apart', async () => {
  const { effects, assets } = await importEffects(designer, { name: 'art/dots.json', readFile, embedTextures: false });
  assert.deepEqual(assets, [{ name: 'dots.mote.png', bytes: dot }]);
  assert.match(effects[0].text, /texture: "dots\.mote\.png"/);
});

test('a missing texture gets one warning, and a format that needs a library is refused by name', async () => {
  const { warnings } = await importEffects(designer, { name: 'elsewhere/dots.json', readFile });
  assert.equal(warnings.length, 1);
  assert.match(warnings[0].message, /dot\.png.*builtin:soft/);
  await assert.rejects(importEffects('[gd_scene format=3]'), { name: 'MoteError', message: /Godot format/ });
});
