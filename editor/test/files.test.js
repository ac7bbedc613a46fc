import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { PNG } from 'pngjs';
import { gzipSync } from 'node:zlib';
import { editorTest, eventually, mote, png, scratch, sparks } from './support.js';

const texture = png(8);
const triangle = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
const drawing = (fields) => sparks.replace('blend: "add"', fields);
const uriOf = (bytes, type = 'image/png') => `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;

/** A BMP of one pixel, with alpha. */
function bmp(red, green, blue, alpha) {
  const header = Buffer.alloc(122);
  header.write('BM');
  const words = {
    2: 126,
    10: 122,
    14: 108,
    18: 1,
    22: 1,
    26: 0x200001,
    30: 3,
    54: 0xff0000,
    58: 0xff00,
    62: 0xff,
    66: 0xff000000,
  };
  for (const [offset, word] of Object.entries(words)) header.writeUInt32LE(word, Number(offset));
  return Buffer.concat([header, Buffer.from([blue, green, red, alpha])]);
}

async function webp({ page }) {
  const base64 = await page.evaluate(() => document.createElement('canvas').toDataURL('image/webp').split(',')[1]);
  return Buffer.from(base64, 'base64');
}

function writeFolder(name, files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(scratch(name, path)), { recursive: true });
    writeFileSync(scratch(name, path), contents);
  }
  return scratch(name);
}

/** Waits for a notice with just these lines, each a string or a pattern. */
function reports(editor, expected) {
  return eventually(async () => {
    const lines = await editor.page.locator('.notice p').allTextContents();
    assert.deepEqual(
      lines.map((line, index) => (expected[index]?.test?.(line) ? expected[index] : line)),
      expected,
    );
  });
}

editorTest('Open reads other encodings and line ends, and Save gives the line ends back', async (editor) => {
  const windows = sparks.replace('oddly', 'ödd').replaceAll('\n', '\r\n');
  const chooser = editor.page.waitForEvent('filechooser');
  // The browser starts to hand its file dialogs over only after a round trip, which a key press does not wait for.
  await editor.role('button', 'Open').focus();
  await editor.page.keyboard.press('Control+o');
  await (
    await chooser
  ).setFiles({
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
});

editorTest('what is no effect, picture or mesh changes nothing, and each file is accounted for', async (editor) => {
  await editor.dropAll([
    ['empty.mote.json', ''],
    ['fire.plist', '<?xml version="1.0"?><plist version="1.0"><dict></dict></plist>'],
    ['tree.glb', 'glTF'],
    ['shard.mtl', 'newmtl stone\nKd 1 1 1\n'],
    ['sheet.json', '{ "frames": {}, "meta": { "app": "Mote" } }'],
    ['cut.zip', [80, 75, 3, 4, 0, 255]],
    ['broken.png', 'not a picture', 'image/png'],
    ['empty.obj', ''],
    ['faceless.obj', '# Nothing was selected.\n'],
  ]);
  await reports(editor, [
    /^cut.zip was not used/,
    'empty.mote.json was not used: it is empty.',
    /^tree.glb was not used: .*GLB.*OBJ/,
    /^shard.mtl was not used: materials are not read/,
    /^sheet.json was not used: it is not a Mote effect/,
    /^fire.plist was not used: .*mote import/,
    /^broken.png was not used: it is not a picture/,
    'empty.obj was not used: it is empty.',
    /^faceless.obj was not used: .*faces/,
  ]);
  assert.equal(await editor.text(), sparks);
  assert.ok(await editor.role('button', 'Undo').isDisabled());
  await editor.click('Gallery');
  await editor.lists(['sparks']);
});

editorTest('a dropped mesh keeps the rest of the draw, and several files are one undo step', async (editor) => {
  const before = drawing('texture: "builtin:leaf", stretch: 0.1, blend: "add"');
  await editor.type(before);
  await editor.drop('shard.obj', triangle);
  await editor.says('shard.obj is now the mesh of sparks');
  assert.match(
    await editor.text(),
    /draw: { texture: "builtin:leaf", blend: "add",? \/\* glows.*type: "mesh", mesh: "data:/,
  );
  mote('check', await editor.save());
  await editor.click('Undo');
  await editor.shows(before);

  await editor.click('flash');
  await editor.dropAll([
    ['a.obj', triangle],
    ['b.obj', triangle],
    ['a.png', texture],
    ['b.png', png(4)],
  ]);
  await reports(editor, [
    'a.obj is now the mesh of flash.',
    'a.png is now a texture of flash.',
    'b.png is now a texture of flash.',
    'b.obj was not used: only one file can be the mesh of flash.',
  ]);
  assert.ok((await editor.text()).includes(`texture: ["${uriOf(texture)}", "${uriOf(png(4))}"]`));
  mote('check', await editor.save());
  await editor.click('Undo');
  await editor.shows(before);
});

editorTest('a new texture is not cut by the old sheet, and a selected image zone takes the picture', async (editor) => {
  await editor.type(drawing('texture: "builtin:puffs", sheet: { columns: 4, rows: 4 }, blend: "add"'));
  await editor.drop('grey.png', texture);
  await editor.shows(drawing(`texture: "${uriOf(texture)}", blend: "add"`));
  await editor.role('combobox', 'Sprite texture').selectOption('builtin:flames');
  await editor.shows(/texture: "builtin:flames".*sheet: { columns: 4, rows: 4 }/);

  const zoned = sparks.replace('"sphere", radius: "rate / 100"', '"image", image: "builtin:wordmark", size: [4, 1]');
  await editor.type(zoned);
  await editor.click('sparks');
  await editor.click('Position');
  await editor.drop('grey.png', texture);
  await editor.shows(zoned.replace('builtin:wordmark', uriOf(texture)));
});

editorTest('a list of textures starts from the one that was being drawn', async (editor) => {
  await editor.click('Sprite');
  await editor.click('Add a texture for particles to pick from');
  await editor.shows(/texture: \["builtin:soft", "builtin:soft"\]/);
});

editorTest('pictures that some hosts cannot read are saved as PNG, however they came', async (editor) => {
  const faint = [201, 99, 53, 3];
  await editor.drop('faint.bmp', bmp(...faint), 'image/bmp');
  await editor.says('faint.bmp is now a texture');
  const [, embedded] = /data:image\/png;base64,([^"]*)/.exec(await editor.text());
  assert.deepEqual([...PNG.sync.read(Buffer.from(embedded, 'base64')).data], faint);

  const picture = await webp(editor);
  await editor.type(drawing(`texture: ["art/a.webp", "${uriOf(picture, 'image/webp')}"]`));
  await editor.drop('a.webp', picture, 'image/webp');
  await editor.says('a.webp is supplied');
  const saved = unzipSync(readFileSync(await editor.save()));
  await editor.says('art/a.webp was saved as a PNG');
  assert.deepEqual(Object.keys(saved), ['sparks.mote.json', 'art/a.webp.png']);
  mote('check', `${writeFolder('converted', saved)}/sparks.mote.json`);
});

editorTest('a zip or a folder opens with the files that it names, and is saved as a zip', async (editor) => {
  const text = drawing('texture: ["a/grey.png", "./b/grey.png"]');
  const named = { 'fire.mote.json': Buffer.from(text), 'a/grey.png': texture, 'b/grey.png': png(4) };
  const folder = { ...named, 'old.mote.json': Buffer.from(sparks), 'spare.png': texture, '.DS_Store': png(1) };
  await editor.drop('work.zip', zipSync({ work: folder, '__MACOSX/work/._fire.mote.json': png(1) }));
  await reports(editor, [
    'grey.png is supplied to the effect that names it.',
    'grey.png is supplied to the effect that names it.',
    'fire.mote.json is open.',
    'old.mote.json is in the gallery, among your effects.',
    'spare.png was not used: the effect does not name it.',
  ]);
  await editor.counts(107);
  const savesWhole = async (name) => {
    const path = await editor.save();
    assert.ok(path.endsWith('fire.zip'));
    const saved = Object.entries(unzipSync(readFileSync(path))).map(([file, bytes]) => [file, Buffer.from(bytes)]);
    assert.deepEqual(Object.fromEntries(saved), named);
    mote('check', `${writeFolder(name, Object.fromEntries(saved))}/fire.mote.json`);
  };
  await savesWhole('from-zip');

  // Only the browser's own protocol can drop a real folder.
  const session = await editor.page.context().newCDPSession(editor.page);
  const data = { items: [], files: [writeFolder('dropped', named)], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 200, y: 400, data });
  await editor.says('fire.mote.json is open');
  await savesWhole('from-folder');
  await editor.click('Gallery');
  await editor.lists(['sparks', 'fire', 'old', 'fire']);
});

editorTest(
  'a link holds the files that the effect names and no others, and a damaged one loses nothing',
  async (editor) => {
    const { page } = editor;
    await editor.type(drawing('texture: ["art/grey.png", "private.png"]'));
    await eventually(async () => assert.match(await editor.role('group', 'Problems').textContent(), /drop that file/));
    await editor.dropAll([
      ['grey.png', texture],
      ['private.png', png(4)],
    ]);
    await page.getByText('No problems').waitFor();
    const textured = drawing('texture: "art/grey.png" /* was private.png */');
    await editor.type(textured);
    await editor.click('Share');
    const link = await editor.role('textbox', 'Link').inputValue();
    await page.keyboard.press('Escape');
    const held = unzipSync(Buffer.from(link.split('#effect=')[1], 'base64url'));
    assert.deepEqual(Object.keys(held), ['sparks.mote.json', 'art/grey.png']);
    assert.equal(strFromU8(held['sparks.mote.json']), textured);

    await editor.drop('other.mote.json', sparks);
    await editor.shows(sparks);
    await page.goto(link.slice(0, -40));
    await editor.says('The link is damaged');
    await editor.shows(sparks);

    await page.goto('about:blank');
    await page.goto(link);
    await editor.shows(textured);
    await editor.counts(107);
    assert.equal(new URL(page.url()).hash, '');
    await editor.click('Gallery');
    await editor.lists(['sparks', 'other', 'sparks']);
  },
);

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
    await editor.drop('odd.mote.json', text);
    await editor.shows(text);
    await editor.page.getByRole('alert').waitFor();
    for (const heading of await editor.page.locator('.emitters .heading').all()) await heading.click();
    await editor.click('Effect settings');
  }
});

editorTest("another tool's JSON opens with its picture, as the command would import it", async (editor) => {
  const picture = png(4, Buffer.alloc(64, Buffer.from([200, 100, 50, 128])));
  const designer = {
    maxParticles: 40,
    particleLifespan: 2,
    duration: -1,
    blendFuncSource: 770,
    blendFuncDestination: 1,
  };
  const packed = JSON.stringify({ ...designer, textureImageData: gzipSync(picture).toString('base64') });
  await editor.drop('embers.json', packed);
  await reports(editor, ['embers.json was imported from Particle Designer JSON, and is open.']);
  const saved = unzipSync(readFileSync(await editor.save()));
  // That blend multiplies by alpha a second time.
  assert.deepEqual([...PNG.sync.read(Buffer.from(saved['embers.mote.png'])).data.subarray(0, 4)], [100, 50, 25, 128]);

  const named = JSON.stringify({ ...designer, textureFileName: 'dot.png' });
  await editor.drop('dots.json', named);
  await reports(editor, [/^dots.json was imported/, /"dot.png" is not beside.*drop it together with this file/]);
  await editor.dropAll([
    ['dots.json', named],
    ['dot.png', picture],
  ]);
  await reports(editor, ['dot.png went into the import.', /^dots.json was imported/]);
  await editor.shows(/texture: "dots.mote.png"/);
});
