/** A change of form keeps the effect's look, and compiles. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { editorTest, eventually, mote, sparks } from './support.js';

/** How the command draws the text that the editor holds. */
async function rendered(editor) {
  const saved = await editor.save();
  mote('render', saved, '--size', '160x90', '-o', `${saved}.png`);
  return PNG.sync.read(readFileSync(`${saved}.png`)).data;
}

const light = (data) => data.reduce((sum, byte, index) => sum + (index % 4 === 3 ? 0 : byte), 0);

function assertAsBright(picture, other) {
  assert.ok(light(other) > 1000 && Math.abs(light(picture) / light(other) - 1) < 0.1, `${light(picture)}`);
}

editorTest('a formula becomes what it came to, and a count stays whole', async (editor) => {
  await editor.click('Position');
  await editor.choose('Form of Position zone radius', 'Constant');
  await editor.shows(/radius: 1 \}/);
  await editor.role('combobox', 'Position zone').selectOption('circle');
  await editor.choose('Form of Position along', 'Formula');
  await editor.shows(/along: "mix\(0, 1, random\(0\)\)"/);
  await editor.click('flash');
  await editor.choose('Form of Burst 1 count', 'Choice');
  await editor.shows(/count: \{ choose: \[5, 9\] \}/);
  await editor.choose('Form of Burst 1 count', 'Constant');
  await editor.choose('Form of Burst 1 count', 'Curve');
  await editor.role('slider', 'Burst 1 count key 1').press('ArrowDown');
  await editor.dragBy(editor.role('slider', 'Burst 1 count key 2'), 0, 27);
  await editor.shows(/keys: \[\[0, 4\], \[1, [34]\]\]/);
  await editor.retype(editor.role('spinbutton', 'Burst 1 repeat'), '3');
  await editor.shows(/repeat: 3, interval: 0.25/);
  mote('check', await editor.save());
});

editorTest('another colour model or way of drawing gives the same picture', async (editor) => {
  const first = await rendered(editor);
  await editor.click('Tint');
  await editor.role('combobox', 'Tint model').selectOption('hsl');
  await editor.shows(/\[0, \[0, 1, 0.5\]\].*model: "hsl"/);
  assert.ok((await rendered(editor)).every((byte, index) => Math.abs(byte - first[index]) <= 2));
  await editor.role('combobox', 'Tint model').selectOption('rgb');
  await editor.shows(sparks);

  await editor.click('flash');
  await editor.click('Sprite');
  await editor.choose('More for sparks', 'Remove');
  const sprites = await rendered(editor);
  await editor.role('combobox', 'Way of drawing').selectOption('point');
  await editor.shows(/"point"/);
  assertAsBright(await rendered(editor), sprites);

  await editor.retype(editor.role('spinbutton', 'Point attenuation'), '2000');
  const points = await rendered(editor);
  await editor.role('combobox', 'Way of drawing').selectOption('sprite');
  await editor.shows(/type: "scale"/);
  assertAsBright(await rendered(editor), points);
});

const lone = `{
  mote: 1,
  parameters: { wind: { default: [1, 9, -9] } },
  emitters: [{
    name: "dots",
    emit: { rate: 10 },
    init: [
      { type: "life", value: 0.5 },
      { type: "size", value: 2 },
      { type: "position", zone: { type: "ring", outer_radius: 1 } },
    ],
  }],
  preview: { time: 0.7 },
}`;

editorTest(
  "a limit on one axis of a vector leaves the others open, and a pair's parts have names",
  async (editor) => {
    await editor.click('Position');
    await editor.retype(editor.role('spinbutton', 'Position zone arc to'), '90');
    await editor.shows(/arc: \[0, 90\]/);
    await editor.click('Effect settings');
    await editor.retype(editor.role('spinbutton', 'wind max x'), '5');
    await editor.retype(editor.role('spinbutton', 'wind min y'), '-5');
    await editor.shows(/max: \[5, 1e\+30, 1e\+30\], min: \[-1e\+30, -5, -1e\+30\]/);
    assert.equal(await editor.role('spinbutton', 'wind max y').inputValue(), '');
    mote('check', await editor.save());
  },
  lone,
);

editorTest(
  'a size is varied over its life by a Scale',
  async (editor) => {
    await editor.click('Size');
    await editor.choose('Form of Size', 'Over its life');
    await editor.shows(/"size", value: 2 \}[^]*update: \[\s*\{ type: "scale", value: \{ keys/);
    await editor.role('slider', 'Scale key 1').waitFor();
    await editor.click('Undo');

    await editor.choose('Form of Size', 'Curve');
    await editor.click('Run it over its life');
    await editor.shows(/"size", value: 1 \}[^]*"scale", value: \{ keys: \[\[0, 2\], \[1, 2\]\] \}/);
  },
  lone,
);

editorTest(
  'sub-emitters and events are added whole, and never in a circle',
  async (editor) => {
    const addEvent = editor.role('button', 'Add event');
    await editor.counts(5);
    assert.ok(await addEvent.isDisabled());
    await editor.click('Add a sub-emitter');
    await editor.counts(5 + 2 * 6);
    await editor.role('combobox', 'Event 1 on').selectOption('alive');
    await editor.shows(/\{ on: "alive", of: "dots", rate: 6 \}/);
    await editor.choose('More for children', 'Add a sub-emitter');
    await editor.shows(/of: "children"/);
    await editor.click('children');
    await addEvent.click();
    const parents = await editor.role('combobox', 'Event 2 of').locator('option').allTextContents();
    assert.deepEqual(parents, ['dots']);
    await editor.click('dots');
    await eventually(async () => assert.ok(await addEvent.isDisabled()));
    mote('check', await editor.save());
  },
  lone,
);
