import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { editorTest, eventually, mote, sparks } from './support.js';

editorTest('change a curve, undo, redo, save, reload, and give the file to the command', async (editor) => {
  await editor.click('Fade');
  const plot = await editor.page.locator('.plot').boundingBox();
  await editor.dragBy(editor.role('slider', 'Fade key 2'), plot.width / 4, -plot.height * 0.4);
  const changed = sparks.replace('[0.5, 0.5]', '[0.75, 0.9]');
  await editor.shows(changed);

  await editor.page.keyboard.press('Control+z');
  await editor.shows(sparks);
  await editor.click('Redo');
  await editor.shows(changed);

  const saved = await editor.save();
  assert.equal(readFileSync(saved, 'utf8'), changed);
  mote('check', saved);

  await editor.page.reload();
  await editor.shows(changed);
  await editor.click('Undo');
  await editor.shows(sparks);
});

editorTest('curves and gradients gain, move and lose keys by pointer and by keyboard', async (editor) => {
  const { keyboard } = editor.page;
  await editor.click('Tint');
  await editor.page.locator('.gradient').dblclick();
  await editor.shows(/\[0, "#ff0000"\], \[0\.\d+, "#ff4[34]00"\], \[1, "#ff8800"\]/);
  await editor.dragBy(editor.role('slider', 'Tint key 2'), 300, 0);
  await editor.shows(/\[1, "#ff4[34]00"\], \[1, "#ff8800"\]/);
  await keyboard.press('Shift+ArrowLeft');
  await editor.click('Tint key value');
  await editor.role('textbox', 'Hex colour').fill('#123456');
  await editor.shows(/\[0\.9, "#123456"\]/);
  await keyboard.press('Enter');
  await keyboard.press('Escape');
  await editor.role('slider', 'Tint key 2').press('Delete');
  await editor.shows(sparks);

  await editor.role('button', 'Fade').press('Enter');
  await editor.role('slider', 'Fade key 1').press('ArrowDown');
  await keyboard.press('Enter');
  await editor.shows(/\[0, 0\.99\], \[0\.25, 0\.745\], \/\* half way/);
});

editorTest('a field goes through every form, and each compiles', async (editor) => {
  await editor.click('Life');
  const forms = {
    Range: '{ min: 1.5, max: 2.5 }',
    Spread: '{ base: 2, spread: 1 }',
    Between: '{ between: [1.5, 2.5] }',
    Choice: '{ choose: [1.5, 2.5] }',
    Formula: '"random(0) < 1 / 2 ? 1.5 : 2.5"',
  };
  for (const [form, text] of Object.entries(forms)) {
    await editor.choose('Form of Life', form);
    await editor.shows(sparks.replace('value: 2 }', `value: ${text} }`));
    mote('check', await editor.save());
  }
  await editor.choose('Form of Life', 'Curve');
  await editor.shows(/keys: \[\[0, \{ min: 1.5, max: 2.5 \}\], /);
  await editor.choose('Form of Life', 'Constant');
  await editor.shows(sparks);
  await editor.role('spinbutton', 'Life').fill('0.25');
  await editor.counts(25 + 7);
  await editor.choose('Form of Emit rate', 'Constant');
  await editor.shows(/emit: \{ rate: 100 \}/);
});

editorTest('modules and emitters are added, moved, copied and removed, with their comments', async (editor) => {
  const { keyboard } = editor.page;
  await editor.role('button', 'Fade').press('Alt+ArrowDown');
  await editor.shows(/"tint".*\n *\/\/ Out by the end.\n.*"fade"/);
  await keyboard.press('Alt+ArrowUp');
  await editor.shows(sparks);
  await editor.role('button', 'Position').dragTo(editor.role('button', 'Life'));
  await editor.shows(/"Position".*\n.*"life".* \/\/ seconds/);
  await editor.click('Undo');

  await editor.choose('Add to update', 'Drag');
  await editor.shows(/"tint".*\n {6}\{ type: "drag"/);
  await keyboard.press('Delete');
  await editor.shows(sparks);

  await editor.choose('Add to draw', 'Trail');
  await editor.shows(/draw: \[\s*\{ blend: "add" \/\* glows \*\/ \},\s*\{ type: "trail" \}/);
  await editor.choose('More for flash', 'Duplicate');
  await editor.shows(/name: "flash2"/);
  await editor.counts(100 + 7 + 7);
  await editor.click('Add an emitter');
  await editor.counts(100 + 7 + 7 + 80);
  await editor.choose('More for sparks', 'Remove');
  await editor.counts(7 + 7 + 80);
  mote('check', await editor.save());
});

editorTest('every module, zone and collider of the schema can be added, and compiles as it comes', async (editor) => {
  const { $defs } = JSON.parse(mote('schema'));
  const typesOf = (family) => $defs[family].anyOf.map(({ $ref }) => $defs[$ref.split('/').pop()].properties.type.const);
  await editor.page.keyboard.press('t');
  await editor.click('Position');
  for (const type of typesOf('zone')) {
    await editor.role('combobox', 'Position zone').selectOption(type);
    await editor.page.getByText(`${type} outlined`).waitFor();
    assert.equal(await editor.page.locator('.problem.error').count(), 0, type);
  }
  await editor.choose('Add to update', 'Collide');
  for (const type of typesOf('shape')) {
    await editor.role('combobox', 'Collide shape').selectOption(type);
    await editor.page.getByText(`${type} outlined`).waitFor({ state: type === 'host' ? 'detached' : 'visible' });
  }
  for (const family of ['init', 'update', 'draw']) {
    const adder = editor.page.locator(`[aria-label="Add to ${family}"]`);
    for (const index of typesOf(family).keys()) {
      await adder.press('Enter');
      await editor.page.locator('[role=menuitem]').nth(index).press('Enter');
      await editor.page.locator('.heading:focus').press('Enter');
    }
  }
  const saved = await editor.save();
  mote('check', saved);
  const text = readFileSync(saved, 'utf8');
  for (const type of ['init', 'update', 'draw'].flatMap(typesOf)) assert.ok(text.includes(`{ type: "${type}"`), type);
});

editorTest('the forms follow the text, and errors are underlined where they are', async (editor) => {
  await editor.click('Life');
  await editor.type(sparks.replace('value: 2 }', 'value: 3.5 }'));
  await eventually(async () => assert.equal(await editor.role('spinbutton', 'Life').inputValue(), '3.5'));

  await editor.type(sparks.replace('{ type: "fade"', '/* 🎇 */ { type: "fdae"'));
  const underlined = editor.page.locator('.cm-lintRange-error');
  await eventually(async () => assert.deepEqual(await underlined.allTextContents(), ['"fdae"']));
  assert.match(await editor.role('group', 'Fdae').textContent(), /fade/);
  await editor.counts(107);

  await editor.type(sparks.replace('mote: 1,', 'mote: 1 1,'));
  await editor.page.getByText('The forms wait').waitFor();
  await eventually(async () => assert.match(await editor.role('group', 'Problems').textContent(), /^3:11 /));
  await editor.type(sparks);
  await editor.page.getByText('No problems').waitFor();
});

editorTest('parameters, bursts and events are added from the forms', async (editor) => {
  await editor.click('flash');
  await editor.click('Add burst');
  await editor.click('Add event');
  await editor.shows(/on: "death", of: "sparks"/);
  await editor.counts(100 + 7 + 30);
  await editor.click('Effect settings');
  await editor.role('textbox', 'New parameter').fill('wind');
  await editor.page.keyboard.press('Enter');
  await editor.role('slider', 'wind').waitFor();
  await editor.click('Add stop');
  mote('check', await editor.save());
});
