// Each effect is played by three.quarks itself, and by Mote from its JSON. Their particles must agree as crowds do.

import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { Effect, importEffects, init, World } from 'mote-particles';
import { Group, MeshBasicMaterial, Scene } from 'three';
import * as q from 'three.quarks';

const DT = 1 / 60;
const MOMENTS = [15, 40, 75]; // in steps
const camera = { position: [0, 0, 500], target: [0, 0, 0] };

const constant = (value) => new q.ConstantValue(value);
const between = (low, high) => new q.IntervalValue(low, high);
const curve = (...points) => new q.PiecewiseBezier([[new q.Bezier(...points), 0]]);
const vector = (...components) => new q.Vector3(...components);
const rgba = (...channels) => new q.Vector4(...channels);
const burst = (count, time = 0) => ({ time, count: constant(count), cycle: 1, interval: 0.01, probability: 1 });

function system(options) {
  return new q.ParticleSystem({
    material: new MeshBasicMaterial({ transparent: true }),
    duration: 2,
    startLife: constant(2),
    startSpeed: between(2, 4),
    shape: new q.ConeEmitter({ radius: 1, angle: 0.6 }),
    emissionOverTime: constant(0),
    emissionBursts: [burst(3000)],
    ...options,
  });
}

function turned(made) {
  made.emitter.position.set(3, 1, -2);
  made.emitter.rotation.set(-1, 0.4, 0);
  made.emitter.scale.setScalar(2);
  return made;
}

function family(mode, options, useVelocity = false) {
  const child = system({ onlyUsedByOther: true, worldSpace: true, looping: false, duration: 0.5, ...options });
  const parent = system({ worldSpace: true, startLife: constant(0.5), emissionBursts: [burst(600)] });
  parent.addBehavior(new q.EmitSubParticleSystem(parent, useVelocity, child.emitter, mode));
  return [parent, child];
}

const force = () => new q.ApplyForce(vector(0, -1, 0.5), constant(6));
const shapes = {
  point: () => new q.PointEmitter(),
  sphere: () => new q.SphereEmitter({ radius: 3, thickness: 0.8 }),
  hemisphere: () => new q.HemisphereEmitter({ radius: 3 }),
  circle: () => new q.CircleEmitter({ radius: 3 }),
  arc: () => new q.CircleEmitter({ radius: 3, thickness: 0, arc: 2, mode: q.EmitterMode.Burst }),
  'hollow cone': () => new q.ConeEmitter({ radius: 2, thickness: 0, angle: 0.5 }),
  donut: () => new q.DonutEmitter({ radius: 3, donutRadius: 0.5, thickness: 0 }),
  rectangle: () => new q.RectangleEmitter({ width: 6, height: 2, thickness: 0.5 }),
  grid: () => new q.GridEmitter({ width: 6, height: 2, column: 3, row: 4 }),
};
const behaviors = {
  ForceOverLife: () => new q.ForceOverLife(curve(0, 9, 9, 0), between(-4, 0), constant(1)),
  GravityForce: () => new q.GravityForce(vector(0, -9, 0), 300),
  OrbitOverLife: () => new q.OrbitOverLife(between(1, 2), vector(0, 1, 0)),
  SpeedOverLife: () => new q.SpeedOverLife(curve(2, 1, 0.2, 0)),
  LimitSpeedOverLife: () => new q.LimitSpeedOverLife(constant(1), 0.1),
  ChangeEmitDirection: () => new q.ChangeEmitDirection(constant(1)),
  SizeOverLife: () => new q.SizeOverLife(curve(0.5, 3, 2, 0)),
  SizeBySpeed: () => new q.SizeBySpeed(curve(1, 1, 4, 4), between(0, 5)),
};

