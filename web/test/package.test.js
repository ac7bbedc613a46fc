// The packed file, as a user gets it: outside the checkout, with nothing but three beside it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { launch, open, serve } from './support/browser.js';
import { burst, decodeImage, png } from './support/effects.js';
import { pageWith, useProject, web } from './support/project.js';

/** It fills the picture with a green texture that it fetches. Its height map has 16 bits, so fast-png must load too. */
const MAIN = `
  import { Effect } from 'mote-particles';
  import { Particles } from 'mote-particles/three';
  import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';

  void Effect.load('/art/green.mote.json').then((effect) => {
    const renderer = new WebGLRenderer();
    const particles = new Particles(effect);
    particles.step(0.1);
    renderer.render(new Scene().add(particles), new PerspectiveCamera().translateZ(5));
    document.body.append(renderer.domElement);
  });`;

describe('the packed file', () => {
  const { root, run, write, typeErrors, build, develop } = useProject('three', '@types', 'fflate', 'iobuffer');
  let browser;

  async function assertGreen(url) {
    const page = await open(browser, url, { width: 320, height: 180 });
    const { data } = decodeImage(await page.locator('canvas').screenshot());
    page.assertQuiet();
    assert.deepEqual([...data.subarray(4 * 3100).subarray(0, 4)], [0, 255, 0, 255]);
    await page.close();
  }

  before(async () => {
    const ground = { type: 'heightfield', image: 'ground.png', size: [1, 1, 1], center: [0, -9, 0] };
    for (const folder of ['art', 'public/art']) {
      write(
        `${folder}/green.mote.json`,
        burst(1, {
          init: [{ type: 'size', value: 99 }],
          update: [{ type: 'collide', shape: ground }],
          draw: { texture: 'green.png' },
        }),
      );
      write(`${folder}/ground.png`, PNG.sync.write({ width: 2, height: 2, data: Buffer.alloc(32) }, { bitDepth: 16 }));
      write(`${folder}/green.png`, png([[[0, 255, 0, 255]]]));
    }
    write('main.js', MAIN);
    write('index.html', pageWith('main.js'));
    const [importMap] = /<script type="importmap">.*?<\/script>/s.exec(readFileSync(join(web, 'README.md'), 'utf8'));
    write('plain.html', pageWith('main.js', importMap));
    browser = await launch();
  });
  after(() => browser?.close());

  test('holds an engine of at most 200 KB gzipped', () => {
    const size = gzipSync(readFileSync(join(root, 'node_modules/mote-particles/dist/mote.wasm'))).length;
    assert.ok(size <= 200_000, `it is ${size} bytes`);
  });

  test("has the core's version", () => {
    const { version } = JSON.parse(readFileSync(join(web, 'package.json')));
    assert.ok(readFileSync(join(web, '../include/mote/base.h'), 'utf8').includes(`MOTE_VERSION "${version}"`));
  });

  test('works in Node, with a bundled effect', () => {
    write(
      'node.js',
      `import { Effect, World } from 'mote-particles';
       const snow = await Effect.load(import.meta.resolve('mote-particles/effects/snow.mote.json'));
       const world = new World();
       world.play(snow);
       world.step(1);
       console.log(world.draw().batches[0].count);`,
    );
    assert.ok(Number(run(process.execPath, 'node.js')) > 100);
  });

  test('has types that a strict project takes, and that catch a mistake', () => {
    write('main.ts', `${MAIN}\n// @ts-expect-error: a scene is no effect\nnew Particles(new Scene());`);
    assert.equal(typeErrors('main.ts'), '');
  });

  test("works from a plain page with the README's import map", async (context) => {
    const server = await serve(root);
    context.after(server.close);
    await assertGreen(`${server.url}plain.html`);
  });

  test("works under Vite's server", async (context) => {
    const server = await develop();
    context.after(() => server.close());
    await assertGreen(server.url);
  });

  test('works in what Vite builds', async (context) => {
    await build();
    const server = await serve(join(root, 'dist'));
    context.after(server.close);
    await assertGreen(server.url);
  });
});
