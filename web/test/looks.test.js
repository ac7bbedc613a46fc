// Each renderer against the CPU renderer of `mote render`, on the cases of tests/shader/looks.txt.

/* global Effect, THREE, World */

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { RENDERERS, useStage } from './support/suite.js';

const MOTE = process.env.MOTE ?? fileURLToPath(new URL('../../build/mote', import.meta.url));
const read = (name) => readFileSync(new URL(`../../tests/shader/${name}`, import.meta.url), 'utf8');
const lines = read('looks.txt').match(/^[^#\n].*/gm);
const kinds = lines.filter((line) => line.startsWith('type'));
const looks = lines.filter((line) => !line.startsWith('type'));
const SIDE = 96;
/** A pixel that is off by more is on the other side of an edge, a threshold or a change of mipmap. */
const CLOSE = 12;

/** The fallback has WebGLRenderer's text and WebGPU's nodes, so it tries each look on one kind. */
function listCases(renderer) {
  return kinds.flatMap((kind, row) =>
    looks
      .filter(
        (look, column) =>
          column === 0 || (renderer === 'fallback' ? column % 3 === row : row < 3 || /normal|rim/.test(look)),
      )
      .map((look) => `${kind}, ${look}`),
  );
}

/** Only the CPU renderer smooths a mesh's edges, so there its pixel may be any mix of the browser's pixels round it. */
function isSmoothedEdge(expected, actual, at) {
  return [0, 1, 2].every((part) => {
    const around = [-SIDE, 0, SIDE].flatMap((row) =>
      [-1, 0, 1].map((column) => actual[at + 4 * (row + column) + part]),
    );
    return expected[at + part] >= Math.min(...around) - CLOSE && expected[at + part] <= Math.max(...around) + CLOSE;
  });
}

/** Runs in the page. It plays the effect as the command does, and gives the picture. */
async function photograph({ text, side }) {
  const { Player } = await import('mote-particles');
  const stage = window.Stage.current;
  const effect = await Effect.compile(text);
  const { camera, time, background } = effect.preview(1);
  const view = new window.WorldView(new World());
  const player = new Player(view.world, effect);
  player.setCamera({ ...camera, aspect: 1 });
  player.seek(time);
  stage.renderer.setSize(side, side);
  stage.scene = new THREE.Scene().add(view);
  stage.scene.background = new THREE.Color().setRGB(...background.top, THREE.SRGBColorSpace);
  stage.camera = new THREE.PerspectiveCamera(camera.fov, 1, 0.1, 1000);
  stage.camera.position.fromArray(camera.position);
  stage.camera.lookAt(...camera.target);
  const picture = btoa(String.fromCharCode(...stage.render().picture()));
  for (const each of [player, view, view.world, effect]) each.dispose();
  return picture;
}

describe('as the CPU renderer draws it', () => {
  const stage = useStage({ webgpu: true, tools: true });
  const folder = mkdtempSync(join(tmpdir(), 'mote-looks-'));
  const references = new Map();
  after(() => rmSync(folder, { recursive: true }));

  function reference(text) {
    if (!references.has(text)) {
      const [effect, picture] = ['case.mote.json', 'case.png'].map((name) => join(folder, name));
      writeFileSync(effect, text);
      execFileSync(MOTE, ['render', effect, '--size', `${SIDE}x${SIDE}`, '-o', picture], { stdio: 'pipe' });
      references.set(text, PNG.sync.read(readFileSync(picture)).data);
    }
    return references.get(text);
  }

  for (const renderer of RENDERERS) {
    // WebGPURenderer always blends in linear light.
    const scene = read('shaded.mote.json').replace('preview: {', `$& linear: ${renderer !== 'webgl'},`);
    for (const keys of listCases(renderer)) {
      test(`${keys}: ${renderer}`, async () => {
        await stage.keep(renderer);
        const text = scene.replace('/* LOOK */', () => keys);
        const expected = reference(text);
        const actual = Buffer.from(await stage.evaluate(photograph, { text, side: SIDE }), 'base64');
        let [sum, far] = [0, 0];
        for (let at = 0; at < expected.length; at += 4) {
          const difference = Math.max(...[0, 1, 2].map((part) => Math.abs(actual[at + part] - expected[at + part])));
          if (difference <= CLOSE) sum += difference;
          else if (!(keys.includes('mesh') && isSmoothedEdge(expected, actual, at))) far++;
        }
        const [mean, share] = [sum / SIDE ** 2, far / SIDE ** 2];
        assert.ok(mean < 1 && share < 0.01, `${far} pixels are far off, and the others by ${mean} on average`);
      });
    }
  }
});
