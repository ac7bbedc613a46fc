import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { launch, open } from './support/browser.js';

test("the city's weather answers its controls", async (context) => {
  const root = fileURLToPath(new URL('../examples/city', import.meta.url));
  const server = await createServer({ root, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  const [browser] = await Promise.all([launch(), server.listen()]);
  context.after(() => Promise.all([browser.close(), server.close()]));

  const page = await open(browser, server.resolvedUrls.local[0], { width: 320, height: 200 });
  const count = "Number(document.querySelector('output').value.replace(/\\D/g, ''))";
  await page.waitForFunction(`${count} > 5000`);
  await page.getByLabel('Intensity').fill('0');
  await page.waitForFunction(`${count} === 0`);
  await page.getByLabel('Weather').selectOption('snow');
  await page.getByLabel('Wind').fill('-10');
  await page.getByLabel('Intensity').fill('1');
  await page.waitForFunction(`${count} > 5000`);
  assert.ok((await page.evaluate(count)) > 5000);
  page.assertQuiet();
});
