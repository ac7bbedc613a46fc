import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EffectDocument, init } from 'mote-particles';

test('the engine must be loaded first, and a failed load can be tried again', async () => {
  assert.throws(() => new EffectDocument('{}'), { name: 'MoteError', message: /await init\(\)/ });
  await assert.rejects(init(new URL('absent.wasm', import.meta.url)), { name: 'MoteError', message: /absent\.wasm/ });
  await init();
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
