// Rewrites the README's table of the bundled effects, from dist/. With --check it only tells whether that is out of date.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { format, resolveConfig } from 'prettier';
import { Effect, init, World } from '../dist/index.js';

const folder = new URL('../dist/effects/', import.meta.url);
const readme = new URL('../README.md', import.meta.url);
const TABLE = /^\| effect +\|.*?\n\n/ms;

const rounded = (value, digits = 3) => Number(value.toPrecision(digits));

/** The most room that it takes in the time that its preview shows. */
function measure(effect) {
  const { time, camera } = effect.preview();
  const world = new World({ collide() {} });
  world.setCamera(camera);
  const instance = world.play(effect, { seed: 0 });
  const size = [0, 0, 0];
  for (let step = 0; step < 10; step++) {
    instance.seek(((step + 1) / 10) * time);
    const box = instance.bounds();
    for (const axis of box ? [0, 1, 2] : []) size[axis] = Math.max(size[axis], box.max[axis] - box.min[axis]);
  }
  world.dispose();
  return size.map((side) => rounded(side, side < 1 ? 1 : 2)).join(' x ');
}

function describeParameter({ name, type, default: value }) {
  const hex = (part) =>
    Math.round(Math.min(part, 1) * 255)
      .toString(16)
      .padStart(2, '0');
  const shown = {
    number: rounded(value[0]),
    vector: `[${value.map((part) => rounded(part)).join(', ')}]`,
    color: `#${value.map(hex).join('')}`,
  };
  return `\`${name}\` ${shown[type]}`;
}

await init(new URL('../dist/mote-tools.wasm', import.meta.url));
let table = '| effect | size | file | parameters, with their defaults |\n|-|-|-|-|\n';
for (const file of readdirSync(folder).sort()) {
  const url = new URL(file, folder);
  const effect = await Effect.load(url, { decodeImage: (bytes) => PNG.sync.read(Buffer.from(bytes)) });
  const kilobytes = Math.ceil(readFileSync(url).length / 1000);
  table += `| \`${file.replace('.mote.json', '')}\` | ${measure(effect)} | ${kilobytes} KB | ${effect.parameters.map(describeParameter).join(', ')} |\n`;
}

const text = readFileSync(readme, 'utf8');
const wanted = await format(
  text.replace(TABLE, () => `${table}\n`),
  { ...(await resolveConfig(readme)), parser: 'markdown' },
);
if (!process.argv.includes('--check')) {
  writeFileSync(readme, wanted);
} else if (wanted !== text) {
  console.error("The README's table of effects is out of date. In web/, run: npm run build && npm run list-effects");
  process.exitCode = 1;
}
