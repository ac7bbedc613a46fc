// What the tests of the three.js adapter share.

import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launch, open, serve } from './browser.js';
import { burst, dataUri } from './effects.js';

export const [BLACK, RED, GREEN, BLUE, WHITE] = [0x000000, 0xff0000, 0x00ff00, 0x0000ff, 0xffffff].map((rgb) => [
  ...[16, 8, 0].map((shift) => (rgb >> shift) & 255),
  255,
]);

/** A draw whose texture has one colour in each quarter, the initializer that leaves those alone, and a place in each. */
export const checked = { texture: dataUri([[RED, GREEN], [BLUE, WHITE]]), filter: 'nearest' }; // prettier-ignore
export const white = { color: '#ffffff' };
export const QUARTERS = [[-6, 6], [6, 6], [-6, -6], [6, -6]]; // prettier-ignore

/** One red square, 20 across. `init` adds or replaces initializers, as `{type: value}`. */
export function square(draw = {}, init = {}, rest = {}) {
  const list = Object.entries({ size: 20, color: '#ff0000', ...init }).map(([type, value]) =>
    type === 'position' ? { type, zone: { type: 'point', center: value } } : { type, value },
  );
  return burst(1, { init: list, draw: { texture: 'builtin:square', ...draw }, ...rest });
}

/** The kinds of `Stage`. */
export const RENDERERS = process.env.RENDERERS?.split(',') ?? ['webgl', 'webgpu', 'fallback'];

export function assertClose(actual, expected, tolerance = 1) {
  const close = expected.flat().every((value, i) => Math.abs(actual?.flat()[i] - value) <= tolerance);
  assert.ok(close, `${JSON.stringify(actual)} is not within ${tolerance} of ${JSON.stringify(expected)}`);
}

/** Keeps stage.html open through the suite that calls this. A test fails if the page complains. */
export function useStage({ webgpu = false, tools = false } = {}) {
  let browser, server, page;
  before(async () => {
    [browser, server] = await Promise.all([
      launch({ webgpu }),
      serve(fileURLToPath(new URL('../..', import.meta.url))),
    ]);
    page = await open(browser, `${server.url}test/support/stage.html`);
    if (tools) await page.evaluate("import('mote-particles').then(({ init }) => init('/dist/mote-tools.wasm'))");
  });
  afterEach(() => page.assertQuiet());
  after(() => Promise.all([browser.close(), server.close()]));

  const stage = {
    /** Runs `action(stage, particles, extra)` in the page, on a new stage that holds the effect. */
    play: (text, action, { options = {}, extra = null, renderer = 'webgl' } = {}) =>
      page.evaluate(`(async () => {
        const stage = await Stage.open(${JSON.stringify(options)}, '${renderer}');
        return (${action})(stage, await stage.add(${JSON.stringify(text)}), ${JSON.stringify(extra)});
      })()`),
    /** Makes a test for each renderer. Its `body` gets a `play` for that renderer, and the renderer's name. */
    each(name, body) {
      for (const renderer of RENDERERS) {
        test(`${name}: ${renderer}`, () =>
          body((text, action, rest) => stage.play(text, action, { ...rest, renderer }), renderer));
      }
    },
    /** Opens a stage for this renderer, unless that is the current one. */
    keep: (renderer) =>
      page.evaluate(`Stage.current?.kind === '${renderer}' || Stage.open({}, '${renderer}').then(Boolean)`),
    evaluate: (action, extra) => page.evaluate(action, extra),
    screenshot: () => page.screenshot(),
  };
  return stage;
}
