// The fountain at 100,000 particles in Mote and in three.quarks: a step, and the arrays that three.js would upload.
// It prints one row of the table of `make bench`, timed as its other rows are: by turns, with the median of each side.

import { Effect } from 'mote-particles';
import { Particles } from 'mote-particles/three';
import { MeshBasicMaterial, PerspectiveCamera, Scene } from 'three';
import * as quarks from 'three.quarks';

const DT = 1 / 60;
const PARTICLES = 100_000;
const WARM_FRAMES = 180; // longer than any particle lives
const TURNS = 8;
const TURN_MS = 300;
const GOAL = 100;

/** Each side is a function that does one frame, and returns how many particles it drew. */
async function startMote() {
  const effect = await Effect.load(new URL('../../bench/workloads/fountain.mote.json', import.meta.url));
  const particles = new Particles(effect);
  const camera = new PerspectiveCamera(45, 16 / 9).translateZ(40);
  const display = particles.getObjectByProperty('isLOD', true);
  return () => {
    particles.step(DT, camera);
    display.update(camera); // as the renderer does, just before it uploads
    return particles.world.stats().drawn;
  };
}

/** The same fountain from the library's own behaviours. It has no box to emit from, so that is written here. */
function startQuarks() {
  const { Bezier, ConstantValue, IntervalValue, Vector3 } = quarks;
  const between = (low, high) => low + (high - low) * Math.random();
  const line = (from, to) => new Bezier(from, (2 * from + to) / 3, (from + 2 * to) / 3, to);
  const radians = Math.PI / 180;
  const system = new quarks.ParticleSystem({
    material: new MeshBasicMaterial({ transparent: true }),
    worldSpace: true,
    emissionOverTime: new ConstantValue(PARTICLES / 2),
    startLife: new IntervalValue(1.5, 2.5),
    startRotation: new IntervalValue(0, 360 * radians),
    shape: {
      update() {},
      initialize({ position, velocity }) {
        position.set(between(-1, 1), between(0, 1), between(-1, 1));
        velocity.set(between(-2, 2), between(4, 8), between(-2, 2));
      },
    },
    // prettier-ignore
    behaviors: [
      new quarks.ApplyForce(new Vector3(0, -1, 0), new ConstantValue(9.8)),
      new quarks.RotationOverLife(new IntervalValue(-170 * radians, 170 * radians)),
      new quarks.SizeOverLife(new quarks.PiecewiseBezier([[line(0.1, 0.5), 0], [line(0.5, 0.2), 0.5]])),
      new quarks.ColorOverLife(new quarks.Gradient(
        [[new Vector3(1, 1, 0.5), 0], [new Vector3(1, 0.4, 0), 0.5], [new Vector3(0.2, 0.2, 0.2), 1]],
        [[1, 0], [0, 1]],
      )),
    ],
  });
  const renderer = new quarks.BatchedRenderer();
  new Scene().add(renderer, system.emitter);
  renderer.addSystem(system);
  return () => {
    renderer.update(DT);
    return renderer.batches[0].geometry.instanceCount;
  };
}

function takeTurn({ frame, times, costs }) {
  frame(); // the other side has just emptied the caches
  const deadline = performance.now() + TURN_MS;
  for (let start = performance.now(); start < deadline; start = performance.now()) {
    const drawn = frame();
    times.push(performance.now() - start);
    costs.push((1e6 * times.at(-1)) / drawn);
    if (Math.abs(drawn / PARTICLES - 1) > 0.03) throw new Error(`a side drew ${drawn} particles, not ${PARTICLES}`);
  }
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

const sides = [await startMote(), startQuarks()].map((frame) => ({ frame, times: [], costs: [] }));
for (const { frame } of sides) for (let i = 0; i < WARM_FRAMES; i++) frame();
for (let turn = 0; turn < TURNS; turn++) sides.forEach(takeTurn);

const [mote, rival] = sides.map(({ costs }) => median(costs));
const { times } = sides[0];
const cells = [
  'quarks',
  'fountain, 100,000; each particle',
  `Mote (wasm): ${mote.toFixed(2)} ns`,
  `three.quarks: ${rival.toFixed(0)} ns`,
  `${(rival / mote).toFixed(2)}x as fast`,
  `${GOAL}x or more${rival / mote >= GOAL ? '' : ': missed'}`,
  `${median(times).toPrecision(3)} / ${Math.max(...times).toPrecision(3)} ms`,
  '',
];
console.log(`| ${cells.join(' | ')} |`);
