// A `Particles` among other three.js objects: spawning, turning, measuring and bodies. It needs no browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'mote-particles';
import { Particles } from 'mote-particles/three';
import * as THREE from 'three';
import { burst } from './support/effects.js';
import { assertClose } from './support/suite.js';

const compile = (count, code, rest = {}) =>
  Effect.compile(burst(count, { init: [{ type: 'formula', code }], ...rest }));
const falling = { update: [{ type: 'accelerate', value: [0, -10, 0] }, { type: 'collide', shape: { type: 'host' }, bounce: 0 }] }; // prettier-ignore

/** The places of an instance's particles in the scene. */
function placesOf(particles, instance = particles.instance) {
  const numbers = instance.read('a', 'position');
  const origin = new THREE.Vector3(...particles.world.origin);
  return Array.from({ length: numbers.length / 3 }, (_, index) =>
    new THREE.Vector3()
      .fromArray(numbers, 3 * index)
      .add(origin)
      .applyMatrix4(particles.worldToScene)
      .toArray(),
  );
}

function run(particles, seconds) {
  for (let i = 0; i < 60 * seconds; i++) particles.step(1 / 60);
}

const slab = (x, y, z = 0) => new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2)).translateX(x).translateY(y).translateZ(z);

test('an object with no effect spawns others, along a normal or a quaternion, and they end by themselves', async () => {
  const jet = await compile(1, 'velocity = [0, 2, 0]; life = 1.5;');
  const fx = new Particles().translateX(7);
  const spawned = [
    fx.spawn(jet),
    fx.spawn(jet, { position: new THREE.Vector3(1, 2, 3), normal: new THREE.Vector3(0, 0, -5) }),
    fx.spawn(jet, { position: [0, 0, 0], normal: [0, -1, 0], scale: 3 }),
    fx.spawn(jet, { position: [0, 0, 0], quaternion: new THREE.Quaternion(0, 0, 1, 1).normalize() }),
  ];
  run(fx, 1);
  assertClose(spawned.flatMap((each) => placesOf(fx, each)), [[7, 2, 0], [1, 2, 1], [0, -6, 0], [-2, 0, 0]], 1e-4); // prettier-ignore
  run(fx, 1);
  assert.equal(fx.world.stats().instances, 0);
  assert.throws(() => fx.instance, /no effect of its own/);
  assert.throws(() => fx.spawn(jet, { normal: [0, 0, 0] }), /a normal must be finite, and not zero/);
});

test('300 spawned impacts take a few draw calls', async () => {
  const impact = await Effect.load(import.meta.resolve('mote-particles/effects/sparks.mote.json'));
  const fx = new Particles();
  for (let i = 0; i < 300; i++) fx.spawn(impact, { position: [(i % 20) - 10, 0, -i / 10], normal: [i, 100, 0] });
  fx.step(0.1);
  fx.getObjectByProperty('isLOD', true).update(new THREE.PerspectiveCamera(90).translateZ(20));
  let draws = 0;
  fx.traverseVisible((object) => (draws += Number(object.isMesh ?? 0)));
  assert.ok(draws > 1 && draws <= 12, `it takes ${draws}`);
});

test('with z up, an effect stands along z and falls against it, onto either kind of collider', async () => {
  const effect = await compile(1, 'position = [1, 3, 0];', falling);
  function collide({ count, start: [, , startZ], end: [, , endZ], fraction, normal: [, , normalZ] }) {
    for (let i = 0; i < count; i++) {
      if (endZ[i] < 0) [fraction[i], normalZ[i]] = [startZ[i] / (startZ[i] - endZ[i]), 1];
    }
  }
  for (const options of [{ obstacles: [slab(1, 0, -1)] }, { collide }]) {
    const particles = new Particles(effect, options);
    particles.up.set(0, 0, 1);
    assertClose(placesOf(particles), [[1, 0, 3]], 1e-4);
    run(particles, 2);
    assertClose(placesOf(particles), [[1, 0, 0]], 0.01);
  }
});

test('down can be turned as it plays, about the object', async () => {
  const particles = new Particles(
    await compile(1, 'velocity = 0;', { update: [{ type: 'accelerate', value: [0, -2, 0] }] }),
  );
  particles.position.set(100, 0, 0);
  particles.step(0);
  particles.down = new THREE.Vector3(-3, 0, 0);
  run(particles, 1);
  assertClose(placesOf(particles), [[99, 0, 0]], 1e-3);
  particles.down.set(0, 0, 0);
  assert.throws(() => particles.step(0), /down must be finite, and not zero/);
});

