import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { besideTests, editorTest, eventually, png, sparks } from './support.js';

/** What the editor of version 1.0 left in IndexedDB, and a link that it made. */
const released = JSON.parse(readFileSync(besideTests('version-1.0.json'), 'utf8'));

async function openKept(editor, name) {
  await editor.click('Gallery');
  await editor.click(`Open ${name}`);
  await editor.role('dialog', 'Gallery').waitFor({ state: 'detached' });
}

/** Waits until the library has all that the tab has done, which is when a tab that closed would leave nothing behind. */
function written({ page }) {
  return page.waitForFunction(
    () => dispatchEvent(new Event('beforeunload', { cancelable: true })) && localStorage.length === 0,
  );
}

/** Holds up every write to the library, as a slow disk would, until `release` is called or the page goes. */
async function stallWrites({ page }) {
  const stall = await page.evaluateHandle(async () => {
    const request = indexedDB.open('mote-editor');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const store = request.result.transaction('library', 'readwrite').objectStore('library');
    const stall = { over: false };
    const spin = () => stall.over || (store.get('nothing').onsuccess = spin);
    spin();
    return stall;
  });
  return () => stall.evaluate((stall) => (stall.over = true));
}

editorTest(
  'each effect keeps its own text, files and undo history, and opening one replaces nothing',
  async (editor) => {
    const textured = sparks.replace('blend: "add"', 'texture: "grey.png"');
    await editor.type(textured);
    await editor.drop('grey.png', png(8));
    await editor.says('grey.png is supplied');
    await editor.click('Gallery');
    await editor.click('New effect');
    await editor.shows(/name: "untitled"/);
    assert.ok(await editor.role('button', 'Undo').isDisabled());
    await editor.page.reload();
    await editor.shows(/name: "untitled"/);

    // A bundled effect becomes the user's own when it is changed.
    await editor.click('Gallery');
    await editor.lists(['sparks']);
    await editor.page.keyboard.press('Escape');
    await editor.append('// mine');
    await openKept(editor, 'sparks');
    await editor.shows(textured);
    await editor.counts(107);
    await editor.click('Undo');
    await editor.page.getByRole('alert').filter({ hasText: 'grey.png' }).waitFor();
    await editor.click('Undo');
    await editor.shows(sparks);
    await openKept(editor, 'untitled');
    await editor.shows(/\/\/ mine$/);
  },
);

editorTest('the gallery pictures, renames, copies and deletes effects', async (editor) => {
  const { page } = editor;
  await editor.click('Gallery');
  const source = await page.locator('.kept img').getAttribute('src');
  const { data } = PNG.sync.read(Buffer.from(source.split(',')[1], 'base64'));
  assert.ok(
    data.some((red, index) => index % 4 === 0 && red > 100 && data[index + 2] < 50),
    'it shows the red sparks',
  );

  await editor.click('Copy sparks');
  await editor.click('Rename sparks copy');
  await page.keyboard.type('never');
  await page.keyboard.press('Escape');
  await editor.click('Rename sparks copy');
  await page.keyboard.type('blue embers\n');
  await editor.click('Rename sparks');
  await page.keyboard.type('first\n');
  await editor.lists(['first', 'blue embers']);
  await editor.click('Open blue embers');
  await editor.role('dialog', 'Gallery').waitFor({ state: 'detached' });
  assert.equal(await editor.role('textbox', 'File name').inputValue(), 'blue embers.mote.json');
  await editor.append('// blue');

  await editor.click('Gallery');
  await editor.role('button', 'Delete first').dblclick();
  await editor.click('Delete blue embers');
  await editor.click('Delete it');
  await editor.lists(['first']);
  await page.reload();
  await editor.shows(sparks);
  await editor.click('Gallery');
  await editor.lists(['first']);
});

editorTest('each tab keeps its own effect through a reload', async (first) => {
  await first.append('// one');
  const second = await first.openTab();
  await second.role('dialog', 'Gallery').waitFor();
  await second.drop('other.mote.json', sparks);
  await second.role('dialog', 'Gallery').waitFor({ state: 'detached' });
  await second.append('// two');
  await first.page.reload();
  await second.page.reload();
  await first.shows(`${sparks}// one`);
  await second.shows(`${sparks}// two`);
});

