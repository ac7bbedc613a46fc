// The same particles from WebGPU's compute shaders as from the CPU.

/* global Effect */

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { burst, dataUri } from './support/effects.js';
import { randomEffect } from './support/random-effect.js';
import { BLACK, RED, useStage } from './support/suite.js';

/** Between them, these link to each operation of the machine that a formula can reach, fused ones included. */
const FORMULAS =
  `a + b; a - b; a * b; a / b; a * b + c; dot([a, b, c], [c, a, 2]); dot([a, b, c], [b, 3, a]) + c; min(a, b);
  max(a, b); clamp(a, -1, c); abs(a); floor(a); fract(a); round(b); a % c; sqrt(c); sin(a * 40); cos(b * 40); tan(a / 4);
  atan2(a, b); asin(a / 4); exp(a); log(c); pow(c, a); noise([a, b, c]); a < b; a <= 0; floor(a) == floor(b); a > 0 ? b : c;
  a > 0 && b > 0 || !(c > 2); random(3); smoothstep(-1, 2, b); (a * 3 + b) * c + 2; (a * c * b + 1) * c + a; (c - a) * b + 1;
  a / c * b + 2; a * 5 + c * 7; b * b * 3; (b - c) * a; c * 9 - a; a * 11 - b * 13; c > 2 ? b / c : 1; length([a, b, c]);
  normalize([a, b, c]).y; cross([a, b, c], [b, 1, a]).z; a / (c - c) > 0; sqrt(a)`.split(/;\s*/);

const EFFECTS = new URL('../../effects/', import.meta.url);
const SEEDS = Number(process.env.MOTE_TEST_SEEDS ?? 6);

describe('WebGPU agrees with the CPU', () => {
  const stage = useStage({ webgpu: true });
  const compare = (source, options) =>
    stage.evaluate(
      async ([source, options]) => {
        const { compare } = await import('/test/support/twins.js');
        await (await import('mote-particles')).init('/dist/mote-gpu.wasm');
        return compare(await Effect.compile(source), options);
      },
      [source, options],
    );

  /** The rare particle on the edge of a contact may go the other way. */
  function assertAgrees({ particles, differing, strays }, share = 0.005) {
    assert.ok(particles > 0);
    assert.deepEqual(differing, []);
    assert.ok(
      strays.length <= 3 * particles * share,
      `${strays.length} stray among ${particles} particles: ${strays.slice(0, 9).join('; ')}`,
    );
  }

  test('on each operation', async () => {
    const variables = {
      a: { min: -4, max: 4 },
      b: { min: -4, max: 4 },
      c: { min: 0.5, max: 4 },
      k: `id % ${FORMULAS.length}`,
    };
    const code = FORMULAS.map((formula, k) => `position.x = k == ${k} ? (${formula}) : position.x;`).join('');
    const keys = [[0, 1], [0.3, 4], [0.6, -2], [1, 3]]; // prettier-ignore
    const update = [
      { type: 'formula', code },
      { type: 'accelerate', value: [0, { keys, over: 'c / 4' }, { keys, over: 'c / 4', ease: 'cubic' }] },
      { type: 'drag', value: 'c' },
    ];
    const init = [{ type: 'color', value: { choose: ['#f00', '#0f0', '#00f'] } }];
    const text = burst(40 * FORMULAS.length, { variables, init, update });
    assertAgrees(await compare(text, { steps: 2, extent: 0.01, attributes: ['position', 'velocity', 'color'] }), 0);
  });

  test("on a height field, a mesh, and a host's bodies, to hit and to be born on", async () => {
    const shapes = [
      { type: 'heightfield', image: dataUri([[BLACK, RED], [RED, BLACK]]), size: [4, 1, 4], center: [-2, -1.5, 0] }, // prettier-ignore
      { type: 'mesh', mesh: 'builtin:sphere', center: [1, -1, 0] },
      { type: 'host' },
    ];
    const init = [
      { type: 'position', zone: { type: 'body', id: 0 } },
      { type: 'velocity', value: { min: [-3, -9, -1], max: [3, -5, 1] } },
    ];
    const update = [...shapes.map((shape) => ({ type: 'collide', shape, bounce: 0.5 })), { type: 'shelter' }];
    const positions = [-2, 0, -1, 2, 0, -1, 0, 0, 2];
    const bodies = [{ positions, isPassable: true }, { positions, position: [1, -2, 0] }]; // prettier-ignore
    assertAgrees(await compare(burst(600, { init, update }), { bodies }));
  });

  // Sorting moves no particle, and an effect that sorts two materials together stays on the CPU.
  for (const file of readdirSync(EFFECTS).filter((name) => name.endsWith('.json'))) {
    const text = readFileSync(new URL(file, EFFECTS), 'utf8').replaceAll(/sort: "depth",?/g, '');
    test(`on ${file}`, async () => assertAgrees(await compare(text, { steps: 10, quality: 0.25 })));
  }

  for (let seed = 1; seed <= SEEDS; seed++) {
    test(`on random effect ${seed}`, async () =>
      assertAgrees(await compare(randomEffect(seed), { waits: seed % 2 === 0 })));
  }
});
