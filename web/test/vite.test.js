// The Vite plugin, and what happens without it, in a project that has installed the package.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch, open, serve } from './support/browser.js';
import { png } from './support/effects.js';
import { pageWith, useProject } from './support/project.js';

/** One lasting square. The mistakes that the tests put in `draw` are on line 4. */
const effectWith = (draw, rest = '') => `// JSON5, which Vite's own plugin cannot read.
  { mote: 1, emitters: [{ name: 'a',
    emit: { bursts: [{ time: 0, count: 1 }] },
    draw: { ${draw} } }], ${rest} }`;

/** `look()` gives the texture's first texel and the instance's clock. */
const mainWith = (path) => `
  import { Effect, World } from 'mote-particles';
  import source from '${path}';
  window.loaded = Effect.load(source).then((effect) => {
    const world = new World();
    const instance = world.play(effect);
    world.step(0.5);
    window.look = () => {
      const [batch] = world.draw().batches;
      return [batch.readTexture().data.slice(0, 3).join(), batch.material.blend, instance.info().time].join(' ');
    };
    return look();
  }).catch((error) => error.message);`;

const [RED, GREEN] = [png([[[255, 0, 0, 255]]]), png([[[0, 255, 0, 255]]])];

describe('with Vite', () => {
  const { root, write, typeErrors, build, develop } = useProject('three', '@types');
  let browser, mote;

  before(async () => {
    ({ default: mote } = await import(pathToFileURL(join(root, 'node_modules/mote-particles/dist/vite/index.js'))));
    write('index.html', pageWith('main.js'));
    write('fx/art/a #1%.png', GREEN);
    browser = await launch();
  });
  after(() => browser?.close());

  function buildWith(draw, options, path = './fx/a.mote.json') {
    write('fx/a.mote.json', effectWith(draw));
    write('main.js', mainWith(path));
    return build({ logLevel: 'silent', plugins: [mote()], ...options });
  }

  async function loadBuilt(folder = 'dist', path = '') {
    const server = await serve(join(root, folder));
    const page = await open(browser, server.url + path);
    const result = await page.evaluate('loaded');
    await page.close();
    server.close();
    return result;
  }

  test('a built site has the textures, wherever it is put, and no path of this machine', async () => {
    await buildWith('texture: "art/a #1%.png"', { base: './' });
    assert.equal(await loadBuilt('.', 'dist/'), '0,255,0 alpha 0.5');
    for (const name of readdirSync(join(root, 'dist/assets'))) {
      assert.ok(!readFileSync(join(root, 'dist/assets', name), 'latin1').includes(root), name);
    }
  });

  test('an effect may be saved as UTF-16 with CRLF', async () => {
    write(
      'fx/wide.mote.json',
      Buffer.from(`\uFEFF${effectWith('texture: "art/a #1%.png"').replaceAll('\n', '\r\n')}`, 'utf16le'),
    );
    await buildWith('', {}, './fx/wide.mote.json?effect');
    assert.equal(await loadBuilt(), '0,255,0 alpha 0.5');
  });

  test('every mistake fails the build, with its line', async () => {
    await assert.rejects(buildWith('blend: "ad", texture: "lost.png"'), ({ message, loc }) => {
      assert.match(message, /fx\/a\.mote\.json:4:20: error: .*"ad"/);
      assert.match(message, /fx\/a\.mote\.json:4:\d+: error: .*lost\.png/);
      return loc.line === 4;
    });
    write('fx/text.png', 'no picture');
    await assert.rejects(buildWith('texture: "text.png"'), /:4:\d+: error: .*not an image that a browser decodes/);
    write(
      'fx/scan.tif',
      Buffer.from('49492a000800000002000001030001000000010000000101030001000000010000000000000000000000', 'hex'),
    );
    await assert.rejects(buildWith('texture: "scan.tif"'), /a browser decodes no TIFF/);
  });

  test("files must lie under the effect's folder, or under assetRoot", async () => {
    write('shared/red.png', RED);
    symlinkSync(join(root, 'shared/red.png'), join(root, 'fx/link.png'));
    for (const path of ['../shared/red.png', 'link.png'])
      await assert.rejects(buildWith(`texture: "${path}"`), /asset root/);
    await buildWith('texture: "../shared/red.png"', { plugins: [mote({ assetRoot: '.' })] });
    assert.equal(await loadBuilt(), '255,0,0 alpha 0.5');
  });

  test('without the plugin, the error says to use it', async () => {
    for (const assetsInlineLimit of [4096, 0]) {
      await buildWith(
        'texture: "art/green.png"',
        { plugins: [], build: { assetsInlineLimit } },
        './fx/a.mote.json?url',
      );
      const message = await loadBuilt();
      assert.match(message, /:4:\d+: error: .*green\.png.*mote-particles\/vite/);
      assert.ok(message.length < 400, message);
    }
    write('fx/strict.mote.json', '{"mote": 1, "emitters": []}');
    await buildWith('', { plugins: [] }, './fx/strict.mote.json');
    assert.match(await loadBuilt(), /imported \.mote\.json file, add the plugin/);
  });

  test('the server reloads an effect in place, and recovers from a mistake', async (context) => {
    write('fx/a.mote.json', effectWith('texture: "b.png"', 'preview: { scene: "floor.obj" }'));
    write('fx/floor.obj', 'v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n');
    write('fx/b.png', RED);
    write('main.js', mainWith('./fx/a.mote.json'));
    const server = await develop({ logLevel: 'silent', plugins: [mote()] });
    const page = await open(browser, server.url);
    context.after(() => Promise.all([page.close(), server.close()]));
    const comesTo = (wanted) => page.waitForFunction((text) => window.look?.() === text, wanted, { polling: 50 });
    await comesTo('255,0,0 alpha 0.5');
    await page.evaluate('window.isSamePage = true');

    write('fx/a.mote.json', effectWith('texture: "b.png", blend: "add"'));
    await comesTo('255,0,0 add 0.5');
    write('fx/b.png', GREEN);
    await comesTo('0,255,0 add 0.5');
    page.assertQuiet();

    write('fx/a.mote.json', effectWith('texture: "later.png"'));
    await page
      .getByText(/a\.mote\.json:4:\d+: error: .*later\.png/)
      .first()
      .waitFor();
    await comesTo('0,255,0 add 0.5');
    write('fx/later.png', RED);
    await comesTo('255,0,0 alpha 0.5');
    assert.equal(await page.evaluate('window.isSamePage'), true);
  });

  test('TypeScript knows what an import gives', () => {
    write(
      'main.ts',
      `
      import { Effect } from 'mote-particles';
      import fire from './fx/a.mote.json?effect';
      void Effect.load(fire);
      // @ts-expect-error: it has to be loaded
      fire.dispose();`,
    );
    assert.equal(typeErrors('main.ts', { module: 'preserve', types: ['mote-particles/client'] }), '');
  });
});
