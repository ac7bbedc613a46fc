import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { editorTest, eventually, mote, sparks } from './support.js';

const texture = PNG.sync.write(Object.assign(new PNG({ width: 8, height: 8 }), { data: Buffer.alloc(256, 200) }));

function says(editor, words) {
  return editor.page.locator('.notice').filter({ hasText: words }).waitFor();
}

editorTest('Open reads other encodings and line ends, and Save gives the line ends back', async (editor) => {
  const windows = sparks.replace('oddly', 'ödd').replaceAll('\n', '\r\n');
  const [chooser] = await Promise.all([
    editor.page.waitForEvent('filechooser'),
    editor.page.keyboard.press('Control+o'),
  ]);
  await chooser.setFiles({
    name: 'wide.mote.json',
    mimeType: 'application/json',
    buffer: Buffer.from(`\uFEFF${windows}`, 'utf16le'),
  });
  await editor.shows(/ödd/);
  await editor.click('Life');
  await editor.role('spinbutton', 'Life').fill('3');
  const saved = await editor.save();
  assert.ok(saved.endsWith('wide.mote.json'));
  assert.equal(readFileSync(saved, 'utf8'), windows.replace('value: 2 }', 'value: 3 }'));
  await editor.click('Undo');
  await editor.click('Undo');
  await editor.shows(sparks);
});

editorTest(
  'a dropped texture or mesh goes into the saved file, and what is neither changes nothing',
  async (editor) => {
    await editor.drop('broken.png', 'not a picture', 'image/png');
    await says(editor, 'broken.png is not an image');
    await editor.drop('archive.zip', [80, 75, 3, 4, 0, 255]);
    await says(editor, 'archive.zip is not an effect');
    await editor.shows(sparks);

    await editor.drop('grey.png', texture, 'image/png');
    await editor.shows(/glows \*\/.*texture: "data:image\/png;base64,/);
    await editor.click('flash');
    await editor.drop('shard.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n');
    await editor.shows(/type: "mesh", mesh: "data:/);
    await editor.page.getByText('No problems').waitFor();
    mote('check', await editor.save());
  },
);

editorTest('a link holds the effect and the files that it names, and a damaged one loses nothing', async (editor) => {
  const { page } = editor;
  const textured = sparks.replace('blend: "add"', 'texture: "art/grey.png"');
  await editor.type(textured);
  await eventually(async () => assert.match(await editor.role('group', 'Problems').textContent(), /drop that file/));
  await editor.drop('grey.png', texture, 'image/png');
  await page.getByText('No problems').waitFor();
  await editor.click('Share');
  const link = await editor.role('textbox', 'Link').inputValue();
  await page.keyboard.press('Escape');

  await editor.drop('other.mote.json', sparks);
  await editor.shows(sparks);
  await page.goto(link.slice(0, -40));
  await says(editor, 'The link is damaged');
  await editor.shows(sparks);

  await page.goto('about:blank');
  await page.goto(link);
  await editor.shows(textured);
  await editor.counts(107);
  assert.equal(new URL(page.url()).hash, '');
  await editor.click('Undo');
  await editor.shows(sparks);
});

editorTest('text from a file stays text, and a URL in it is refused', async (editor) => {
  const markup = '<img src=x onerror=alert(1)><script>alert(2)</script>';
  const hostile = sparks
    .replace('mote: 1,', `mote: 1, name: "${markup}", description: "${markup}",`)
    .replace('max: 400', `max: 400, description: "${markup}"`)
    .replace("'sparks'", `"${markup}"`);
  await editor.drop(`${markup}.mote.json`, hostile);
  await editor.click(markup);
  await editor.page.locator('.parameter .name').hover();
  await editor.role('tooltip', markup).waitFor({ state: 'attached' });
  await editor.click('Effect settings');
  assert.equal(await editor.role('textbox', 'Effect name').inputValue(), markup);

  const url = new URL('outside.png', editor.page.url()).href;
  await editor.type(hostile.replace('blend: "add"', `texture: "${url}", "${markup}": 1, __proto__: { x: 1 }`));
  await eventually(async () => assert.match(await editor.role('group', 'Problems').textContent(), /<img src=x/));
  await editor.click(markup);
  await editor.click('Sprite');
  assert.equal(await editor.page.locator('img[src=x], img[src*=outside], body script').count(), 0);
});

editorTest('any JSON at all can be opened, and the page lives', async (editor) => {
  const odd = [
    'null',
    '[]',
    '{ emitters: 3 }',
    '{ emitters: [null, 3, [], { init: 4, update: [null, { type: 7 }], draw: "x", emit: [] }], parameters: [] }',
    '{ emitters: [{ emit: { rate: { keys: [] }, delay: { keys: [1, [NaN, {}], ["a", [[Infinity]]]] }, bursts: [2] } }] }',
    '{ emitters: [{ emit: { rate: { min: {} }, delay: { choose: 1 }, duration: { between: [] }, per_distance: {} } }] }',
  ];
  for (const text of odd) {
    await editor.drop('odd.json', text);
    await editor.shows(text);
    await editor.page.getByRole('alert').waitFor();
    for (const heading of await editor.page.locator('.emitters .heading').all()) await heading.click();
    await editor.click('Effect settings');
  }
});
