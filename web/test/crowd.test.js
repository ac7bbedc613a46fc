// In a batch that blends by alpha, a quad adds light if it has a weight and no alpha. See mote_quad in mote/frame.h.

/* global THREE */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertClose, square, useStage } from './support/suite.js';

/** Draws a quad that adds light, and then the same quad as such a batch would hold it. */
function drawBothWays(stage, { world }, setting) {
  const target = setting === 'linear target' ? new THREE.WebGLRenderTarget(64, 64) : null;
  if (setting === 'tone mapping') stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
  if (setting === 'fog') stage.scene.fog = new THREE.Fog('#2040ff', 10, 60);
  stage.addWall(-1);
  const added = stage.render(target).read([-5, 0], [5, 0]);

  const draw = world.draw.bind(world);
  world.draw = (camera) => {
    const [batch] = draw(camera).batches;
    const { buffer, byteOffset } = batch.viewWords(1);
    const alphaAndWeight = new Uint16Array(buffer, byteOffset + 42, 2);
    alphaAndWeight.set([0, alphaAndWeight[0]]);
    return { batches: [{ ...batch, material: { ...batch.material, blend: 'alpha' } }] };
  };
  return [added, stage.render(target).read([-5, 0], [5, 0])];
}

describe('light in a batch that blends by alpha', () => {
  const { play } = useStage();
  const text = square({ blend: 'add', facing: 'free' }, { color: '#c08040', opacity: 0.5 });

  for (const setting of ['plain', 'tone mapping', 'linear target', 'fog']) {
    test(`looks as added light does, over the scene and over the page: ${setting}`, async () => {
      const [added, weighted] = await play(text, drawBothWays, { options: { alpha: true }, extra: setting });
      assertClose(weighted, added);
      const [red, , , alpha] = weighted[1];
      assert.ok(red > 40);
      assert.equal(alpha, setting === 'linear target' ? 0 : red);
    });
  }
});
