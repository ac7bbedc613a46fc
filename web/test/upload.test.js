// What the three.js adapter hands the renderer to upload. It needs no browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World } from 'mote-particles';
import { Particles } from 'mote-particles/three';
import { PerspectiveCamera } from 'three';

const row = (count) =>
  Effect.compile(
    `{mote: 1, emitters: [{emit: {bursts: [{count: ${count}}]}, init: [{type: 'formula', code: 'position.x = id;'}]}]}`,
  );

/** Returns the buffer of records, as it is when the renderer has told the object of its camera. */
function prepare(effect) {
  const particles = new Particles(effect);
  particles.getObjectByProperty('isLOD', true).update(new PerspectiveCamera().translateZ(10));
  return particles.getObjectByProperty('isMesh', true).geometry.getAttribute('a_row0').data;
}

function assertRow({ array, count: capacity, stride }, count) {
  assert.equal(array.length, capacity * stride);
  const numbers = new Float32Array(array.buffer, array.byteOffset, array.length);
  for (let id = 0; id < count; id++) if (numbers[id * stride] !== id) assert.fail(`record ${id} is wrong`);
}

const isCopy = ({ array }) => array.byteLength === array.buffer.byteLength;

test("records at the end of the engine's memory are copied", async () => {
  const count = 2 ** 18 + 1; // its buffer is nearly twice as long
  const records = prepare(await row(count));
  assert.ok(isCopy(records));
  assertRow(records, count);
});

test('other records are read in place, even after the memory has grown', async () => {
  const records = prepare(await row(100));
  const before = records.array;
  new World().play(await row(1e6));
  assert.equal(before.length, 0);
  assert.ok(!isCopy(records));
  assertRow(records, 100);
});
