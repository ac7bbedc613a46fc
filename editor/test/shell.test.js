import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { editorTest, eventually, sparks } from './support.js';

function isPressed(editor, name, pressed) {
  return eventually(async () =>
    assert.equal(await editor.role('button', name).getAttribute('aria-pressed'), `${pressed}`),
  );
}

async function isInWindow(editor, locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const window = editor.page.viewportSize();
  assert.ok(x >= 0 && y >= 0 && x + width <= window.width + 1 && y + height <= window.height + 1, `${locator}`);
}

editorTest('hiding and soloing are undone in their turn, and come back with a removed emitter', async (editor) => {
  await editor.append('// typed');
  await editor.click('Hide flash');
  await editor.click('Solo Fade');
  await editor.click('Undo');
  await isPressed(editor, 'Solo Fade', false);
  await isPressed(editor, 'Hide flash', true);
  await editor.click('Undo');
  await isPressed(editor, 'Hide flash', false);
  assert.equal(await editor.text(), `${sparks}// typed`);
  await editor.click('Redo');

  await editor.role('button', 'flash').press('Delete');
  await editor.role('button', 'flash').waitFor({ state: 'detached' });
  await editor.page.reload();
  await editor.click('Undo');
  await isPressed(editor, 'Hide flash', true);
  await isPressed(editor, 'Hide sparks', false);
});

editorTest('Ctrl Z in Find undoes what was typed there, and leaves the effect alone', async (editor) => {
  const { keyboard } = editor.page;
  await editor.append('// typed');
  await keyboard.press('Control+f');
  await keyboard.type('life');
  for (let presses = 0; presses < 8; presses++) await keyboard.press('Control+z');
  assert.equal(await editor.role('textbox', 'Find').inputValue(), '');
  assert.equal(await editor.text(), `${sparks}// typed`);
});

editorTest('Ctrl S saves from a dialog, and Space plays after the gallery or a toolbar button', async (editor) => {
  const { keyboard } = editor.page;
  await editor.click('Share');
  const [saved] = await editor.downloads(() => keyboard.press('Control+s'));
  assert.equal(readFileSync(saved, 'utf8'), sparks);
  await editor.click('Close');
  await keyboard.press('Space');
  await editor.click('Pause');

  await editor.role('button', 'Gallery').press('Enter');
  await editor.role('button', 'New effect').press('Enter');
  await editor.page.locator('main:focus').waitFor();
  await keyboard.press('Space');
  await editor.role('button', 'Pause').waitFor();
});

editorTest('a narrow window stacks the panes, and a low one scrolls its dialogs', async (editor) => {
  const { page } = editor;
  const forms = page.locator('.inspector');
  await editor.click('Show the text');
  for (const size of [
    { width: 900, height: 800 },
    { width: 390, height: 780 },
  ]) {
    await page.setViewportSize(size);
    await eventually(async () => {
      const [view, below] = [await page.locator('.view').boundingBox(), await forms.boundingBox()];
      assert.deepEqual([view.width, below.width], [size.width, size.width]);
      assert.ok(view.height > 180 && below.height > 300 && below.y > view.y + view.height);
      for (const button of await page.locator('.toolbar button:visible').all()) await isInWindow(editor, button);
    });
  }
  await editor.click('Life');
  await editor.retype(editor.role('spinbutton', 'Life'), '3.5');
  await editor.click('Show the text');
  await editor.shows(/value: 3.5 }/);
  assert.equal((await page.locator('.text-pane').boundingBox()).width, 390);

  await page.setViewportSize({ width: 700, height: 300 });
  await editor.click('Export');
  await editor.role('radio', 'Sprite sheet').click();
  await page.locator('.modal .row').first().hover();
  await page.mouse.wheel(0, 1000);
  await eventually(() => isInWindow(editor, page.locator('.modal .primary')));
  await isInWindow(editor, editor.role('button', 'Close'));
});
