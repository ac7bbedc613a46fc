// The packed file, as a user gets it: outside the checkout, with nothing but three beside it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build, createServer } from 'vite';
import { launch, open, serve } from './support/browser.js';
import { burst, decodeImage, png } from './support/effects.js';

const web = fileURLToPath(new URL('..', import.meta.url));

/** It fills the picture with a green texture that it fetches. */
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
const PAGE = '<!doctype html><link rel="icon" href="data:,">MAP<script type="module" src="main.js"></script>';
const IMPORTS = {
  three: './node_modules/three/build/three.module.js',
  'mote-particles': './node_modules/mote-particles/dist/index.js',
  'mote-particles/three': './node_modules/mote-particles/dist/three/index.js',
};

describe('the packed file', () => {
  const root = mkdtempSync(join(tmpdir(), 'mote-package-'));
  const run = (program, ...words) => execFileSync(program, words, { cwd: root, encoding: 'utf8' });
  const vite = { root, logLevel: 'error', server: { host: '127.0.0.1', port: 0 }, build: { target: 'es2022' } };
  let browser;

  function write(path, content) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }

  async function assertGreen(url) {
    const page = await open(browser, url, { width: 320, height: 180 });
    const { data } = decodeImage(await page.locator('canvas').screenshot());
    page.assertQuiet();
    assert.deepEqual([...data.subarray(4 * 3100).subarray(0, 4)], [0, 255, 0, 255]);
    await page.close();
  }

  before(async () => {
    // From a copy with no scripts, since some releases of npm would build again.
    const { scripts, ...manifest } = JSON.parse(readFileSync(join(web, 'package.json')));
    assert.equal(scripts.prepack, 'npm run build');
    write('source/package.json', JSON.stringify(manifest));
    cpSync(join(web, 'dist'), join(root, 'source/dist'), { recursive: true });
    write('package.json', '{ "type": "module" }');
    run('npm', 'install', '--offline', '--silent', `./${run('npm', 'pack', '--silent', './source').trim()}`);
    for (const name of ['three', '@types'])
      symlinkSync(join(web, 'node_modules', name), join(root, 'node_modules', name));

    for (const folder of ['art', 'public/art']) {
      write(
        `${folder}/green.mote.json`,
        burst(1, { init: [{ type: 'size', value: 99 }], draw: { texture: 'green.png' } }),
      );
      write(`${folder}/green.png`, png([[[0, 255, 0, 255]]]));
    }
    write('main.js', MAIN);
    write('index.html', PAGE.replace('MAP', ''));
    write(
      'plain.html',
      PAGE.replace('MAP', `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`),
    );
    browser = await launch();
  });
  after(async () => {
    await browser?.close();
    rmSync(root, { recursive: true });
  });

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
    const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', types: [], skipLibCheck: false };
    write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['main.ts'] }));
    assert.equal(run(process.execPath, join(web, 'node_modules/typescript/bin/tsc')), '');
  });

  test('works from a plain page with an import map', async (context) => {
    const server = await serve(root);
    context.after(server.close);
    await assertGreen(`${server.url}plain.html`);
  });

  test("works under Vite's server", async (context) => {
    const server = await (await createServer(vite)).listen();
    context.after(() => server.close());
    await assertGreen(server.resolvedUrls.local[0]);
  });

  test('works in what Vite builds', async (context) => {
    await build(vite);
    const server = await serve(join(root, 'dist'));
    context.after(server.close);
    await assertGreen(server.url);
  });
});
