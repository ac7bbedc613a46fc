/** What the view shows, and what Export writes. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { editorTest, eventually, lit, mote, sparks } from './support.js';

const canvasOf = (editor) => editor.page.locator('.view canvas');

/** The view's picture without the figures and buttons that lie over it. */
async function picture(editor) {
  const style = '.view > :not(canvas), .notices, .hint { visibility: hidden } canvas { outline: 0 !important }';
  return PNG.sync.read(await canvasOf(editor).screenshot({ style }));
}

const differences = (a, b) => a.data.filter((byte, index) => Math.abs(byte - b.data[index]) > 16).length;

/** The box of the bright pixels, in widths of the picture from its centre. */
function extentOf({ data, width, height }) {
  const lit = Array.from({ length: width * height }, (_, index) => index).filter((index) => data[index * 4] > 128);
  const [xs, ys] = [lit.map((index) => (index % width) - width / 2), lit.map((index) => index / width - height / 2)];
  return [xs, ys].flatMap((all) => [Math.min(...all) / width, Math.max(...all) / width]);
}

async function commandsPicture(editor, ...options) {
  const saved = await editor.save();
  mote('render', saved, '--size', '320x180', ...options, '-o', `${saved}.png`);
  return PNG.sync.read(readFileSync(`${saved}.png`));
}

const wide = (lens) => `{
  mote: 1,
  emitters: [{
    emit: { bursts: [{ count: 2 }] },
    init: [{ type: "formula", code: "position.x = index * 12 - 6; size = 60;" }],
    draw: { type: "point", texture: "builtin:square", reference_height: 720 },
  }],
  preview: { camera: { position: [0, 0, 10], ${lens} }, time: 0.1 },
}`;

editorTest("a tall pane shows the preview's whole frame, as the command draws it", async (editor) => {
  for (const lens of ['fov: 45', 'height: 8']) {
    await editor.type(wide(lens));
    const expected = extentOf(await commandsPicture(editor));
    await eventually(async () => {
      const shown = await picture(editor);
      assert.ok(shown.height > shown.width);
      extentOf(shown).forEach((edge, index) => assert.ok(Math.abs(edge - expected[index]) < 0.01, lens));
    });
  }
});

/** A stiff spring, whose path depends on the length of each step, and snow that follows the camera. */
const restless = `{
  mote: 1,
  emitters: [{
    emit: { bursts: [{ count: 40 }] },
    init: [{ type: "position", zone: { type: "sphere", radius: 3 } }, { type: "size", value: 0.3 }],
    update: [{ type: "formula", code: "velocity -= position * 900 * dt;" }],
  }, {
    emit: { bursts: [{ count: 200 }] },
    init: [{ type: "position", zone: { type: "box", size: 20 } }, { type: "size", value: 0.3 }],
    update: [{ type: "bounds", size: 20, follow_camera: true }],
  }],
  preview: { camera: { position: [0, 0, 10] }, time: 1, duration: 1 },
}`;

editorTest(
  'a moment looks the same whether it was played to or sought, and weather follows a paused camera',
  async (editor) => {
    const time = editor.role('slider', 'Time');
    const looksLike = (expected) =>
      eventually(async () => assert.equal(differences(await picture(editor), expected), 0));
    await editor.counts(240);
    const sought = await picture(editor);
    await editor.click('Repeat');
    await editor.click('Go to the start');
    await editor.click('Play');
    await editor.role('button', 'Play').waitFor();
    assert.equal(await time.getAttribute('aria-valuenow'), '1');
    await looksLike(sought);

    await editor.type(restless.replace('[0, 0, 10]', '[0, 0, -10]'));
    let fromBehind;
    await eventually(async () => assert.ok(differences((fromBehind = await picture(editor)), sought) > 1000));
    await editor.type(restless);
    await looksLike(sought);
    for (let presses = 0; presses < 24; presses++) await canvasOf(editor).press('ArrowRight');
    await looksLike(fromBehind);
  },
  restless,
);

editorTest('light, fog, softness, refraction and bloom are exported as the command draws them', async (editor) => {
  const hdr = 'exposure: 0.8, tone_map: "aces", bloom: {}';
  for (const [finish, transparent] of [
    ['', false],
    [hdr, false],
    [hdr, true],
  ]) {
    await editor.type(lit(finish));
    const expected = await commandsPicture(editor, ...(transparent ? ['--background', 'transparent'] : []));
    await editor.click('Export');
    await editor.retype(editor.role('spinbutton', 'width'), '320');
    await editor.retype(editor.role('spinbutton', 'height'), '180');
    await editor.page.getByRole('switch').setChecked(transparent);
    const [path] = await editor.downloads(() => editor.click('Export PNG'));
    // Faint pixels have any colour.
    const [found, wanted] = [PNG.sync.read(readFileSync(path)), expected].map(({ data }) =>
      data.map((byte, index) => (index % 4 === 3 ? byte : (byte * data[index | 3]) / 255)),
    );
    const mean = found.reduce((sum, byte, index) => sum + Math.abs(byte - wanted[index]), 0) / found.length;
    assert.ok(mean < 0.4, `${finish}, transparent ${transparent}: ${mean}`);
  }
});

editorTest('the memory figure is that of the effect in view', async (editor) => {
  const megabytes = async () => Number(await editor.page.locator('.cost b').last().textContent());
  await editor.counts(107);
  const small = await megabytes();
  await editor.type(
    sparks
      .replace('time: 0, count: 7', 'time: 0, count: 50000')
      .replace('[2, 0, 0] } }', '[2, 0, 0] } }, { type: "size", value: 0.01 }'),
  );
  await editor.counts('50,100');
  assert.ok((await megabytes()) > small + 1);
  await editor.type(sparks);
  await editor.counts(107);
  assert.equal(await megabytes(), small);
});

