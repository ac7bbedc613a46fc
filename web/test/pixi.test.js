// Configs are played by pixi's own particle-emitter, and by Mote once imported. Their particles are then compared.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { BaseTexture, Texture } from '@pixi/core';
import { Container } from '@pixi/display';
import { Emitter, upgradeConfig } from '@pixi/particle-emitter';
import { Effect, importEffects, init, World } from 'mote-particles';
import { decodeImage, png } from './support/effects.js';

const STEP = 1 / 240;
const art = new Uint8Array(png(Array.from({ length: 2 }, () => Array.from({ length: 4 }, () => [255, 255, 255, 255]))));
const texture = new Texture(new BaseTexture(null, { width: 4, height: 2 }));

before(() => init(import.meta.resolve('mote-particles/mote-tools.wasm')));

/** What is compared, with y up. The turn is given by its cosine and sine. */
function particle(x, y, width, height, turn, [red, green, blue], alpha) {
  return { x, y, width, height, cos: Math.cos(turn), sin: Math.sin(turn), red, green, blue, alpha };
}

function playInPixi(config) {
  const stage = new Container();
  const withArt = JSON.parse(JSON.stringify(config), (_, value) => (value === 'art.png' ? texture : value));
  const emitter = new Emitter(stage, upgradeConfig(withArt, texture));
  const channels = (tint) => [16, 8, 0].map((shift) => ((tint >> shift) & 255) / 255);
  return {
    step: () => emitter.update(STEP),
    read: () =>
      stage.children.map((one) =>
        particle(one.x, -one.y, one.width, one.height, -one.rotation, channels(one.tint), one.alpha),
      ),
  };
}

function readSprites(batch) {
  const records = new DataView(batch.readRecords().buffer);
  return Array.from({ length: batch.count }, (_, index) => {
    const [x, y, , width, height] = [0, 4, 8, 12, 16].map((at) => records.getFloat32(index * batch.stride + at, true));
    const [red, green, blue, alpha, turn] = [20, 22, 24, 26, 28].map(
      (at) => records.getUint16(index * batch.stride + at, true) / 65535,
    );
    return particle(x, y, width, height, 2 * Math.PI * turn, [red / alpha, green / alpha, blue / alpha], alpha);
  });
}

async function playInMote(config) {
  const { effects, warnings } = await importEffects(JSON.stringify(config), {
    name: 'art.json',
    readFile: () => Promise.resolve(art),
  });
  assert.deepEqual(warnings, []);
  const world = new World();
  world.play(await Effect.compile(effects[0].text, { decodeImage }));
  const camera = { position: [0, 0, 100], target: [0, 0, 0], height: 10000 };
  return { step: () => world.step(STEP), read: () => world.draw(camera).batches.flatMap(readSprites) };
}

/** The same numbers at each run, so that a test cannot fail by chance. */
function seededRandom() {
  let state = 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Each decile of each property must agree to within `slack` of that property's whole range. */
function compare(name, config, times, slack = 0.05) {
  test(name, async (context) => {
    const { random } = Math;
    context.after(() => (Math.random = random));
    Math.random = seededRandom();
    const players = [playInPixi(config), await playInMote(config)];
    let steps = 0;
    for (const time of times) {
      for (; steps * STEP < time; steps++) for (const player of players) player.step();
      const [wanted, found] = players.map((player) => player.read());
      assert.ok(wanted.length > 0);
      assert.ok(
        Math.abs(found.length - wanted.length) <= slack * wanted.length,
        `${found.length} at ${time} s, not ${wanted.length}`,
      );
      for (const key of Object.keys(wanted[0])) {
        const [theirs, ours] = [wanted, found].map((all) => all.map((one) => one[key]).sort((a, b) => a - b));
        const room = slack * (theirs.at(-1) - theirs[0]) + ('xy'.includes(key) ? 0.5 : 0.01);
        for (let share = 0.05; share < 1; share += 0.1) {
          const [a, b] = [theirs, ours].map((all) => all[Math.floor(share * all.length)]);
          assert.ok(Math.abs(a - b) <= room, `${key} at ${time} s is ${b}, not ${a}, at the share ${share}`);
        }
      }
    }
  });
}

const common = { lifetime: { min: 1, max: 2 }, frequency: 0.0002, maxParticles: 20000, pos: { x: 7, y: 11 } };
const list = (...keys) => ({ list: keys.map(([time, value]) => ({ time, value })) });
const behaviors = (all) =>
  Object.entries({ textureSingle: { texture: 'art.png' }, ...all }).map(([type, config]) => ({ type, config }));

compare(
  'a slowing spray from a circle, with an ease',
  {
    ...common,
    emitterLifetime: 1,
    alpha: { start: 1, end: 0.3 },
    scale: { start: 1, end: 3, minimumScaleMultiplier: 0.5 },
    color: { start: '#ff8000', end: '0040ff' },
    speed: { start: 100, end: 20, minimumSpeedMultiplier: 0.3 },
    startRotation: { min: 20, max: 70 },
    rotationSpeed: { min: 10, max: 30 },
    rotationAcceleration: 15,
    ease: [
      { s: 0, cp: 0.6, e: 0.7 },
      { s: 0.7, cp: 0.8, e: 1 },
    ],
    spawnType: 'circle',
    spawnCircle: { x: 5, y: -9, r: 60 },
  },
  [0.5, 1.5],
);

compare(
  'a fountain from a rectangle, which faces its motion up to a top speed',
  {
    ...common,
    speed: { start: 80, end: 0, minimumSpeedMultiplier: 0.5 },
    acceleration: { x: 20, y: 200 },
    maxSpeed: 120,
    startRotation: { min: 250, max: 280 },
    spawnType: 'rect',
    spawnRect: { x: -10, y: 20, w: 50, h: 5 },
  },
  [0.7, 2],
);

compare(
  'a ring that aims outward and keeps its sprites upright, until it is full',
  {
    ...common,
    maxParticles: 3000,
    spawnChance: 0.8,
    speed: { start: 90, end: 10 },
    startRotation: { min: 80, max: 90 },
    noRotation: true,
    spawnType: 'ring',
    spawnCircle: { x: 0, y: 30, r: 40, minR: 20 },
  },
  [0.6, 0.95],
);

compare(
  'waves of a burst, of which the last is cut off',
  {
    lifetime: { min: 2, max: 2 },
    frequency: 0.25,
    emitterLifetime: 0.8,
    particlesPerWave: 3,
    behaviors: behaviors({
      spawnBurst: { start: 10, spacing: 35, distance: 6 },
      moveSpeed: { speed: list([0, 40], [0.3, 5], [1, 60]) },
      alpha: { alpha: { ...list([0, 1], [0.2, 0.5], [0.6, 0.25], [1, 0.25]), isStepped: true } },
      color: { color: list([0, 'ffffff'], [0.5, 'ff0000'], [1, '0000ff']) },
    }),
  },
  [0.1, 0.6, 1.5],
  0,
);

compare(
  'a path from two chains',
  {
    ...common,
    behaviors: behaviors({
      spawnShape: {
        type: 'polygonalChain',
        data: [
          [
            { x: 0, y: 0 },
            { x: 10, y: 0 },
            { x: 10, y: 5 },
          ],
          [
            { x: -30, y: 20 },
            { x: 0, y: 20 },
          ],
        ],
      },
      movePath: { path: 'sin(x / PI / 5) * 30', speed: list([0, 50], [1, 30]), minMult: 0.8 },
      rotationStatic: { min: 30, max: 30 },
      scaleStatic: { min: 2, max: 5 },
    }),
  },
  [0.4, 1.2],
);
