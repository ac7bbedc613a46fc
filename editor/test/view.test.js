import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { besideTests, editorTest, eventually, mote, sparks } from './support.js';

const kinds = {
  red: (r, g, b) => r > 100 && b < 40,
  blue: (r, g, b) => b > 100 && r < 40 && g < 40,
  outline: (r, g, b) => b > 180 && g > 150 && r < 110,
};

/** Which of the sparks (red), the flash (blue) and an outline are in a picture. */
function kindsIn({ data }) {
  const pixels = Array.from({ length: data.length / 4 }, (_, index) => index * 4);
  return Object.keys(kinds).filter((kind) => pixels.some((at) => kinds[kind](data[at], data[at + 1], data[at + 2])));
}

function sees(editor, expected) {
  return eventually(async () => {
    const { x, y, width, height } = await editor.page.locator('canvas').boundingBox();
    const clip = { x, y: y + height / 4, width, height: height / 2 };
    assert.deepEqual(kindsIn(PNG.sync.read(await editor.page.screenshot({ clip }))), expected);
  });
}

editorTest(
  'the gallery has every bundled effect, and opens one with its comments',
  async (editor) => {
    const folder = besideTests('../../effects');
    const names = readdirSync(folder).filter((name) => name.endsWith('.mote.json'));
    assert.equal(await editor.page.locator('.tile').count(), names.length + 1);
    await editor.page.locator('.tile img').first().waitFor();
    await editor.role('button', 'Candle').press('Enter');
    await editor.shows(readFileSync(join(folder, 'candle.mote.json'), 'utf8'));
  },
  null,
);

editorTest('hiding, soloing and outlines change the view and never the text', async (editor) => {
  await sees(editor, ['red', 'blue']);
  await editor.click('Hide sparks');
  await sees(editor, ['blue']);
  await editor.role('button', 'sparks').press('Alt+ArrowDown');
  assert.equal(await editor.role('button', 'Hide sparks').getAttribute('aria-pressed'), 'true');
  await editor.click('Undo');
  await editor.click('Hide sparks');
  await editor.click('Solo sparks');
  await sees(editor, ['red']);
  await editor.click('Hide Tint');
  await sees(editor, []);
  await editor.click('Hide Tint');
  await editor.click('Solo Fade');
  await editor.click('Position');
  await sees(editor, ['outline']);
  await editor.shows(sparks);
});

editorTest('the timeline plays, pauses and is dragged, and sliders set parameters', async (editor) => {
  const time = editor.role('slider', 'Time');
  await editor.counts(107);
  await time.press('Home');
  await editor.counts(7);
  await editor.dragBy(time, 100, 0);
  const seconds = Number(await time.getAttribute('aria-valuenow'));
  assert.ok(seconds > 2);
  await editor.counts(207);

  await editor.role('slider', 'rate').press('End');
  await editor.counts(807);
  await editor.shows(sparks);
  await editor.click('Keep as the default of rate');
  await editor.shows(sparks.replace('default: 100', 'default: 400'));
  await editor.click('Undo');

  await editor.role('application', 'View: the arrow keys orbit, plus and minus zoom').press('Space');
  await eventually(async () => assert.notEqual(Number(await time.getAttribute('aria-valuenow')), seconds));
  await editor.click('Pause');
  assert.match(await editor.role('group', 'Cost').textContent(), /\d ms/);
});

editorTest('the camera orbits by pointer and by keyboard, and can be kept', async (editor) => {
  const canvas = editor.page.locator('canvas');
  await editor.counts(107);
  for (let presses = 0; presses < 12; presses++) await canvas.press('ArrowRight');
  await editor.click('Keep this camera in the file');
  await editor.shows(/position: \[14, 0, 0\], target: \[0, 0, 0\], fov: 45/);
  await editor.click('Undo');
  await editor.dragBy(canvas, 0, 60);
  await editor.click('Keep this camera in the file');
  await editor.shows(/position: \[0, [1-9][\d.]*, [1-9][\d.]*\]/);
});

editorTest('an exported still is the picture that the command draws', async (editor) => {
  await editor.counts(107);
  await editor.click('Position');
  await editor.click('Export');
  await editor.role('spinbutton', 'width').fill('160');
  await editor.role('spinbutton', 'height').fill('90');
  const [path] = await editor.downloads(() => editor.click('Export PNG'));
  const still = PNG.sync.read(readFileSync(path));
  assert.deepEqual(kindsIn(still), ['red', 'blue']);

  mote('render', await editor.save(), '--size', '160x90', '-o', path);
  const { data } = PNG.sync.read(readFileSync(path));
  assert.equal(still.data.length, data.length);
  assert.equal(data.filter((byte, index) => Math.abs(byte - still.data[index]) > 16).length, 0);
});

editorTest('a sprite sheet is transparent, keeps added light, and comes with its JSON', async (editor) => {
  await editor.counts(107);
  await editor.click('Export');
  await editor.role('radio', 'Sprite sheet').click();
  for (const [name, value] of Object.entries({ width: 64, height: 48, columns: 3, rows: 2 })) {
    await editor.role('spinbutton', name).fill(String(value));
  }
  const [path] = await editor.downloads(() => editor.click('Export ZIP'));
  const files = unzipSync(readFileSync(path));
  const { frames, meta } = JSON.parse(Buffer.from(files['sparks-sheet.json']));
  const sheet = PNG.sync.read(Buffer.from(files[meta.image]));
  assert.deepEqual([sheet.width, sheet.height, sheet.data[3]], [192, 96, 0]);
  const cells = Object.values(frames).map(({ frame: { x, y, w, h } }) => {
    const cell = new PNG({ width: w, height: h });
    PNG.bitblt(sheet, cell, x, y, w, h, 0, 0);
    return kindsIn(cell).join();
  });
  assert.deepEqual(cells, ['blue', ...Array(5).fill('red,blue')]);
});
