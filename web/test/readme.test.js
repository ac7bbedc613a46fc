import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launch, open, serve } from './support/browser.js';
import { decodeImage } from './support/effects.js';

test("the README's first example snows from its first frame, and two minutes later", async (context) => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(new URL('../README.md', import.meta.url), 'utf8'));
  const [browser, server] = await Promise.all([launch(), serve(fileURLToPath(new URL('..', import.meta.url)))]);
  context.after(() => Promise.all([browser.close(), server.close()]));
  const page = await open(browser, `${server.url}test/support/stage.html`, { width: 320, height: 200 });

  // The test gives the page its frames, one at a time.
  await page.evaluate('window.requestAnimationFrame = (callback) => void (window.nextFrame = callback)');
  await page.addScriptTag({ type: 'module', content: `${example}\nObject.assign(window, { snow, renderer });` });
  await page.waitForFunction('window.renderer', null, { polling: 50 });
  const nextPicture = async () => {
    const url = await page.evaluate('nextFrame(performance.now()), renderer.domElement.toDataURL()');
    return decodeImage(Buffer.from(url.split(',')[1], 'base64')).data;
  };
  const snowShare = (data) => data.filter((value, index) => index % 4 === 0 && value > 60).length / (data.length / 4);

  const first = await nextPicture();
  await page.evaluate('for (let second = 0; second < 120; second++) snow.step(1)');
  const later = await nextPicture();
  for (const share of [first, later].map(snowShare)) assert.ok(share > 0.01 && share < 0.3, `it covers ${share}`);
  assert.notDeepEqual(later, first);
  page.assertQuiet();
});
