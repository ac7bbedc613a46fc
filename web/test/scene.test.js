import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World } from 'mote-particles';
import { PNG } from 'pngjs';
import { burst } from './support/effects.js';
import { assertClose } from './support/suite.js';

/** Over x > 0, at a height of 0. */
const roof = { positions: [0, 0, -9, 0, 0, 9, 9, 0, 9, 9, 0, -9], indices: Uint16Array.of(0, 1, 2, 0, 2, 3) };

/** One drop for each place falls from a height of 100, and sticks to the shape. */
const drops = (places, shape, options) =>
  Effect.compile(
    burst(places.length, {
      init: [
        {
          type: 'position',
          zone: { type: 'point', center: { over: 'index', keys: places.map(([x, z], i) => [i, [x, 100, z]]) } },
        },
        { type: 'velocity', value: [0, -200, 0] },
      ],
      update: [{ type: 'collide', shape, bounce: 0, friction: 1 }],
    }),
    options,
  );

function heightsAfterFall(effect, world = new World()) {
  const instance = world.play(effect);
  world.step(1);
  return [...instance.read('a', 'position')].filter((_, index) => index % 3 === 1);
}

test('drops land on triangles and heights, which can be moved and removed', async () => {
  const effect = await drops(
    [
      [-2, 0],
      [2, 0],
    ],
    { type: 'host' },
  );
  const world = new World();
  world.setBody(7, { ...roof, position: [0, 5, 0] });
  world.setBody(1, { heights: [0, 2], columns: 2, rows: 1, width: 8, depth: 8 });
  assertClose(heightsAfterFall(effect, world), [0.5, 5], 1e-3);
  world.moveBody(7, { position: [0, 3, 0], rotation: [0, 1, 0, 0] });
  assertClose(heightsAfterFall(effect, world), [3, 1.5], 1e-3);
  world.setBody(7, null);
  assertClose(heightsAfterFall(effect, world), [0.5, 1.5], 1e-3);
});

test('particles are born on a moving body, with its normal and velocity', async () => {
  const zone = { type: 'body', id: 3, speed: 2, inherit: 1 };
  const world = new World();
  const instance = world.play(
    await Effect.compile(burst(0, { emit: { rate: 100 }, init: [{ type: 'position', zone }] })),
  );
  for (const x of [0, 0.1]) {
    world.setBody(3, {
      positions: [x, 0, 0, x, 0, 1, x + 1, 0, 0],
      normals: [0, 0, 1, 0, 0, 1, 0, 0, 1],
      isPassable: true,
    });
  }
  world.step(0.02);
  assertClose([...instance.read('a', 'velocity')], [5, 0, 2, 5, 0, 2], 1e-3);
});

test('a wrong body is refused, with the cause', () => {
  const world = new World();
  for (const [id, body, message] of [
    [0.5, roof, /whole number/],
    [-1, roof, /from 0 to 16,777,215/],
    [0, {}, /either positions or heights/],
    [0, { positions: [0, 1] }, /three numbers for each vertex/],
    [0, { ...roof, normals: [0, 1, 0] }, /three numbers for each vertex/],
    [0, { ...roof, indices: [0, 1, 4] }, /less than its vertex_count/],
    [0, { heights: [0], columns: 2, rows: 2, width: 1, depth: 1 }, /columns times its rows/],
    [0, { heights: [NaN], columns: 1, rows: 1, width: 1, depth: 1 }, /finite/],
  ]) {
    assert.throws(() => world.setBody(id, body), { name: 'MoteError', message });
  }
  assert.throws(() => world.moveBody(2, {}), /no body with the id 2/);
});

test('images, meshes and grids are bound by name, and are kept when the effect is compiled again', async () => {
  const assets = {
    image: { width: 2, height: 1, data: Uint8Array.of(0, 0, 0, 255, 255, 0, 0, 255) },
    mesh: roof,
    wind: { sides: [1, 1, 1], values: [1, 2, 3], low: [-9, -9, -9], high: [9, 9, 9] },
    heights: { sides: [2, 1, 1], values: [1, 3] },
  };
  const land = async (shape) =>
    heightsAfterFall(
      await drops(
        [
          [-2, 0],
          [2, 0],
        ],
        shape,
        { assets },
      ),
    );
  assertClose(await land({ type: 'heightfield', image: 'image', size: 8 }), [2, 6], 1e-3);
  assertClose(await land({ type: 'heightfield', image: 'heights', size: 8 }), [12, 20], 1e-3);
  assertClose(await land({ type: 'mesh', mesh: 'mesh' }), [-100, 0], 1e-3);

  const blown = await Effect.compile(burst(1, { update: [{ type: 'field', grid: 'wind' }] }), { assets });
  assets.wind.values.fill(0);
  blown.dispose();
  const world = new World();
  const instance = world.play(blown);
  world.step(0.5);
  assertClose([...instance.read('a', 'velocity')], [0.5, 1, 1.5], 1e-3);

  for (const wrong of [{}, { ...assets.image, width: 3 }, { ...roof, uvs: [0] }, { sides: [2, 2, 2], values: [1] }]) {
    await assert.rejects(Effect.compile(burst(1), { assets: { wrong } }), {
      name: 'MoteError',
      message: /"wrong" must/,
    });
  }
});

test('a height map keeps the 16 bits of a PNG, whatever its filter and colours', async () => {
  const level = (x, y) => 30000 + ((x * 7919 + y * 104729) % 3001);
  const places = [
    [0, 0],
    [4, 1],
    [2, 3],
    [3, 4],
  ];
  for (const [filterType, colorType] of [
    [0, 0],
    [1, 2],
    [2, 4],
    [3, 6],
    [4, 0],
    [4, 2],
  ]) {
    const data = new Uint16Array(4 * 25).map((_, i) => (i % 4 === 3 ? 65535 : level((i >> 2) % 5, Math.floor(i / 20))));
    const file = PNG.sync.write(
      { width: 5, height: 5, data: Buffer.from(data.buffer) },
      { bitDepth: 16, filterType, colorType },
    );
    const shape = { type: 'heightfield', image: 'ground.png', size: [4, 65.535, 4], center: [2, 0, 2] };
    const options = { readFile: () => file, decodeImage: (bytes) => PNG.sync.read(Buffer.from(bytes)) };
    const wanted = places.map(([x, y]) => level(x, y) / 1000);
    assertClose(heightsAfterFall(await drops(places, shape, options)), wanted, 1.5e-3);
  }
});