editorTest('two tabs on one effect follow each other, and both versions are kept when they cross', async (first) => {
  await written(first);
  const second = await first.openTab();
  await second.click('Open sparks');
  await second.role('dialog', 'Gallery').waitFor({ state: 'detached' });
  await second.append('// both');
  await first.shows(`${sparks}// both`);
  await first.says('was changed in another tab');

  const release = await stallWrites(first);
  await first.append('1');
  await second.append('2');
  await release();
  await second.says('yours is now sparks copy.mote.json');
  await first.page.reload();
  await second.page.reload();
  await first.shows(`${sparks}// both1`);
  await second.shows(`${sparks}// both2`);

  await written(second);
  await first.click('Gallery');
  await first.click('Delete sparks copy');
  await first.click('Delete it');
  await second.says('was deleted in another tab');
  await second.append('3');
  await first.lists(['sparks', 'sparks copy']);
});

editorTest('the last keystroke survives a reload that cuts its write short, with a large texture', async (editor) => {
  const { page } = editor;
  const large = png(1100, randomBytes(1100 * 1100 * 4));
  const ending = () =>
    page.locator('.cm-content').evaluate(({ cmTile: { view } }) => view.state.sliceDoc(view.state.doc.length - 4));
  await editor.drop('noise.png', large);
  await editor.says('noise.png is now a texture');
  await written(editor);
  await stallWrites(editor);
  await editor.append('//ab');
  await page.reload();
  assert.equal(await ending(), '//ab');
  await editor.append('c');
  await page.reload();
  assert.equal(await ending(), '/abc');
  assert.ok((await editor.text()).includes(large.toString('base64')));
});

editorTest('a tab that is closed in the middle of a write loses nothing, or else asks first', async (first) => {
  const textured = sparks.replace('blend: "add"', 'texture: "grey.png"');
  await written(first);
  await stallWrites(first);
  await first.type(textured);
  await first.page.goto('about:blank');
  const second = await first.openTab();
  await second.click('Open sparks');
  await second.shows(textured);

  await written(second);
  await stallWrites(second);
  await second.drop('grey.png', png(8));
  await second.says('grey.png is supplied');
  const asked = second.page.waitForEvent('dialog').then(async (dialog) => (await dialog.dismiss(), dialog.type()));
  second.page.on('dialog', () => {});
  await second.page.evaluate(() => location.reload());
  assert.equal(await asked, 'beforeunload');
});

editorTest('work that the browser refuses to store is reported, and stays while the page does', async (editor) => {
  await editor.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The disk is full.', 'QuotaExceededError');
    };
  });
  await editor.append('// kept');
  await editor.says('not keeping your work');
  await editor.click('Gallery');
  await editor.click('New effect');
  await editor.shows(/untitled/);
  await openKept(editor, 'sparks');
  await editor.shows(`${sparks}// kept`);
});

editorTest(
  'the editor works in a browser that allows it no storage',
  async (editor) => {
    await editor.page.addInitScript(() => {
      const get = () => {
        throw new DOMException('Access is denied.', 'SecurityError');
      };
      for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
    });
    await editor.page.reload();
    await editor.role('dialog', 'Gallery').waitFor();
    await editor.drop('sparks.mote.json', sparks);
    await editor.says('not keeping your work');
    await editor.counts(107);
  },
  null,
);

editorTest(
  'the work that version 1.0 stored joins the library, with the effects in its undo history',
  async (old) => {
    await old.page.evaluate(async ({ project, steps }) => {
      const revive = ({ files, ...rest }) => ({
        ...rest,
        files: new Map(
          files.map(([name, base64]) => [name, Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]),
        ),
      });
      const request = indexedDB.open('keyval-store');
      await new Promise((resolve) => (request.onsuccess = resolve));
      const store = request.result.transaction('keyval', 'readwrite').objectStore('keyval');
      store.put(revive(project), 'project');
      store.put({ past: steps.past.map(revive), future: steps.future.map(revive) }, 'steps');
      await new Promise((resolve) => (store.transaction.oncomplete = resolve));
    }, released);
    const editor = await old.openTab();
    await editor.shows(released.project.text);
    await editor.counts(5);
    await editor.click('Redo');
    await editor.shows(/count: 9/);

    await editor.page.reload();
    await editor.counts(9);
    await editor.click('Gallery');
    await editor.lists(['untitled', 'earlier', 'dots']);
    await editor.click('Open earlier');
    await editor.counts(3);
    await editor.click('Undo');
    await editor.counts(2);
    assert.match(readFileSync(await editor.save(), 'utf8'), /\r\n/);
  },
  null,
);

editorTest('a link that version 1.0 made opens, with its texture', async (editor) => {
  await editor.page.goto(editor.page.url() + released.link);
  await editor.shows(released.project.text);
  await editor.counts(5);
  await eventually(async () => assert.equal(await editor.role('textbox', 'File name').inputValue(), 'dots.mote.json'));
});
