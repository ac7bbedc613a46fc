// `mote shaders --language wgsl`: WebGPU makes a pipeline of each material from its shaders and its description alone.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launch, open, serve } from './support/browser.js';

const MOTE = fileURLToPath(new URL('../../build/mote', import.meta.url));
const KINDS = [{}, { type: 'point' }, { facing: 'free' }, { type: 'line' }, { type: 'mesh' }, { type: 'ribbon' }];
const SHADE = [
  { type: 'erode', map: 'builtin:noise', threshold: 'age' },
  {
    type: 'ramp',
    color: {
      keys: [
        [0, '#00f'],
        [1, '#f80'],
      ],
    },
  },
  { type: 'light' },
];

/** Runs in the page. It rejects if WebGPU refuses anything. */
async function makePipeline(name) {
  const read = async (ending) => (await fetch(`${name}.${ending}`)).text();
  const { inputs, stride, uniforms, textures, blend, depth, topology, cull } = JSON.parse(await read('json'));
  const device = (window.device ??= await (await navigator.gpu.requestAdapter()).requestDevice());
  const { VERTEX, FRAGMENT } = GPUShaderStage;

  const entries = [
    { binding: uniforms.binding, visibility: VERTEX | FRAGMENT, buffer: { minBindingSize: uniforms.size } },
  ];
  for (const { name, binding, sampler_binding, type } of textures) {
    const isDepth = name === 'u_scene_depth';
    entries.push(
      {
        binding,
        visibility: FRAGMENT,
        texture: { viewDimension: type, sampleType: isDepth ? 'unfilterable-float' : 'float' },
      },
      { binding: sampler_binding, visibility: FRAGMENT, sampler: { type: isDepth ? 'non-filtering' : 'filtering' } },
    );
  }
  const buffers = [...Map.groupBy(inputs, ({ record }) => record).values()].map((group) => ({
    ...(group[0].from === 'mesh' ? { arrayStride: 32 } : { arrayStride: stride, stepMode: 'instance' }),
    attributes: group.map(({ location, format, offset }) => ({ shaderLocation: location, format, offset })),
  }));
  const factors = ([srcFactor, dstFactor]) => ({ srcFactor, dstFactor });
  await device.createRenderPipelineAsync({
    layout: device.createPipelineLayout({ bindGroupLayouts: [device.createBindGroupLayout({ entries })] }),
    vertex: { module: device.createShaderModule({ code: await read('vert.wgsl') }), buffers },
    fragment: {
      module: device.createShaderModule({ code: await read('frag.wgsl') }),
      targets: [{ format: 'rgba8unorm', blend: { color: factors(blend.color), alpha: factors(blend.alpha) } }],
    },
    primitive: { topology, cullMode: cull },
    depthStencil: {
      format: 'depth32float',
      depthWriteEnabled: depth.write,
      depthCompare: depth.test ? 'less-equal' : 'always',
    },
  });
}

test('WebGPU takes every kind of batch, plain and shaded', async (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'mote-wgsl-'));
  const [browser, server] = await Promise.all([launch({ webgpu: true }), serve(folder)]);
  context.after(() => Promise.all([browser.close(), server.close(), rmSync(folder, { recursive: true })]));

  const looks = [{ blend: 'multiply' }, { blend: 'screen', shade: SHADE }];
  const emitters = looks.map((look) => ({
    emit: { bursts: [{ time: 0, count: 1 }] },
    draw: KINDS.map((kind) => ({ ...kind, ...look })),
  }));
  emitters.push({
    emit: { bursts: [{ time: 0, count: 1 }] },
    draw: { shade: [{ type: 'refract', map: 'builtin:noise' }] },
  });
  writeFileSync(join(folder, 'a.mote.json'), JSON.stringify({ mote: 1, emitters }));
  writeFileSync(join(folder, 'index.html'), '<link rel="icon" href="data:,">');
  const written = execFileSync(MOTE, ['shaders', 'a.mote.json', '--language', 'wgsl', '-o', '.'], {
    cwd: folder,
    encoding: 'utf8',
  });
  const names = written.match(/\d+-\w+(?=\.json)/g);
  assert.equal(names.length, 13);

  const page = await open(browser, server.url);
  for (const name of names) await page.evaluate(makePipeline, name);
  page.assertQuiet();
});
