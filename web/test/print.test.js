// wasm/print.c stands in for the C library's snprintf, and knows only some conversions.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Effect } from 'mote-particles';

test('the core uses no conversion that is missing', () => {
  const source = new URL('../../src/', import.meta.url);
  const folders = readFileSync(new URL('CMakeLists.txt', source), 'utf8').match(/\w+(?=\/\*\.c)/g);
  const files = readdirSync(source, { recursive: true }).filter(
    (file) => /\.[ch]$/.test(file) && folders.includes(file.split(/[/\\]/)[0]),
  );
  const texts = files.flatMap((file) => readFileSync(new URL(file, source), 'utf8').match(/"(\\.|[^"\\\n])*"/g) ?? []);
  const used = new Set(texts.flatMap((text) => text.match(/%[-+#\d.*lhzjt]*[a-zA-Z]/g) ?? []));
  assert.ok(used.has('%d'));
  assert.deepEqual(
    [...used].filter((conversion) => !/^%((\.(\d+|\*))?s|c|(0\d+)?z?[duxX]|\+(0\d+)?d)$/.test(conversion)),
    [],
  );
});

test('exponents have a sign and two digits', async () => {
  await assert.rejects(Effect.compile('{ mote: 1, prewarm: 1e20, emitters: [] }'), { message: /1e\+20/ });
});

test('messages hold padded hexadecimal, and long text is cut', async () => {
  await assert.rejects(Effect.compile('{ \u001f }'), { message: /U\+001F/ });
  await assert.rejects(Effect.compile(`{ mote: 1, emitters: [], ${'x'.repeat(5000)}: 1 }`), {
    message: /"x{20,500}[^x]/,
  });
});
