/** The forms of shading, cubic curves, colours with an alpha, and the shapes and files of a scene. */
import assert from 'node:assert/strict';
import { editorTest, eventually, mote, png, sparks } from './support.js';

const flipbook = sparks.replace(
  'blend: "add"',
  'texture: "builtin:puffs", sheet: { columns: 4, rows: 4, blend: true }',
);

editorTest(
  'every shading module can be added, and compiles as it comes',
  async (editor) => {
    const { $defs } = JSON.parse(mote('schema'));
    const types = $defs.shade.anyOf.map(({ $ref }) => $ref.split('.').pop());
    for (const index of types.keys()) {
      await editor.role('button', 'Add to shade').press('Enter');
      await editor.page.locator('[role=menuitem]').nth(index).press('Enter');
      await editor.page.locator('.heading:focus').press('Enter');
    }
    await editor.click('Motion');
    await editor.drop('flow.png', png(8), 'image/png');
    await editor.says('flow.png is now the map of the selected motion');
    mote('check', await editor.save());
    for (const type of types) await editor.shows(new RegExp(`{ type: "${type}"`));
  },
  flipbook,
);

editorTest('maps are added, picked by their pictures, dropped and renamed', async (editor) => {
  await editor.click('Sprite');
  await editor.click('Add map');
  await editor.choose('Add to shade', 'Erode');
  await editor.click('Pictures for Erode map');
  const choice = editor.role('dialog', 'Erode map').getByRole('button', { name: 'noise', exact: true });
  await eventually(async () => assert.ok(await choice.locator('img').evaluate((image) => image.naturalWidth > 16)));
  await choice.click();
  await editor.page.keyboard.press('Escape');
  await editor.retype(editor.role('textbox', 'Name of map'), 'grain');
  await editor.page.keyboard.press('Enter');
  await editor.shows(/maps: { ?grain: "builtin:noise" ?}[^]*map: "grain"/);

  await editor.role('combobox', 'Erode map').focus();
  await editor.drop('cracks.png', png(4), 'image/png');
  await editor.says('cracks.png is now the map of the selected erode');
  await editor.shows(/map: "data:image\/png[^]*map: "map"/);
  mote('check', await editor.save());
});

editorTest("a cubic's slopes follow its handles, and go when it stops being one", async (editor) => {
  await editor.click('Fade');
  await editor.role('combobox', 'Fade ease').selectOption('cubic');
  await editor.role('slider', 'Fade key 2').focus();
  await editor.dragBy(editor.role('slider', 'Fade tangent out'), 0, -30);
  await editor.shows(/\/\* half way \*\/ \[0.5, 0.5, (\d[\d.]*), \1\]/);
  await editor.role('slider', 'Fade tangent in').press('Alt+ArrowUp');
  await eventually(async () => {
    const [, arriving, leaving] = /0.5, 0.5, ([\d.]+), ([\d.]+)/.exec(await editor.text());
    assert.ok(Number(arriving) > Number(leaving));
  });
  await editor.role('combobox', 'Fade ease').selectOption('smooth');
  await editor.shows(/\/\* half way \*\/ \[0.5, 0.5\]/);
});

editorTest('a colour takes an alpha only where the engine does', async (editor) => {
  const type = async (label, text) => {
    await editor.click(label);
    await editor.retype(editor.role('textbox', 'Hex colour'), text);
    await editor.page.keyboard.press('Enter');
  };
  await editor.click('Tint');
  await type('Tint key value', '#0f08');
  await editor.shows(/\[0, "#00ff0088"\]/);
  await editor.click('Effect settings');
  await editor.click('Add fog');
  await type('Preview fog color', '#0f08');
  await editor.page.getByText('This colour takes no alpha.').waitFor();
  mote('check', await editor.save());
});

editorTest('a dropped grid becomes a field, and a mesh the scene, and both are outlined', async (editor) => {
  await editor.drop('wind.fga', '1,1,1, -1,-1,-1, 1,1,1, 5,0,0,');
  await editor.says('wind.fga is now a field that pushes sparks');
  await editor.page.getByText('Field outlined').waitFor();
  await editor.click('Effect settings');
  await editor.drop('roof.obj', 'v -5 2 -5\nv 5 2 -5\nv 0 2 5\nf 1 2 3\n');
  await editor.says("roof.obj is now the preview's scene");
  await editor.page.getByText('Scene outlined').waitFor();
  mote('check', await editor.save());
});