const commented = sparks.replace('position: [0, 0, 14],', 'position: [0, 0, 14 /* far */], // where\n   ');

editorTest(
  'keys pan the camera, and keeping it keeps comments and the heading from straight above',
  async (editor) => {
    const canvas = canvasOf(editor);
    await editor.counts(107);
    await canvas.press('Shift+ArrowRight');
    await canvas.press('Shift+ArrowUp');
    await editor.click('Keep this camera in the file');
    await editor.shows(/position: (\[0\.\d+, 0\.\d+, )14 \/\* far \*\/\], \/\/ where\n +target: \1/);
    await editor.click('Undo');
    await editor.shows(commented);

    for (let presses = 0; presses < 8; presses++) await canvas.press('ArrowRight');
    for (let presses = 0; presses < 14; presses++) await canvas.press('ArrowUp');
    await editor.click('Keep this camera in the file');
    await editor.shows(/position: \[0\.0\d+, 14, 0\.0\d+ /);
    const [x, , z] = /position: \[([^/]*)/.exec(await editor.text())[1].split(',');
    assert.ok(Math.abs(Math.atan2(x, z) - Math.PI / 3) < 0.01);
    // Turned by a sixth of a circle, the flash at [2, 0, 0] lies to the right of the centre and below it.
    const { data, width } = await commandsPicture(editor);
    assert.ok(data[4 * ((90 + 27) * width + 160 + 15) + 2] > 200);
  },
  commented,
);

editorTest('a new emitter is scrolled into sight', async (editor) => {
  for (let count = 0; count < 9; count++) await editor.role('button', 'Add an emitter').press('Enter');
  const list = await editor.page.locator('.emitters').boundingBox();
  const added = await editor.role('button', 'motes9').boundingBox();
  assert.ok(added.y + added.height <= list.y + list.height + 1);
});

editorTest('on a phone the timeline can be dragged, and numbers show all their digits', async (editor) => {
  await editor.type(
    sparks.replace('[2, 0, 0]', '[-0.125, 0.25, 1234.5]').replace('parameters: {', '$& v: [0.25, -0.25, 0.25],'),
  );
  await canvasOf(editor).press('t');
  await editor.page.setViewportSize({ width: 390, height: 844 });
  await editor.click('flash');
  await editor.click('Position');
  await editor.role('spinbutton', 'Position zone center z').waitFor();
  const cut = await editor.page
    .getByRole('spinbutton')
    .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.ariaLabel));
  assert.deepEqual(cut, []);
  const ruler = await editor.page.locator('.ruler').boundingBox();
  assert.ok(ruler.width > 280 && ruler.x + ruler.width <= 390);
});

editorTest('Export refuses a text with errors, and a size that it would have to change', async (editor) => {
  const { keyboard } = editor.page;
  await editor.counts(107);
  await editor.type(sparks.replace('"fade"', '"fdae"'));
  await editor.click('Export');
  await editor.click('Export PNG');
  await editor.page.getByText(/Nothing was exported: line 14 .*fdae/).waitFor();
  await keyboard.press('Escape');
  await editor.type(sparks);

  await editor.click('Export');
  await editor.retype(editor.role('spinbutton', 'width'), '76800');
  await editor.click('Export PNG');
  await editor.page.getByText('The most is 16384.').waitFor();
  await editor.retype(editor.role('spinbutton', 'width'), '7680');
  await editor.retype(editor.role('spinbutton', 'height'), '32');
  const [path] = await editor.downloads(() => keyboard.press('Enter'));
  const { width, height } = PNG.sync.read(readFileSync(path));
  assert.deepEqual([width, height], [7680, 32]);
});

editorTest('closing Export stops it, and a sheet holds the picture that its map names', async (editor) => {
  const startSheet = async (sizes) => {
    await editor.click('Export');
    await editor.role('radio', 'Sprite sheet').click();
    for (const [name, value] of Object.entries(sizes)) await editor.retype(editor.role('spinbutton', name), `${value}`);
    await editor.click('Export ZIP');
  };
  await editor.counts(107);
  await editor.retype(editor.page.locator('.file-name'), 'a/b: c?');
  const [path] = await editor.downloads(async () => {
    await editor.page.evaluate(() => {
      const { readPixels } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.readPixels = function (...parameters) {
        globalThis.drawn = { gl: this, cells: (globalThis.drawn?.cells ?? 0) + 1 };
        readPixels.apply(this, parameters);
      };
    });
    await startSheet({ width: 4, height: 4, columns: 64, rows: 64 });
    await editor.page.getByText(/Drawing [1-9]\d* of 4096/).waitFor();
    await editor.page.keyboard.press('Escape');
    // An export gives up its context when it ends.
    await eventually(async () => assert.ok(await editor.page.evaluate(() => globalThis.drawn.gl.isContextLost())));
    assert.ok((await editor.page.evaluate(() => globalThis.drawn.cells)) < 4096);
    await startSheet({ width: 4, height: 4, columns: 2, rows: 3 });
  });
  const files = unzipSync(readFileSync(path));
  const { meta } = JSON.parse(Buffer.from(files[Object.keys(files).find((name) => name.endsWith('.json'))]));
  const { width, height } = PNG.sync.read(Buffer.from(files[meta.image]));
  assert.deepEqual([width, height, meta.size], [8, 12, { w: 8, h: 12 }]);
});
