/* global EffectLoader, THREE */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { dataUri } from './support/effects.js';
import { BLUE, GREEN, RED, square, useStage, WHITE } from './support/suite.js';

const QUARTERS = [[-6, 6], [6, 6], [-6, -6], [6, -6]]; // prettier-ignore
const image = dataUri([[RED, GREEN], [BLUE, WHITE]]); // prettier-ignore
const white = { color: '#ffffff' };

describe('EffectLoader', () => {
  const { play } = useStage();

  test('asks its manager for the effect and its files, and finishes once', async () => {
    const look = async (stage, particles, { text, image }) => {
      const [asked, heard] = [[], []];
      const manager = new THREE.LoadingManager(() => heard.push('all'));
      manager.setURLModifier(
        (url) => (asked.push(url), url.includes('.json') ? `data:,${encodeURIComponent(text)}` : image),
      );
      const loader = new EffectLoader(manager).setPath('fx/');
      await new Promise((resolve) => {
        loader.load(
          'sub/a.mote.json?v=2',
          (effect) => (heard.push('effect'), particles.play(effect), setTimeout(resolve)),
        );
      });
      await loader.setResourcePath('art/').loadAsync('b.mote.json');
      return [asked, heard.slice(0, 2), stage.render().read([-6, 6])];
    };
    const text = square({ texture: 'my checks.png', filter: 'nearest' }, white);
    assert.deepEqual(await play(square(), look, { extra: { text, image } }), [
      ['fx/sub/a.mote.json?v=2', 'fx/sub/my%20checks.png', 'fx/b.mote.json', 'art/my%20checks.png'],
      ['effect', 'all'],
      [RED],
    ]);
  });

  test('tells its callback and its manager of a failure, and keeps files under the root', async () => {
    const look = async (_, __, { text, image }) => {
      const failed = [];
      const manager = new THREE.LoadingManager(undefined, undefined, (url) => failed.push(url));
      manager.setURLModifier((url) => (url.endsWith('.json') ? `data:,${encodeURIComponent(text)}` : image));
      const loader = new EffectLoader(manager);
      const message = await loader.loadAsync('fx/a.mote.json').catch((error) => error.message);
      return [message, failed, (await loader.setAssetRoot('..').loadAsync('fx/a.mote.json')).emitters];
    };
    const [message, ...rest] = await play(square(), look, { extra: { text: square({ texture: '../a.png' }), image } });
    assert.match(message, /^a\.mote\.json:1:\d+: error: .*root/);
    assert.deepEqual(rest, [['fx/a.mote.json'], ['a']]);
  });

  test('takes textures and geometries, which look as they do in three.js', async () => {
    const look = async (stage, particles, { text, image, places }) => {
      const loaded = await new THREE.TextureLoader().loadAsync(image);
      const bytes = Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255);
      const textures = [
        loaded,
        Object.assign(loaded.clone(), { flipY: false }),
        new THREE.Texture(await createImageBitmap(loaded.image)),
        new THREE.DataTexture(bytes, 2, 2),
      ];
      const shape = new THREE.PlaneGeometry(1, 1.5).rotateZ(Math.PI / 2);
      const seen = [];
      for (const map of textures) {
        Object.assign(map, { magFilter: THREE.NearestFilter, needsUpdate: true });
        particles.play(await new EffectLoader().setAssets({ map, shape }).parseAsync(text));
        const theirs = new THREE.Mesh(shape, new THREE.MeshBasicMaterial({ map }));
        theirs.scale.setScalar(20);
        const show = (object) => (stage.scene.clear().add(object), [stage.render().extent(), stage.read(...places)]);
        seen.push([show(particles), show(theirs)]);
      }
      const unloaded = new EffectLoader().setAssets({ map: new THREE.Texture(), shape });
      return [seen, await unloaded.parseAsync(text).catch((error) => error.message)];
    };
    const text = square({ type: 'mesh', mesh: 'shape', texture: 'map', filter: 'nearest' }, white);
    const [seen, message] = await play(square(), look, { extra: { text, image, places: QUARTERS } });
    for (const [ours, theirs] of seen) assert.deepEqual(ours, theirs);
    assert.match(message, /"map": it has not loaded yet/);
  });
});
