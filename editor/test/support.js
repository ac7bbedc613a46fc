/** Drives the built editor in a headless browser, as a user would. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { launch, serve } from '../../web/test/support/browser.js';

export const besideTests = (path) => fileURLToPath(new URL(path, import.meta.url));

export const sparks = readFileSync(besideTests('sparks.mote.json'), 'utf8');

/** Soft smoke cuts an opaque ball, a lens shifts a corner of both, and a spark is far brighter than white. */
export const lit = (finish) => `{
  mote: 1,
  emitters: [{
    emit: { bursts: [{ count: 1 }] },
    init: [{ type: "position", zone: { type: "point", center: [0, 0, -2] } }],
    draw: { type: "mesh", mesh: "builtin:sphere", blend: "opaque", size: 5, shade: [{ type: "light" }] },
  }, {
    emit: { bursts: [{ count: 1 }] },
    draw: [
      { texture: "builtin:square", size: 6, color: "#40a0ff", opacity: 0.8, softness: 3, pivot: [0.1, 0.5] },
      { texture: "builtin:disc", size: 3, depth_test: false, shade: [{ type: "refract", offset: [0.1, 0.05] }] },
      { texture: "builtin:disc", pivot: [4, 0], color: "#ff8030", blend: "add", intensity: 20 },
    ],
  }],
  preview: {
    camera: { position: [0, 0, 10] }, background: ["#203050", "#000000"], time: 0.1,
    light: { sun: { direction: [1, 1, 1], color: "#ffe0c0" } }, fog: { color: "#808080", near: 5, far: 40 }, ${finish}
  },
}`;

/** A PNG file of a square with these RGBA bytes. */
export function png(side, data = Buffer.alloc(side * side * 4, 200)) {
  return PNG.sync.write(Object.assign(new PNG({ width: side, height: side }), { data }), { filterType: 0 });
}

/** The path of a file in a folder that lasts as long as the tests. */
export const scratch = (...steps) => join(folder, ...steps);

/** Runs the native command, which is MOTE or else build/mote, and fails if it does. */
export function mote(...parameters) {
  const command = process.env.MOTE ?? besideTests('../../build/mote');
  return execFileSync(command, parameters, { encoding: 'utf8', stdio: 'pipe' });
}

/** Repeats an assertion until the page has caught up with it. */
export async function eventually(check) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
    try {
      return await check();
    } catch {
      await setTimeout(100);
    }
  }
  return check();
}

let browser, site, folder;
before(async () => {
  folder = mkdtempSync(join(tmpdir(), 'mote-editor-'));
  [browser, site] = await Promise.all([launch(), serve(besideTests('../dist'))]);
});
after(async () => {
  await browser.close();
  site.close();
  rmSync(folder, { recursive: true });
});

class Editor {
  constructor(page) {
    this.page = page;
  }

  /** The editor in a new tab of the same browser. */
  async openTab(url = site.url) {
    const editor = new Editor(await this.page.context().newPage());
    await editor.page.goto(url);
    return editor;
  }

  role(role, name) {
    return this.page.getByRole(role, { name, exact: true });
  }

  click(name) {
    return this.role('button', name).click();
  }

  async choose(menu, item) {
    await this.click(menu);
    await this.role('menuitem', item).click();
    await this.page.getByRole('menu').waitFor({ state: 'detached' });
  }

  async dragBy(locator, x, y) {
    await locator.hover();
    const box = await locator.boundingBox();
    await this.page.mouse.down();
    await this.page.mouse.move(box.x + box.width / 2 + x, box.y + box.height / 2 + y, { steps: 3 });
    await this.page.mouse.up();
  }

  drop(name, contents, type = '') {
    return this.dropAll([[name, contents, type]]);
  }

  /** Drops several files at once, each given as `[name, contents, type]`. */
  dropAll(files) {
    return this.page.evaluate(
      (files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, base64, type] of files) {
          const letters = atob(base64);
          const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
          dataTransfer.items.add(new File([bytes], name, { type }));
        }
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      files.map(([name, contents, type = '']) => [name, Buffer.from(contents).toString('base64'), type]),
    );
  }

  /** Types over what a box holds, key by key, and stays in it. */
  async retype(box, text) {
    await box.focus();
    await this.page.keyboard.press('Control+a');
    await this.page.keyboard.type(text);
  }

  /** Waits for a notice with these words. */
  says(words) {
    return this.page.locator('.notice').filter({ hasText: words }).waitFor();
  }

  /** All of the text pane, of which CodeMirror keeps only the visible lines on the page. */
  text() {
    return this.page.locator('.cm-content').evaluate((content) => content.cmTile.view.state.doc.toString());
  }

  /** Waits for the text to be a string, or to match a pattern. */
  shows(expected) {
    return eventually(async () => assert[expected instanceof RegExp ? 'match' : 'equal'](await this.text(), expected));
  }

  counts(particles) {
    return eventually(async () =>
      assert.equal(await this.page.locator('.cost b').first().textContent(), `${particles}`),
    );
  }

  async type(text) {
    await this.role('textbox', 'Text of the effect').focus();
    await this.page.keyboard.press('Control+a');
    await this.page.keyboard.insertText(text);
  }

  /** The paths of the `count` files that an action downloads. */
  async downloads(action, count = 1) {
    const started = [];
    const note = (download) => started.push(download);
    this.page.on('download', note);
    await action();
    await eventually(() => assert.equal(started.length, count));
    this.page.off('download', note);
    const paths = started.map((download) => scratch(download.suggestedFilename()));
    await Promise.all(started.map((download, index) => download.saveAs(paths[index])));
    return paths;
  }

  /** Types at the end of the text, key by key. */
  async append(text) {
    await this.role('textbox', 'Text of the effect').focus();
    await this.page.keyboard.press('Control+End');
    await this.page.keyboard.type(text);
  }

  /** Waits for the gallery to list just these effects as the user's own, in any order. */
  lists(names) {
    return eventually(async () =>
      assert.deepEqual((await this.page.locator('.kept .open').allTextContents()).sort(), [...names].sort()),
    );
  }

  async save() {
    return (await this.downloads(() => this.click('Save')))[0];
  }
}

/**
 * Runs `body` in a browser that has never seen the editor, with `effect` open unless that is null. It starts paused,
 * since it asks for reduced motion. It fails if the page complains, or asks for anything that is not its own.
 */
export async function visit(browser, body, effect = sparks) {
  const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, reducedMotion: 'reduce' });
  const complaints = [];
  context.setDefaultTimeout(60_000);
  context.on('weberror', (error) => complaints.push(error.error().stack));
  context.on('dialog', (dialog) => {
    if (dialog.type() !== 'beforeunload') complaints.push(`a script ran: ${dialog.message()}`);
    // A test that expects the question before leaving answers it itself.
    if (dialog.page().listenerCount('dialog') === 0) dialog.accept();
  });
  context.on('request', (request) => {
    const url = request.url().replace(/^blob:/, '');
    if (!url.startsWith(site.url) && !url.startsWith('data:')) complaints.push(`it fetched ${url}`);
  });
  context.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  try {
    const editor = new Editor(await context.newPage());
    await editor.page.goto(site.url);
    await editor.role('dialog', 'Gallery').waitFor();
    if (effect !== null) {
      await editor.drop('sparks.mote.json', effect);
      await editor.shows(effect);
    }
    await body(editor);
    assert.deepEqual(complaints, []);
  } finally {
    await context.close();
  }
}

/** A test that is one `visit` in Chromium. */
export function editorTest(name, body, effect) {
  test(name, () => visit(browser, body, effect));
}
