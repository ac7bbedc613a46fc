import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Effect, World } from 'mote-particles';
import { Particles } from 'mote-particles/three';
import * as THREE from 'three';
import { burst } from './support/effects.js';
import { assertClose } from './support/suite.js';

/** They start 1 above the instance, fall at 10 a second, and bounce with all their speed. */
const falling = (count, radius = 0) =>
  Effect.compile(
    burst(count, {
      init: [
        { type: 'radius', value: radius },
        { type: 'formula', code: 'position = [0, 1, 0]; velocity = [0, -10, 0];' },
      ],
      update: [{ type: 'collide', shape: { type: 'host' }, bounce: 1 }],
    }),
  );

const manual = readFileSync(new URL('../../docs/web.md', import.meta.url), 'utf8');
const floor = new Function(`return ${/^function collide\(.*?^}/ms.exec(manual)[0]}`)();

test('with no collider and no bodies, nothing is hit', async () => {
  const effect = await falling(1);
  const world = new World();
  const instance = world.play(effect);
  world.step(0.2);
  assertClose([...instance.read('a', 'position')], [0, -1, 0], 1e-3);
});

test("the manual's collider gets paths in batches, in the scene's coordinates, and bounces them", async () => {
  const effect = await falling(1000, 0.25);
  const counts = [];
  const world = new World({ collide: (sweep) => (counts.push(sweep.count), floor(sweep)) });
  world.setOrigin([0, 8, 0]);
  const instance = world.play(effect);
  world.step(0.2);
  const heights = instance.read('a', 'position').filter((_, index) => index % 3 === 1);
  assertClose([...heights], Array(1000).fill(1.5 - 8), 1e-3);
  assert.ok(Math.max(...counts) >= 64);
});

test('a collider that throws, or uses a world, fails that step and no other', async () => {
  const effect = await falling(1);
  let misdeed;
  const world = new World({ collide: (sweep) => (misdeed?.(), floor(sweep)) });
  const instance = world.play(effect);
  for (const [action, message] of [
    [() => assert.fail('my own'), /my own/],
    [() => instance.kill(), /collider cannot use a world/],
    [() => world.dispose(), /collider cannot use a world/],
  ]) {
    misdeed = action;
    assert.throws(() => world.step(0.02), { message });
  }
  misdeed = undefined;
  world.step(0.14);
  assertClose([...instance.read('a', 'position')], [0, 1, 0], 1e-3);
});

// Each is a slope of 45 degrees through the origin, which turns a fall into a flight along x.
const tilt = new THREE.Matrix4().makeRotationZ(-Math.PI / 4);
const slab = new THREE.BoxGeometry(9, 1, 9).translate(0, -0.5, 0);
const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
for (const [name, make] of Object.entries({
  'a turned mesh': () => new THREE.Mesh(slab, material).rotateZ(-Math.PI / 4),
  'a stretched mesh, from behind': () => {
    const mesh = new THREE.Mesh(new THREE.PlaneGeometry(9, 9).lookAt(new THREE.Vector3(-2, -1, 0)), material);
    mesh.scale.x = 2;
    return mesh;
  },
  'an instanced mesh': () => {
    const mesh = new THREE.InstancedMesh(slab, material, 1);
    mesh.setMatrixAt(0, tilt);
    return mesh;
  },
})) {
  test(`an obstacle bounces particles: ${name}, far from the origin`, async () => {
    const scene = new THREE.Scene();
    const particles = new Particles(await falling(1), { obstacles: [scene] });
    const camera = new THREE.PerspectiveCamera();
    scene.add(new THREE.Group().translateX(1e6).add(make(), new THREE.Sprite(), particles, camera));
    particles.step(0.2, camera);
    assertClose([...particles.instance.read('a', 'velocity')], [10, 0, 0], 1e-3);
    assertClose([...particles.instance.read('a', 'position')], [1, 0, 0], 1e-3);
  });
}