test('Box3.setFromObject holds the particles, where they are now', async () => {
  const particles = new Particles(await compile(2, 'position = [0, index * 4, 0]; velocity = [1, 0, 0]; size = 0.01;'));
  const measure = (precise) => {
    const { min, max } = new THREE.Box3().setFromObject(new THREE.Group().add(particles), precise);
    return [min.toArray(), max.toArray()];
  };
  particles.up.set(0, 0, 1);
  particles.position.y = 5;
  assertClose(measure(false), [[0, 5, 0], [0, 5, 4]], 0.02); // prettier-ignore
  run(particles, 1);
  particles.getObjectByProperty('isLOD', true).update(new THREE.PerspectiveCamera().translateZ(20));
  assertClose(measure(true), [[1, 5, 0], [1, 5, 4]], 0.02); // prettier-ignore
  particles.dispose();
  assert.ok(new THREE.Box3().setFromObject(particles).isEmpty());
});

test('obstacles are met as they are: nested, stretched, hidden, instanced and batched', async () => {
  const instanced = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 2), undefined, 2);
  for (const id of [0, 1]) instanced.setMatrixAt(id, new THREE.Matrix4().makeTranslation(8 + 4 * id, id, 0));
  const batched = new THREE.BatchedMesh(2, 24, 36);
  const shape = batched.addGeometry(new THREE.BoxGeometry(2, 2, 2));
  const [gone, kept] = [batched.addInstance(shape), batched.addInstance(shape)];
  batched.setMatrixAt(kept, new THREE.Matrix4().makeTranslation(16, 3, 0)).deleteInstance(gone);
  const stretched = slab(4, 0);
  stretched.scale.set(-1, 3, 1);
  const town = new THREE.Group().add(Object.assign(slab(0, 0), { visible: false }), stretched, instanced, batched);
  const scene = new THREE.Scene().add(town.translateY(-10));
  const rain = new Particles(await compile(5, 'position = [index * 4, 0, 0];', falling), { obstacles: [scene] });
  scene.add(rain);
  run(rain, 2);
  assertClose(placesOf(rain).map(([, y]) => y), [-9, -7, -9, -8, -6], 0.01); // prettier-ignore
});

test('obstacles may move, change, come and go, and those that stand still are not sent again', async () => {
  const [lift, grown, removed] = [slab(0, -2), slab(4, -2), slab(8, -2)];
  const town = new THREE.Group().add(lift, grown, removed);
  const rain = new Particles(await compile(3, 'position = [index * 4, 0, 0];', falling), { obstacles: [town] });
  const heights = (seconds) => (run(rain, seconds), placesOf(rain).map(([, y]) => y));
  assertClose(heights(1), [-1, -1, -1], 0.01);
  lift.position.y = -3;
  grown.geometry.scale(1, 0.5, 1);
  town.remove(removed).add(slab(8, -5));
  assertClose(heights(2), [-2, -1.5, -4], 0.01);

  rain.world.setBody = () => assert.fail('a body was sent again');
  lift.position.y = -4;
  assertClose(heights(1), [-3, -1.5, -4], 0.01);
  delete rain.world.setBody;
  rain.dispose();
  assertClose(heights(2), [-3, -1.5, -4], 0.01);
});

test('births lie on a skinned mesh as it is posed, and take its speed', async () => {
  const geometry = new THREE.PlaneGeometry(0.01, 0.01);
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Uint16Array(16), 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(Array(4).fill([1, 0, 0, 0]).flat(), 4));
  const [skin, bone] = [new THREE.SkinnedMesh(geometry), new THREE.Bone()];
  const character = new THREE.Group().add(skin, bone);
  skin.bind(new THREE.Skeleton([bone]));
  const init = [{ type: 'position', zone: { type: 'body', id: 1, speed: 2, inherit: 1 } }];
  const effect = await Effect.compile(burst(1, { init, emit: { bursts: [{ time: 0.5, count: 1 }] } }));
  const embers = new Particles(effect, { surfaces: [slab(9, 9), skin] });
  character.position.y = 5;
  for (let step = 0; step <= 31; step++) {
    bone.position.x = (3 * step) / 60;
    embers.step(step && 1 / 60);
  }
  assertClose([...embers.instance.read('a', 'velocity')], [3, 0, 2], 0.01);
  assertClose(placesOf(embers), [[1.55, 5, 2 / 60]], 0.02);
});
