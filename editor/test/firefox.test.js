import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { besideTests, eventually, mote, scratch, sparks, visit } from './support.js';

const { firefox } = createRequire(besideTests('../../web/package.json'))('playwright-core');

/** On Linux, even a headless Firefox has no WebGL without a display. */
async function display(context) {
  if (process.platform !== 'linux' || process.env.DISPLAY) return {};
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  context.after(() => server.kill());
  await once(server, 'spawn');
  const [number] = await once(server.stdout, 'data');
  return { DISPLAY: `:${parseInt(number)}` };
}

/** The browser is FIREFOX, or else the one on the PATH. This channel drives a stock build, over WebDriver BiDi. */
async function launch(context) {
  const onPath = () => execSync('command -v firefox-esr || command -v firefox', { encoding: 'utf8' }).trim();
  return firefox.launch({
    channel: 'moz-firefox',
    executablePath: process.env.FIREFOX ?? onPath(),
    downloadsPath: scratch('firefox'),
    env: { ...process.env, ...(await display(context)) },
    firefoxUserPrefs: { 'ui.prefersReducedMotion': 1, 'webgl.force-enabled': true },
  });
}

test('Firefox opens, edits, drags, saves and reloads', async (context) => {
  const browser = await launch(context);
  await visit(browser, async (editor) => {
    await editor.counts(107);
    await editor.click('Life');
    await editor.retype(editor.role('spinbutton', 'Life'), '3.5');
    await editor.click('Fade');
    const plot = await editor.page.locator('.plot').boundingBox();
    await editor.dragBy(editor.role('slider', 'Fade key 2'), plot.width / 4, -plot.height * 0.4);
    const changed = sparks.replace('value: 2 }', 'value: 3.5 }').replace('[0.5, 0.5]', '[0.75, 0.9]');
    await editor.shows(changed);

    // Playwright hears of no download from Firefox that is not a navigation, so this looks on the disk.
    const saved = scratch('firefox', 'sparks.mote.json');
    await editor.click('Save');
    await eventually(() => assert.equal(readFileSync(saved, 'utf8'), changed));
    mote('check', saved);

    await editor.append('// last');
    await editor.page.reload();
    await editor.shows(`${changed}// last`);
  }).finally(() => browser.close());
});
