// The README's examples, as they are written, in what Vite builds of a project that has installed the package.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { launch, open, serve } from './support/browser.js';
import { decodeImage } from './support/effects.js';
import { pageWith, useProject, web } from './support/project.js';

/** Each begins with a comment that names its file. */
const examples = [...readFileSync(join(web, 'README.md'), 'utf8').matchAll(/```jsx?\n(.*?)```/gs)].map(
  ([, code]) => code,
);
const fileOf = (code) => /^\/\/ (\S+)/.exec(code)?.[1];

/** What each example's page has after the example, for the test to look at. */
const ENDINGS = {
  'snow.js': 'Object.assign(window, { snow, renderer });',
  'hits.js': 'window.particles = particles;',
  'sparks.js': 'window.particles = particles;',
  'app.jsx': '',
};

const litShare = (data) => data.filter((value, index) => index % 4 === 0 && value > 60).length / (data.length / 4);

describe('the README', () => {
  const { root, write, build } = useProject('three', 'react', 'react-dom', '@react-three');
  let browser, server;

  /** The test gives the page its frames, one at a time. */
  async function openExample(file) {
    const page = await open(browser, `${server.url}${file}.html`, { width: 320, height: 200 });
    const nextPicture = async () => {
      const url = await page.evaluate(
        'window.nextFrame?.(performance.now()), document.querySelector("canvas")?.toDataURL()',
      );
      return url ? decodeImage(Buffer.from(url.split(',')[1], 'base64')).data : Uint8Array.of(0, 0, 0, 0);
    };
    return Object.assign(page, { nextPicture });
  }

  before(async () => {
    const head =
      '<style>#root { height: 150px }</style><script>requestAnimationFrame = (next) => void (window.nextFrame = next)</script>';
    for (const code of examples) write(fileOf(code), code + (ENDINGS[fileOf(code)] ?? ''));
    for (const file of Object.keys(ENDINGS)) write(`${file}.html`, pageWith(file, head));
    const input = Object.keys(ENDINGS).map((file) => join(root, `${file}.html`));
    await build({ esbuild: { jsx: 'automatic' }, build: { minify: false, rollupOptions: { input } } });
    [browser, server] = await Promise.all([launch(), serve(join(root, 'dist'))]);
  });
  after(() => Promise.all([browser?.close(), server?.close()]));

  test('has no example that is not run here', () => {
    assert.deepEqual(examples.map(fileOf).sort(), ['vite.config.js', ...Object.keys(ENDINGS)].sort());
  });

  test('snows from its first frame, and two minutes later', async () => {
    const page = await openExample('snow.js');
    await page.waitForFunction('window.renderer', null, { polling: 50 });
    const first = await page.nextPicture();
    await page.evaluate('for (let second = 0; second < 120; second++) snow.step(1)');
    const later = await page.nextPicture();
    for (const share of [first, later].map(litShare)) assert.ok(share > 0.01 && share < 0.3, `it covers ${share}`);
    assert.notDeepEqual(later, first);
    page.assertQuiet();
  });

  test('spawns many effects from one object', async () => {
    const page = await openExample('hits.js');
    await page.waitForFunction('window.particles', null, { polling: 50 });
    assert.equal(await page.evaluate('particles.step(0.05), particles.world.stats().instances'), 20);
    page.assertQuiet();
  });

  test('imports a bundled effect with the plugin', async () => {
    const page = await openExample('sparks.js');
    await page.waitForFunction('window.particles', null, { polling: 50 });
    assert.ok((await page.evaluate('particles.step(1), particles.instance.info().particles')) > 10);
    page.assertQuiet();
  });

  test('plays an effect in React', { timeout: 60_000 }, async () => {
    const page = await openExample('app.jsx');
    let share = 0;
    while (share < 0.001) share = litShare(await page.nextPicture());
    assert.ok(share < 0.5, `it covers ${share}`);
  });

  test('lists the bundled effects as they are', () => {
    execFileSync(process.execPath, ['scripts/list-effects.js', '--check'], { cwd: web });
  });
});
