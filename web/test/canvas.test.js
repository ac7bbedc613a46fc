// Particles on a transparent canvas, over a page.

/* global THREE */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { decodeImage } from './support/effects.js';
import { assertClose, square, useStage, WHITE } from './support/suite.js';

const pixelOf = ({ data }, x, y) => [...data.subarray(4 * (64 * y + x)).subarray(0, 4)];
const half = (draw, color = '#ff0000') => square(draw, { color, opacity: 0.5 });
const options = { alpha: true };

describe('a transparent canvas', () => {
  const { play, screenshot } = useStage();

  for (const [name, text, stored, overWhite] of [
    ['alpha', half({ blend: 'alpha' }), [128, 0, 0, 128], [255, 127, 127]],
    ['add', half({ blend: 'add' }), [128, 0, 0, 128], [255, 127, 127]],
    ['screen', half({ blend: 'screen' }), [128, 0, 0, 128], [255, 127, 127]],
    ['multiply', half({ blend: 'multiply' }, '#808080'), [0, 0, 0, 64], [191, 191, 191]],
    ['alpha that is brighter than it covers', half({ intensity: 1.5 }), [191, 0, 0, 191], [255, 64, 64]],
  ]) {
    test(`holds valid colour, shows it over a white page, and saves it: ${name}`, async () => {
      const look = (stage) => {
        stage.renderer.domElement.style.background = 'white';
        return [stage.render().read([0, 0], [20, 0]), stage.renderer.domElement.toDataURL()];
      };
      const [pixels, url] = await play(text, look, { options });
      assertClose(pixels, [stored, [0, 0, 0, 0]]);
      const page = decodeImage(await screenshot());
      assertClose([pixelOf(page, 32, 32), pixelOf(page, 2, 2)], [[...overWhite, 255], WHITE]);
      const saved = pixelOf(decodeImage(Buffer.from(url.split(',')[1], 'base64')), 32, 32);
      assertClose(saved, [stored[0] && 255, 0, 0, stored[3]]);
    });
  }

  for (const setting of ['plain', 'antialias', 'reversedDepthBuffer', 'unsorted', 'ordered', 'viewport']) {
    test(`raises alpha no more than all the light together needs: ${setting}`, async () => {
      const look = async (stage, particles, { setting, others }) => {
        for (const text of others) {
          const other = await stage.add(text);
          if (setting === 'ordered') stage.scene.add(Object.assign(new THREE.Group().add(other), { renderOrder: 9 }));
        }
        stage.renderer.sortObjects = setting !== 'unsorted';
        if (setting === 'viewport') stage.renderer.setViewport(24, 16, 24, 40);

        return stage.render().read([4, 4]);
      };
      const others = [half({ blend: 'add' }, '#00ff00'), half({ blend: 'add' }, '#008000')];
      const pixels = await play(half({ blend: 'add' }), look, {
        options: { ...options, [setting]: true },
        extra: { setting, others },
      });
      assertClose(pixels, [[128, 192, 0, 192]]);
    });
  }

  test("leaves the scene's smoothed edges as they were", async () => {
    const look = (stage, particles) => {
      stage.addWall(0).position.x += 20.5;
      return [false, true].map((visible) => ((particles.visible = visible), stage.render().read([20, 0])[0]));
    };
    const [without, beside] = await play(half({ blend: 'add' }), look, { options: { ...options, antialias: true } });
    assertClose(without, [0, 0, 128, 128]);
    assert.deepEqual(beside, without);
  });

  for (const [blend, expected] of [
    ['add', [128, 0, 0, 0]],
    ['multiply', [0, 0, 0, 0]],
  ]) {
    test(`leaves a render target's alpha alone: ${blend}`, async () => {
      const look = (stage) => stage.render().render(new THREE.WebGLRenderTarget(64, 64)).read([0, 0]);
      assertClose(await play(half({ blend }), look, { options }), [expected]);
    });
  }

  test('costs one draw however many objects there are, and none if the canvas is opaque', async () => {
    const look = (stage, particles) => {
      stage.scene.add(particles.clone(), particles.clone());
      const calls = () => stage.render().renderer.info.render.calls;
      const clear = calls();
      stage.renderer.setClearAlpha(1);
      return [clear, calls()];
    };
    assert.deepEqual(await play(half({ blend: 'add' }), look, { options }), [4, 3]);
  });
});
