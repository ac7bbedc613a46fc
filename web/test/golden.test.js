// The native build's test of the same name plays the same scene, against the same hashes.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Effect, World } from 'mote-particles';

const KINDS = ['sprites', 'points', 'quads', 'lines', 'meshes', 'strips'];
const folder = new URL('../dist/effects/', import.meta.url);
const hashes = readFileSync(new URL('../../tests/golden/hashes.txt', import.meta.url), 'utf8');

class Hash {
  value = 2166136261;

  add(words, start = 0, step = 1) {
    for (let i = start; i < words.length; i += step) {
      this.value = Math.imul(this.value ^ words[i], 16777619);
      this.value ^= this.value >>> 15;
    }
  }

  addEmitter(instance, emitter) {
    this.add([instance.count(emitter)]);
    this.add(instance.read(emitter, 'id'));
    for (const attribute of ['position', 'velocity']) {
      const bits = new Uint32Array(instance.read(emitter, attribute).buffer);
      for (const axis of [0, 1, 2]) this.add(bits, axis, 3);
    }
  }

  addBatch(batch) {
    this.add([KINDS.indexOf(batch.kind), batch.count]);
    this.add(new Uint32Array(batch.readRecords().buffer));
  }
}

const files = readdirSync(folder).filter((file) => file.endsWith('.mote.json'));

test('the package holds every effect that has a hash', () => {
  const names = [...hashes.matchAll(/^(\S+) [\da-f]{8}$/gm)].map(([, name]) => `${name}.mote.json`);
  assert.deepEqual(files.sort(), names.sort());
  assert.ok(files.length >= 12);
});

for (const file of files) {
  test(`${file} gives the native build's bits`, async () => {
    const effect = await Effect.load(new URL(file, folder));
    const world = new World({ budget: 60000 });
    const instance = world.play(effect, { seed: 7 });
    const hash = new Hash();
    for (let step = 1; step <= 120; step++) {
      instance.move({ position: [step / 16, 0, 0] });
      world.step(1 / 30);
      if (step % 10) continue;
      for (const emitter of effect.emitters) hash.addEmitter(instance, emitter);
      for (const batch of world.draw().batches) hash.addBatch(batch);
    }
    world.dispose();
    const line = `${file.replace('.mote.json', '')} ${(hash.value >>> 0).toString(16).padStart(8, '0')}`;
    assert.ok(hashes.split(/\r?\n/).includes(line), `hashes.txt lacks "${line}"`);
  });
}
