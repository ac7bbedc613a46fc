// Particles among the things that only WebGPURenderer has.

/* global Effect, THREE */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertClose, BLACK, GREEN, RED, square, useStage } from './support/suite.js';

describe('WebGPURenderer', () => {
  const stage = useStage({ webgpu: true });
  const play = (text, action, rest) => stage.play(text, action, { ...rest, renderer: 'webgpu' });

  test('cuts particles by a ClippingGroup, and hides them by a fog node', async () => {
    const look = async (stage, particles) => {
      const { ClippingGroup, TSL } = await import('three/webgpu');
      const group = new ClippingGroup().add(particles.translateY(5));
      group.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0), 4)];
      stage.scene.add(group).fogNode = TSL.fog(TSL.color('#00ff00'), TSL.positionWorld.y.step(8));
      return [stage.render().extent(), stage.read([0, 6], [0, 10])];
    };
    assert.deepEqual(await play(square(), look, { options: { alpha: true } }), [[-4, -5, 10, 15], [RED, GREEN]]); // prettier-ignore
  });

  test('shows added light through a pipeline whose pass has several targets', async () => {
    const look = async (stage) => {
      const { RenderPipeline, TSL } = await import('three/webgpu');
      const pass = TSL.pass(stage.scene, stage.camera).setMRT(
        TSL.mrt({ output: TSL.output, normal: TSL.normalView, velocity: TSL.velocity }),
      );
      for (const name of ['normal', 'velocity']) pass.getTextureNode(name);
      new RenderPipeline(stage.renderer, pass.getTextureNode('output')).render();
      return stage.read([0, 0]);
    };
    assertClose(await play(square({ blend: 'add' }), look, { options: { alpha: true } }), [RED]);
  });

  test('compiles nothing in a frame after prepare, and frees what it took', async () => {
    const look = async (stage, particles, text) => {
      const counts = () =>
        ['programs', 'geometries', 'attributes', 'storageAttributes', 'textures'].map(
          (name) => stage.renderer.info.memory[name],
        );
      stage.scene.background = new THREE.Color('black');
      particles.visible = false;
      const before = (stage.render(), counts());
      const effect = await Effect.compile(text);
      await particles.prepare(effect, stage.renderer, stage.scene, stage.camera);
      const [prepared] = counts();
      particles.visible = true;
      particles.play(effect);
      for (let i = 0; i < 4; i++) {
        particles.step(0.2);
        stage.render();
      }
      const during = counts();
      particles.dispose();
      return { before, prepared, during, after: counts(), pixels: stage.render().read([0, 0]) };
    };
    const draw = [{}, { type: 'mesh', mesh: 'builtin:cube', shade: [{ type: 'light' }] }, { type: 'trail' }];
    const extra = square({}, { velocity: [1, 0, 0] }, { emit: { rate: 300 }, draw });
    const { before, prepared, during, after, pixels } = await play(square(), look, { extra });
    assert.ok(
      during.every((count, index) => count > before[index]),
      `${before} became ${during}`,
    );
    assert.deepEqual([during[0], after, pixels], [prepared, before, [BLACK]]);
  });
});
