import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, EffectDocument, init, schema, World } from 'mote-particles';
import { Particles } from 'mote-particles/three';
import { burst, dataUri, decodeImage } from './support/effects.js';

test('what is disposed of, or fails, gives all its memory back', async (context) => {
  const instantiate = context.mock.method(WebAssembly, 'instantiate');
  await init(import.meta.resolve('mote-particles/mote-tools.wasm'));
  const { memory } = (await instantiate.mock.calls[0].result).instance.exports;

  const text = burst(5000, { draw: { texture: dataUri([[[1, 2, 3, 4]]]) } }, { description: ' '.repeat(20_000) });
  const kept = []; // from the garbage collector, which would also free them
  async function use() {
    const document = new EffectDocument(text);
    const effect = await Effect.compile(text, { decodeImage });
    await assert.rejects(Effect.compile(text));
    const [world, particles] = [new World(), new Particles(effect)];
    world.play(effect).read('a', 'color');
    world.restore(world.snapshot());
    world.draw();
    particles.step(0.1);
    schema();
    for (const object of [document, effect, world, particles]) object.dispose();
    kept.push(document, effect, world, particles);
  }

  for (let i = 0; i < 5; i++) await use();
  const size = memory.buffer.byteLength;
  for (let i = 0; i < 100; i++) await use();
  assert.equal(memory.buffer.byteLength, size);
});
