// Plays an effect on both processors, in the page, and measures how they differ.

import { World } from 'mote-particles';

export async function newDevice(requiredLimits) {
  return (await navigator.gpu.requestAdapter()).requestDevice({ requiredLimits });
}

let worlds;

/** The worlds are kept, so that the shaders which all effects share are compiled once. */
async function emptyWorlds() {
  if (!worlds || worlds[1].connection.backEnd?.watch.failure)
    worlds = [new World(), new World({ gpu: await newDevice() })];
  for (const world of worlds) world.clear();
  return worlds;
}

function readAll(effect, instance, attributes) {
  return effect.emitters.map((name) => attributes.map((attribute) => instance.read(name, attribute)));
}

/** A number strays if it is out by more than 1e-4 of `extent`, or of itself. */
function listStrays(expected, found, extent) {
  const isNear = (value, i) =>
    value === found[i] || Math.abs(value - found[i]) <= 1e-4 * Math.max(extent, Math.abs(value));
  return [...expected.keys()]
    .filter((i) => !isNear(expected[i], i))
    .map((i) => `number ${i} is ${found[i]}, not ${expected[i]}`);
}

/**
 * Returns how many particles there are, the emitters whose ids differ, and the numbers of `attributes` that stray.
 * With `waits`, the GPU is waited for after each step; else only at the end. `extent` is by default the effect's own.
 */
export async function compare(
  effect,
  { steps = 15, waits = true, attributes = ['position'], extent, bodies = [], ...options } = {},
) {
  const [cpu, gpu] = await emptyWorlds();
  const instances = [cpu, gpu].map((world) => {
    for (const id of [0, 1]) world.setBody(id, bodies[id] ?? null);
    world.setCamera({ position: [0, 2, 10], target: [0, 1, 0] });
    return world.play(effect, { seed: 7, ...options, simulate: world === gpu ? 'gpu' : 'cpu' });
  });
  for (let step = 0; step < steps; step++) {
    for (const instance of instances) instance.move({ position: [step / 16, 0, 0] });
    for (const world of worlds) world.step(1 / 30);
    if (waits) await gpu.wait();
  }
  const expected = readAll(effect, instances[0], ['id', ...attributes]);
  const found = await gpu.wait(() => readAll(effect, instances[1], ['id', ...attributes]));
  const box = instances[0].bounds();
  extent ??= box ? Math.max(...box.max.map((most, axis) => most - box.min[axis])) : 0;
  const result = { particles: 0, differing: [], strays: [] };
  for (const [index, [ids, ...arrays]] of expected.entries()) {
    const [otherIds, ...others] = found[index];
    result.particles += ids.length;
    if (ids.join() !== otherIds.join())
      result.differing.push(
        `${effect.emitters[index]}: ${otherIds.length} for ${ids.length}, ${instances[1].info()?.dropped} dropped, ${instances[1].count(effect.emitters[index])} counted`,
      );
    else
      for (const [k, array] of arrays.entries())
        result.strays = result.strays.concat(listStrays(array, others[k], extent));
  }
  return result;
}
