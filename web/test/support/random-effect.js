// Small effects, put together by chance from a seed.

export function randomEffect(seed) {
  let state = seed;
  const chance = () => (state = (Math.imul(state, 747796405) + 2891336453) >>> 0) / 2 ** 32;
  const number = (least, most) => Number((least + (most - least) * chance()).toFixed(3));
  const pick = (...choices) => choices[Math.floor(chance() * choices.length)];
  const vector = (most) => [0, 1, 2].map(() => number(-most, most));
  const value = (least, most) =>
    pick(
      number(least, most),
      { min: least, max: most },
      `${least} + ${most - least} * fract(id * ${number(0.1, 0.9)})`,
    );
  const zone = () =>
    pick(
      { type: 'sphere', radius: number(0.2, 1), shell: chance() < 0.5 },
      { type: 'box', size: [1, number(0.1, 2), 1] },
      { type: 'circle', radius: number(0.2, 1), axis: vector(1) },
    );
  const shape = () =>
    pick(
      { type: 'plane', center: [0, -1.5, 0] },
      { type: 'sphere', center: [0, -2.5, 0], radius: 1.4 },
      { type: 'box', center: [0, -2.5, 0], size: [3, 1, 3], rotation: vector(20) },
    );
  const behaviour = () =>
    pick(
      { type: 'accelerate', value: vector(9) },
      { type: 'drag', value: value(0.5, 3) },
      { type: 'vortex', strength: value(1, 6), axis: vector(1) },
      { type: 'attract', strength: value(1, 6), center: vector(2) },
      { type: 'turbulence', strength: value(1, 4) },
      { type: 'limit_speed', value: value(1, 3) },
      { type: 'collide', shape: shape(), bounce: number(0.2, 0.8) },
    );
  const emitter = (name, emit, space) => ({
    name,
    space,
    emit,
    init: [
      { type: 'life', value: value(0.15, 0.45) },
      { type: 'position', zone: zone() },
      { type: 'radial_velocity', speed: value(1, 6) },
    ],
    update: [behaviour(), behaviour()],
  });
  chance();
  const own = { rate: number(100, 900), bursts: [{ time: number(0, 0.3), count: Math.round(number(1, 300)) }] };
  const event = pick({ on: 'birth' }, { on: 'death', count: 2 }, { on: 'alive', rate: number(3, 9) });
  const emitters = [
    emitter('parent', own, pick('world', 'local')),
    emitter('child', { events: [{ of: 'parent', ...event }] }, pick('world', 'parent')),
  ];
  return JSON.stringify({ mote: 1, emitters });
}
