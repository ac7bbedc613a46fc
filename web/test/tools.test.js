import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, EffectDocument, init, schema, World } from 'mote-particles';
import { burst } from './support/effects.js';

test('the engine must be loaded first, and a failed load can be tried again', async () => {
  assert.throws(() => new EffectDocument('{}'), { name: 'MoteError', message: /await init\(\)/ });
  await assert.rejects(init(new URL('absent.wasm', import.meta.url)), { name: 'MoteError', message: /absent\.wasm/ });
  await init(import.meta.resolve('mote-particles/mote-tools.wasm'));
  assert.equal(new EffectDocument('{}').text, '{}');
});

test('offsets are indices into the JavaScript string', () => {
  const document = new EffectDocument('{ /* 雪 🌧 */ "é": ["🔥", 1.5, true, null], b: {} }');
  const { text } = document;
  const [list, object] = document.find().children;
  assert.equal(text.slice(list.keyStart, list.end), '"é": ["🔥", 1.5, true, null]');
  assert.deepEqual(
    list.children.map(({ type, value, key, start, end }) => [type, value, key, text.slice(start, end)]),
    [
      ['string', '🔥', null, '"🔥"'],
      ['number', 1.5, null, '1.5'],
      ['boolean', true, null, 'true'],
      ['null', null, null, 'null'],
    ],
  );
  assert.deepEqual(document.find('b'), object);
  assert.equal(document.find('c'), null);
});

test('edits keep comments, and one that fails changes nothing', () => {
  const document = new EffectDocument('{ a: 1, /* kept */ list: [1, 2, 3] }');
  document.set('a', '"two"');
  document.insert('list', '0', 0);
  document.insert('list', '4');
  document.remove('list.1');
  document.move('list.0', 1);
  assert.throws(() => document.set('a', '{'), { name: 'MoteError' });
  assert.throws(() => document.remove('lost'), { name: 'MoteError', message: /list/ });
  assert.equal(document.text, '{ a: "two", /* kept */ list: [2, 0, 3, 4] }');
});

test('bad text throws with its place', () => {
  assert.throws(() => new EffectDocument('{\n  a: ?\n}', 'x.json'), { line: 2, column: 6, message: /^x\.json:2:6: / });
  assert.throws(() => new EffectDocument('['.repeat(100_000)), { name: 'MoteError', message: /64/ });
});

test('bytes may be UTF-16', () => {
  assert.equal(new EffectDocument(Buffer.from('\ufeff{ a: "é" }', 'utf16le')).find('a').value, 'é');
});

test('a disposed document throws, and may be disposed of again', () => {
  const document = new EffectDocument('{}');
  document.dispose();
  document.dispose();
  assert.throws(() => document.text, { name: 'MoteError', message: /disposed/ });
});

test("a preview keeps what the file says, and frames what it doesn't", async () => {
  const init = [{ type: 'position', zone: { type: 'sphere', center: [100, 0, 0], radius: 1 } }];
  const preview = { time: 0.5, background: ['#ff0000', '#0000ff'], path: [[0, [0, 0, 0]], [1, [0, 1, 0]]] }; // prettier-ignore
  const { camera, time, duration, background, path } = (
    await Effect.compile(burst(200, { init }, { preview }))
  ).preview();
  assert.deepEqual(
    [time, background, path[1]],
    [0.5, { top: [1, 0, 0], bottom: [0, 0, 1] }, { time: 1, position: [0, 1, 0] }],
  );
  assert.ok(duration > 0 && Math.abs(camera.target[0] - 100) < 1);
});

test('a preview tells its light, fog and finish', async () => {
  const previewOf = async (preview) => (await Effect.compile(burst(1, {}, { preview }))).preview();
  const light = { ambient: '#00f', sun: { direction: [0, 2, 0], color: '#f00', intensity: 3 } };
  const { lighting, finish } = await previewOf({ light, fog: { far: 8 }, tone_map: 'agx', bloom: { radius: 0.25 } });
  assert.deepEqual(lighting, {
    ambient: [0, 0, 1],
    sun: { direction: [0, 1, 0], color: [3, 0, 0] },
    points: [],
    fog: { color: [1, 1, 1], near: 0, far: 8, density: 0 },
  });
  assert.deepEqual(finish, { exposure: 1, toneMap: 'agx', bloom: { strength: 0.5, radius: 0.25, threshold: 1 } });
  assert.equal((await previewOf({})).finish, undefined);
});

test('the schema knows the modules', () => {
  assert.match(schema().$schema, /json-schema/);
  assert.match(JSON.stringify(schema()), /"turbulence"/);
  assert.match(JSON.stringify(schema()), /"description":"The velocity of the air/);
  assert.match(JSON.stringify(schema()), /"minimum":0\.000001\b/);
});

test('a snapshot brings back the same bits and the origin, and a damaged one is refused', async () => {
  const velocity = { type: 'velocity', value: { min: -1, max: 1 } };
  const effect = await Effect.compile(burst(20, { init: [velocity] }));
  const world = new World();
  world.setOrigin([1e6, 0, 0]);
  const instance = world.play(effect, { position: [1e6, 0, 0] });
  const snapshot = world.snapshot();
  const advance = () => (world.step(0.3), instance.read('a', 'position'));
  const first = advance();
  world.setOrigin([0, 0, 0]);
  instance.kill();
  world.restore(snapshot, [effect]);
  assert.deepEqual([advance(), world.origin], [first, [1e6, 0, 0]]);
  for (const size of [0, 10, snapshot.length - 1]) {
    assert.throws(() => world.restore(snapshot.subarray(0, size)), { name: 'MoteError' });
  }
  assert.throws(() => world.restore(snapshot.map((byte, i) => byte ^ (i === 3))), { name: 'MoteError' });
});