/** Each gives the systems of one effect. */
const cases = {
  'a rate over the cycle': () => [
    system({
      duration: 1,
      emissionBursts: [],
      emissionOverTime: curve(4000, 4000, 0, 2000),
      startLife: between(0.3, 1),
    }),
  ],
  'late bursts that end': () => [system({ looping: false, emissionBursts: [burst(2000), burst(1000, 0.5)] })],
  'a prewarm': () => [system({ duration: 1, prewarm: true, emissionBursts: [], emissionOverTime: constant(2000) })],
  'a transform, in its own space': () => [turned(system({ behaviors: [force()] }))],
  'a transform, in the world': () => [turned(system({ behaviors: [force()], worldSpace: true }))],
  'colours and sizes': () => [
    system({
      startSize: between(0.5, 2),
      startColor: new q.ColorRange(rgba(1, 0.2, 0.5, 1), rgba(0.4, 1, 0.5, 0.4)),
      behaviors: [
        new q.ColorOverLife(
          new q.Gradient(
            [
              [vector(1, 1, 0), 0],
              [vector(0.2, 1, 1), 0.5],
            ],
            [
              [0.3, 0],
              [1, 0.2],
              [0, 1],
            ],
          ),
        ),
      ],
    }),
  ],
  'children at death': () => family(q.SubParticleEmitMode.Death, { emissionBursts: [burst(5)] }),
  'children along the velocity': () => family(q.SubParticleEmitMode.Death, { emissionBursts: [burst(5)] }, true),
  'children through life': () =>
    family(q.SubParticleEmitMode.Birth, { emissionBursts: [], emissionOverTime: constant(60) }),
};
for (const [name, make] of Object.entries(shapes)) cases[`the shape ${name}`] = () => [system({ shape: make() })];
for (const [name, make] of Object.entries(behaviors)) cases[name] = () => [system({ behaviors: [make()] })];

/** A particle is its place, its width, its colour times its alpha, and its alpha. */
function readQuarks({ particles, particleNum, worldSpace, emitter }) {
  return particles.slice(0, particleNum).map(({ position, size, color: { x, y, z, w } }) => {
    const place = worldSpace ? position : position.clone().applyMatrix4(emitter.matrixWorld);
    return [place.x, place.y, place.z, size.x * (worldSpace ? 1 : emitter.scale.x), x * w, y * w, z * w, w];
  });
}

function readMote(world) {
  return world.draw(camera).batches.flatMap((batch) => {
    const { buffer } = batch.readRecords();
    return Array.from({ length: batch.count }, (_, index) => [
      ...new Float32Array(buffer, index * batch.stride, 4),
      ...Array.from(new Uint16Array(buffer, index * batch.stride + 20, 4), (channel) => channel / 65535),
    ]);
  });
}

function measure(particles, column) {
  const values = particles.map((particle) => particle[column]).sort((a, b) => a - b);
  const at = (share) => values[Math.floor(share * values.length)];
  return { low: at(0.05), mean: values.reduce((a, b) => a + b) / values.length, high: at(0.95) };
}

/** three.quarks counts whole frames, so its births and looks lag by a step, and its children's births by two. */
function compare(ours, theirs, step) {
  const slack = 0.02 * theirs.length + (2 * Math.max(theirs.length, ours.length)) / step;
  assert.ok(
    Math.abs(ours.length - theirs.length) <= slack,
    `step ${step}: ${ours.length} particles, not ${theirs.length}`,
  );
  if (theirs.length === 0) return;
  ['x', 'y', 'z', 'width', 'red', 'green', 'blue', 'alpha'].forEach((name, column) => {
    const [found, wanted] = [measure(ours, column), measure(theirs, column)];
    const tolerance = 0.05 * (wanted.high - wanted.low) + (column < 3 ? 0.1 : 0.01 + 0.04 * wanted.high);
    for (const [key, value] of Object.entries(wanted)) {
      assert.ok(
        Math.abs(found[key] - value) <= tolerance,
        `step ${step}: the ${key} ${name} is ${found[key]}, not ${value}`,
      );
    }
  });
}

before(() => init(import.meta.resolve('mote-particles/mote-tools.wasm')));

for (const [name, make] of Object.entries(cases)) {
  test(`three.quarks agrees on ${name}`, async (context) => {
    let seed = 1;
    const { random } = Math;
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    context.after(() => (Math.random = random));

    const systems = make();
    const group = new Group().add(...systems.map(({ emitter }) => emitter));
    new Scene().add(group).updateMatrixWorld();
    const { effects, warnings } = await importEffects(JSON.stringify(group.toJSON()));
    assert.deepEqual(warnings, []);
    const world = new World();
    world.play(await Effect.compile(effects[0].text));

    for (let step = 1; step <= MOMENTS.at(-1); step++) {
      for (const each of systems) each.update(DT);
      world.step(DT);
      if (MOMENTS.includes(step)) compare(readMote(world), systems.flatMap(readQuarks), step);
    }
    world.dispose();
  });
}
