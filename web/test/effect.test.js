import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { Effect, EffectDocument, MoteError, schema, World } from 'mote-particles';
import { burst, dataUri, decodeImage, png } from './support/effects.js';

const ROWS = [[[1, 2, 3, 4], [5, 6, 7, 8]]]; // prettier-ignore

function batchesOf(effect) {
  const world = new World();
  world.play(effect);
  return world.draw().batches;
}

test('an effect describes itself', async () => {
  const parameters = { wind: { default: 2, min: 0, description: 'Gusts' }, glow: '#ff0000', aim: [1, 2, 3] };
  const effect = await Effect.compile(burst(1, {}, { name: 'nëige', parameters }));
  assert.deepEqual([effect.name, effect.description, effect.emitters], ['nëige', '', ['a']]);
  assert.deepEqual(effect.parameters[0], {
    name: 'wind',
    description: 'Gusts',
    type: 'number',
    default: [2, 2, 2],
    min: [0, 0, 0],
    max: [Infinity, Infinity, Infinity],
  });
  assert.deepEqual(
    effect.parameters.slice(1).map((parameter) => [parameter.type, ...parameter.default]),
    [['color', 1, 0, 0], ['vector', 1, 2, 3]], // prettier-ignore
  );
});

test('every error arrives, each with its line and column', async () => {
  const text = '{ mote: 1, emitters: [\n  { emit: { rat: 1 } },\n  { space: "lokal" },\n] }';
  const error = await Effect.compile(text, { name: 'bad.mote.json' }).catch((error) => error);
  assert.ok(error instanceof MoteError);
  assert.deepEqual([error.line, error.column], [2, 13]);
  assert.equal(error.message, `bad.mote.json:2:13: error: ${error.reason}`);
  assert.deepEqual(
    error.problems.map(({ line }) => line),
    [2, 3],
  );
  assert.match(error.problems[1].reason, /local/);
  await assert.rejects(Effect.compile('{ mote: 1,\n  ?'), { line: 2, column: 3 });
});

test('textures and meshes come from memory, and each is read once', async () => {
  const files = { 'art/a.png': png(ROWS), 'art/b.obj': Buffer.from('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n') };
  const asked = [];
  const readFile = async (path) => (asked.push(path), files[path]);
  const draw = [{ texture: 'a.png' }, { type: 'mesh', mesh: 'b.obj', texture: dataUri([ROWS[0].slice(1)]) }];
  const effect = await Effect.compile(burst(1, { draw }), { name: 'art/x.mote.json', readFile, decodeImage });
  const [sprites, meshes] = batchesOf(effect);
  assert.deepEqual(asked.sort(), Object.keys(files));
  assert.deepEqual(sprites.readTexture(), { width: 2, height: 1, data: Uint8Array.from(ROWS.flat(2)) });
  assert.deepEqual([...meshes.readTexture().data], [5, 6, 7, 8]);
  assert.deepEqual([meshes.readMesh().indices.length, meshes.readMesh().vertices.length], [3, 24]);
  assert.equal(sprites.readMesh(), null);
});

for (const [what, options, message] of [
  ['no reader', {}, /readFile option/],
  ['a missing file', { readFile: () => undefined }, /no such file/],
  ['a reader that throws', { readFile: () => Promise.reject(new Error('offline '.repeat(500))) }, /offline/],
  ['no decoder', { readFile: () => png(ROWS) }, /decodeImage option/],
  [
    'too few pixels',
    { readFile: () => png(ROWS), decodeImage: () => ({ width: 9, height: 9, data: [] }) },
    /4 a pixel/,
  ],
]) {
  test(`${what} is an error at the texture's place`, async () => {
    await assert.rejects(Effect.compile(burst(1, { draw: { texture: 'a.png' } }), options), { line: 1, message });
  });
}

test('load finds files beside the effect, and no others unless the asset root allows', async (context) => {
  const root = mkdtempSync(join(tmpdir(), 'mote #1 é%'));
  context.after(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'effects'));
  const path = join(root, 'effects', 'x.mote.json');
  writeFileSync(path, burst(1, { draw: { texture: '../a?.png' } }));
  writeFileSync(join(root, 'a?.png'), png(ROWS));
  await assert.rejects(Effect.load(path, { decodeImage }), { message: /asset.root/i });
  assert.equal(batchesOf(await Effect.load(path, { decodeImage, assetRoot: root }))[0].readTexture().width, 2);
  await assert.rejects(Effect.load(join(root, 'absent.json')), { name: 'MoteError', message: /absent\.json/ });
});

test('load follows no link out of the asset root, and does not tell what is there', async (context) => {
  const root = mkdtempSync(join(tmpdir(), 'mote-links-'));
  context.after(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'fx'));
  for (const file of ['far.png', 'fx/near.png']) writeFileSync(join(root, file), png(ROWS));
  const links = { up: '..', 'to-far.png': '../far.png', 'to-absent.png': '../absent.png', 'to-near.png': 'near.png' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, 'fx', name));
  const load = (texture, assetRoot) => {
    writeFileSync(join(root, 'fx/x.json'), burst(1, { draw: { texture } }));
    return Effect.load(join(root, 'fx/x.json'), { decodeImage, assetRoot });
  };
  for (const texture of ['to-far.png', 'to-absent.png', 'up/far.png', 'up/absent.png']) {
    await assert.rejects(load(texture), { message: /do not end inside the asset root/ });
  }
  await assert.rejects(load('absent.png'), { message: /no such file/ });
  await load('to-near.png');
  await load('to-far.png', root);
});

test('what the default engine leaves out says where it is', async () => {
  const effect = await Effect.compile(burst(1));
  for (const use of [schema, () => effect.preview(), () => new EffectDocument('{}'), () => new World().snapshot()]) {
    assert.throws(use, { name: 'MoteError', message: /mote-tools\.wasm/ });
  }
});
