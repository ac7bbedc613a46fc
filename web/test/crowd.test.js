// A crowd of one effect is one batch that blends by alpha, in which the quads that add light have no alpha.

/* global Effect, THREE, World, WorldView */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertClose, square, useStage } from './support/suite.js';

/** Draws a square of light in the middle, and 299 more far above it, with their blends apart and then joined. */
async function drawBothWays(stage, particles, { text, setting }) {
  particles.removeFromParent();
  const target = setting === 'linear target' ? new THREE.WebGLRenderTarget(64, 64) : null;
  if (setting === 'tone mapping') stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
  if (setting === 'fog') stage.scene.fog = new THREE.Fog('#2040ff', 10, 60);
  stage.addWall(-1);
  const view = new WorldView();
  stage.scene.add(view);
  const effect = await Effect.compile(text);
  return [true, false].map((separateBlends) => {
    view.world = new World({ separateBlends });
    for (let i = 0; i < 300; i++) view.world.play(effect, { position: i ? [0, 400, -500 - i] : [0, 0, 0] });
    const pixels = stage.render(target).read([-5, 0], [5, 0]);
    return { pixels, calls: stage.renderer.info.render.calls };
  });
}

describe('a crowd that adds light and blends by alpha', () => {
  const { play } = useStage();
  const light = JSON.parse(square({ blend: 'add' }, { color: '#c08040', opacity: 0.5 }));
  const smoke = JSON.parse(square({ texture: 'builtin:smoke' }, { position: [0, -22, 0] }, { name: 'b' }));
  const text = JSON.stringify({ ...light, emitters: [...light.emitters, ...smoke.emitters] });

  for (const setting of ['plain', 'tone mapping', 'linear target', 'fog']) {
    test(`takes one draw call, and looks the same over the scene and over the page: ${setting}`, async () => {
      const [apart, joined] = await play(text, drawBothWays, { options: { alpha: true }, extra: { text, setting } });
      assert.equal(apart.calls - joined.calls, 599);
      assertClose(joined.pixels, apart.pixels);
      const [red, , , alpha] = joined.pixels[1];
      assert.ok(red > 40);
      assert.equal(alpha, setting === 'linear target' ? 0 : red);
    });
  }
});
