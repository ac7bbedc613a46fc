/** The switch between the CPU and the GPU. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch } from '../../web/test/support/browser.js';
import { editorTest, eventually, lit, visit } from './support.js';

/** A canvas can be read only in the frame that drew it, so this has the view draw one. */
function canvasBytes(editor) {
  return editor.role('button', 'Show the ground').evaluate(async (button) => {
    for (let presses = 0; presses < 2; presses++) await button.click();
    await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(96, 96).getContext('2d');
    context.imageSmoothingQuality = 'high';
    context.drawImage(document.querySelector('.view canvas'), 0, 0, 96, 96);
    return Array.from(context.getImageData(0, 0, 96, 96).data);
  });
}

const distance = (a, b) => a.reduce((sum, byte, index) => sum + Math.abs(byte - b[index]), 0) / a.length;

test("the GPU shows the CPU's particles and picture, from the same camera", async () => {
  const browser = await launch({ webgpu: true });
  await visit(browser, async (editor) => {
    await editor.counts(107);
    for (const finish of ['', 'tone_map: "aces", bloom: {}']) {
      await editor.role('radio', 'CPU').click();
      await editor.type(lit(finish));
      await editor.counts(2);
      await editor.page.locator('.view canvas').press('ArrowRight');
      const byCpu = await canvasBytes(editor);
      assert.ok(byCpu.filter((byte, index) => index % 4 === 2 && byte > 128).length > 500);
      await editor.role('radio', 'GPU').click();
      await eventually(async () => {
        assert.ok(
          await editor.page.locator('.view canvas').evaluate((canvas) => canvas.dataset.engine?.includes('webgpu')),
        );
        const apart = distance(await canvasBytes(editor), byCpu);
        assert.ok(apart < 0.3, `${finish}: ${apart}`);
      });
      await editor.type(lit(finish).replace('count: 1', 'count: 3'));
      await editor.counts(4);
      assert.ok(await editor.role('radio', 'GPU').isChecked());
    }
  }).finally(() => browser.close());
});

editorTest('with no WebGPU, the switch says so and goes back', async (editor) => {
  await editor.page.evaluate(() => delete Navigator.prototype.gpu);
  await editor.role('radio', 'GPU').click();
  await editor.says('this browser has no WebGPU');
  assert.ok(await editor.role('radio', 'CPU').isChecked());
  await editor.click('Go to the start');
  await editor.counts(7);
});
