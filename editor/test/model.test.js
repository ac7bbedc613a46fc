/** The editor's reasoning about values and names, with the real engine and no browser. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Effect, init, schema as engineSchema, World } from 'mote-particles';
import { createServer } from 'vite';

const vite = await createServer({
  root: fileURLToPath(new URL('../src/model', import.meta.url)),
  configFile: false,
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
  ssr: { external: ['mote-particles'] },
});
const files = 'changeForm colorModel curves document follow json renaming schema typedNumber values visibility'.split(
  ' ',
);
const model = Object.assign({}, ...(await Promise.all(files.map((name) => vite.ssrLoadModule(`/${name}.ts`)))));
await vite.close();
await init(new URL('../../web/dist/mote-tools.wasm', import.meta.url));

const { at, parse, spell } = model;
const schema = new model.Schema(engineSchema());
const compile = (text) => Effect.compile(text);

test('a typed number is the one that was meant, or is refused', () => {
  const meant = {
    '10,000': 10000,
    '1,234,567.5': 1234567.5,
    '10 000': 10000,
    '0,25': 0.25,
    '0,125': 0.125,
    '1,5': 1.5,
    '2*40': 80,
    ' (1 + 2) / -4 ': -0.75,
    '0.1+0.2': 0.3,
    '−9.8': -9.8,
    '.5': 0.5,
    '1e-3': 0.001,
    '2 s': 2,
  };
  for (const [text, number] of Object.entries(meant)) assert.equal(model.readNumber(text, { unit: 's' }, 'en'), number);
  for (const text of ['', '-', '2*', '1,2,3', '1.2.3', '1 2', '0x10', '2 px', '50%', '1/0', '(1', '1e99', 'Infinity'])
    assert.equal(typeof model.readNumber(text, { unit: 's' }, 'en'), 'string', text);
  assert.equal(model.readNumber('1,500', {}, 'de'), 'Type 1500 or 1.500.');
  assert.equal(model.readNumber('1,5', {}, 'de'), 1.5);
  assert.equal(model.readNumber('7', { max: 5 }), 'The most is 5.');
  assert.equal(model.readNumber('2.5', { whole: true }), 'Type a whole number.');
});

test('an item is followed through an edit, even beside its copy', () => {
  const follow = (before, after, index) => model.follow([...before], [...after], [index])?.[0];
  assert.deepEqual([follow('aa', 'ba', 0), follow('aa', 'ba', 1), follow('aa', 'ab', 1)], [0, 1, 1]);
  assert.deepEqual([follow('ba', 'aa', 0), follow('ba', 'aa', 1), follow('axa', 'bxa', 0)], [0, 1, 0]);
  assert.deepEqual([follow('abc', 'bca', 0), follow('abc', 'ac', 1), follow('abc', 'ac', 2)], [2, undefined, 1]);
});

const family = `{
  mote: 1,
  parameters: { 'wind': 2 /* m/s */, x: 1, e3: 1, min: 0 },
  emitters: [
    { name: "a", variables: { gust: "wind", wind: "Wind * 2" }, emit: { rate: "x" },
      update: [{ type: "formula", code: 'position.x += wind\\n  + particle.size.x * x + 1e3; wind = min(e3, min);' }] },
    { variables: { gust: 1 }, emit: { rate: 1 } },
    { name: "c", variables: { gust: 3 }, init: [{ type: "size", value: "parent.gust * gust * \\u0077ind" }],
      emit: { events: [{ on: "alive", of: "A", rate: "gust" }, { on: "death", of: "emitter2" }] } },
  ],
}`;

test('a name is changed wherever it is meant, and nowhere else', async () => {
  const renamings = [
    [
      ['parameters', 'wind'],
      ["'wind'", '"wind"', '"Wind', '\\u0077ind'],
      ["'new'", '"new"', '"new', 'new'],
    ],
    [
      ['parameters', 'x'],
      [' x: 1', 'rate: "x"', '* x'],
      [' new: 1', 'rate: "new"', '* new'],
    ],
    [
      ['parameters', 'e3'],
      ['e3:', '(e3'],
      ['new:', '(new'],
    ],
    [
      ['parameters', 'min'],
      ['min:', 'min);'],
      ['new:', 'new);'],
    ],
    [
      ['emitters', 0, 'variables', 'wind'],
      [' wind:', '+= wind', '; wind'],
      [' new:', '+= new', '; new'],
    ],
    [
      ['emitters', 2, 'variables', 'gust'],
      ['gust: 3', '* gust'],
      ['new: 3', '* new'],
    ],
    [
      ['emitters', 1, 'variables', 'gust'],
      ['gust: "', 'gust: 1', 'parent.gust', 'rate: "gust"'],
      ['new: "', 'new: 1', 'parent.new', 'rate: "new"'],
    ],
  ];
  for (const [path, before, after] of renamings) {
    const { text } = model.renameDeclared(schema, parse(family), path, 'new');
    assert.equal(
      text,
      before.reduce((all, old, index) => all.replace(old, after[index]), family),
    );
    await compile(text);
  }
  const { text } = model.renameEmitter(parse(family), 0, 'z');
  assert.equal(text, family.replace('"a"', '"z"').replace('"A"', '"z"'));
  await compile(model.renameEmitter(parse(family), 1, 'b').text);
});

test('a name that would change what some formula means is refused', () => {
  const refusal = (path, name) => model.renameDeclared(schema, parse(family), path, name).refusal;
  assert.equal(refusal(['parameters', 'x'], 'WIND'), 'WIND is taken.');
  assert.match(refusal(['parameters', 'x'], '2x'), /starts with a letter/);
  assert.equal(refusal(['parameters', 'e3'], 'position'), 'position means something else in a › Update › Formula.');
  assert.equal(refusal(['parameters', 'wind'], 'gust'), 'gust means something else in a › Variables › wind.');
  assert.match(refusal(['emitters', 2, 'variables', 'gust'], 'wind'), /in c › Init › Size/);
  assert.equal(model.renameEmitter(parse(family), 0, 'Emitter2').refusal, 'Another emitter is named Emitter2.');
});

/** Each numeric field that an effect sets, with the quantity that the forms would give it. */
function* numericFields(effect, path, definition) {
  for (const field of definition?.fields ?? []) {
    const place = [...path, field.key];
    if (at(effect, ...place) === undefined) continue;
    if (field.forms) yield { path: place, quantity: model.quantityOf(field, at(effect, ...path)) };
    for (const inner of field.target && !field.forms ? model.modulePaths(effect, place) : []) {
      const isModule = field.kind.startsWith('module');
      const member = isModule
        ? model.memberOf(schema.family(field.target), at(effect, ...inner))
        : schema.definition(field.target);
      yield* numericFields(effect, inner, member);
    }
  }
}

async function withForm(text, path, shape) {
  const { value: effect } = parse(text);
  const { quantity } = [...numericFields(effect, [], schema.root)].find((field) => model.samePath(field.path, path));
  const value = await model.changeForm(compile, effect, path, shape, quantity);
  return { value, text: model.edited(text, (document) => model.write(document, path, value)) };
}

test('each kind of value in the bundled effects compiles in every form that it is offered', async () => {
  const folder = new URL('../../effects/', import.meta.url);
  const seen = new Set();
  for (const name of readdirSync(folder).filter((name) => name.endsWith('.mote.json'))) {
    const text = readFileSync(new URL(name, folder), 'utf8');
    const { value: effect } = parse(text);
    for (const { path, quantity } of numericFields(effect, [], schema.root)) {
      const current = model.shapeOf(at(effect, ...path));
      const kind = spell([path[2] ?? '', current, quantity.kind, quantity.forms, !quantity.whole, !quantity.hsl]);
      if (seen.has(kind)) continue;
      seen.add(kind);
      for (const shape of model.shapesFor(quantity).filter((other) => other !== current)) {
        const changed = await withForm(text, path, shape);
        const what = `${name} ${path.join('.')} as ${spell(changed.value)}`;
        assert.equal(model.shapeOf(changed.value), shape, what);
        (await compile(changed.text).catch(({ message }) => assert.fail(`${what}: ${message}`))).dispose();
      }
    }
  }
  assert.ok(seen.size > 40);
});

const emitterWith = (parts) =>
  `{ mote: 1, parameters: { wind: [1, 2, 3], k: 3, sky: "#1e90ff" }, emitters: [{ name: "e", variables: { v: "k * 2" },
    emit: { bursts: [{ count: 2000 }] }, ${parts} }] }`;

async function read(text, attribute) {
  const world = new World();
  const values = world.play(await compile(text), { seed: 0 }).read('e', attribute);
  world.dispose();
  return Array.from(values);
}

test('a formula gives its own value to the next form', async () => {
  const cases = [
    ['init', 'type: "mass", value: "v + k"', 'constant', 9],
    ['init', 'type: "mass", value: "1 + random(0)"', 'range', { min: 1, max: 2 }],
    ['init', 'type: "mass", value: ""', 'constant', 1],
    ['init', 'type: "mass", value: "k" }, { type: "mistake"', 'constant', 3],
    ['init', 'type: "size", value: "[k, 1]"', 'constant', [3, 1, 3]],
    ['init', 'type: "velocity", value: ["-k", "wind.y", 0]', 'constant', [-3, 2, 0]],
    ['init', 'type: "velocity", value: "wind"', 'components', ['wind.x', 'wind.y', 'wind.z']],
    ['init', 'type: "color", value: "sky"', 'constant', '#1e90ff'],
    ['init', 'type: "color", model: "hsl", value: "sky"', 'constant', [0.5822, 1, 0.5588]],
    ['update', 'type: "fade", value: "1 - progress"', 'curve', parse('{ keys: [[0, 1], [1, 0]] }').value],
  ];
  for (const [list, module, shape, expected] of cases) {
    const life = list === 'update' ? 'init: [{ type: "life", value: 2 }],' : '';
    const text = emitterWith(`${life} ${list}: [{ ${module} }]`);
    const { value } = await withForm(text, ['emitters', 0, list, 0, 'value'], shape);
    assert.deepEqual(value, expected);
  }
});

/** The values at nine even steps through each component's sorted values. */
function deciles(values, components = 3) {
  return Array.from({ length: components }, (_, axis) => {
    const sorted = values.filter((_, index) => index % components === axis).sort((a, b) => a - b);
    return Array.from({ length: 9 }, (_, step) => sorted[Math.floor(((step + 1) * sorted.length) / 10)]);
  }).flat();
}

function assertAlike(a, b, tolerance, what) {
  assert.ok(
    a.every((x, index) => Math.abs(x - b[index]) <= tolerance),
    `${what}\n${a}\n${b}`,
  );
}

test('any form becomes a formula that gives the same values', async () => {
  const values = [
    '{ min: [1, 2, 3], max: [2, 4, 3] }',
    '{ base: "k", spread: 2, distribution: "peaked" }',
    '{ between: [[0, 1, 0], "wind"] }',
    '{ choose: [1, [2, 3, 4], 5] }',
    '["k", { min: 0, max: 1 }, 2]',
    '{ keys: [[0.2, 0], [0.5, 2], [0.5, 1], [0.9, [3, 2, 1]]], over: "index / count" }',
    '{ keys: [[0, 0], [0.75, 2]], over: "index / count", ease: "smooth" }',
    '{ keys: [[0, 0], [0.25, 2], [0.75, 1]], over: "index / count", ease: "step" }',
    '{ keys: [[0, 0], [0.25, 2], [0.5, 2.5], [1, 1]], over: "index / count", ease: "cubic" }',
    '{ keys: [[0, 1, 0, -4], [0.5, 1, [1, 2, 3], 8], [0.5, 0], [1, [3, 2, 1]]], over: "index / count", ease: "cubic" }',
  ];
  for (const value of values) {
    const text = emitterWith(`init: [{ type: "velocity", value: ${value} }]`);
    const changed = await withForm(text, ['emitters', 0, 'init', 0, 'value'], 'formula');
    const [before, after] = await Promise.all([text, changed.text].map((one) => read(one, 'velocity')));
    assertAlike(
      deciles(before),
      deciles(after),
      value.includes('cubic') ? 1e-3 : value.includes('keys') ? 1e-4 : 0.15,
      changed.value,
    );
  }
});

test('a colour of any form looks the same in the other model', async () => {
  const colors = [
    [true, '[0.58, 1, 0.56]'],
    [true, '"#1e90ff"'],
    [true, '{ choose: [[1.1, 1, 0.5], "#f80"] }'],
    [true, '{ between: [[0, 1, 0.5], [1, 1, 0.5]] }'],
    [true, '{ base: [0.1, 0.8, 0.5], spread: [0.1, 0.2, 0.3] }'],
    [true, '{ keys: [[0, [0, 1, 0.5]], [1, [0.7, 1, 0.5]]], over: "index / count" }'],
    [false, '"#1e90ff"'],
    [false, '{ min: 0.2, max: 0.8 }'],
    [false, '{ keys: [[0, "#fff"], [0.5, "#ff7a33"], [1, "#0033ff"]], over: "index / count" }'],
  ];
  const draw = (hsl, color) =>
    read(emitterWith(`init: [{ type: "color", model: "${hsl ? 'hsl' : 'rgb'}", value: ${color} }]`), 'color');
  for (const [hsl, color] of colors) {
    const converted = spell(model.inOtherModel(parse(color).value, !hsl));
    const [before, after] = [await draw(hsl, color), await draw(!hsl, converted)];
    if (/between|base/.test(color)) assertAlike(deciles(before), deciles(after), 0.25, converted);
    else assertAlike(before, after, color.includes('keys') ? 0.04 : 0.004, converted);
  }
});

test('a key that is added to a cubic with slopes leaves it as it was', async () => {
  const keys = parse('[[0, 0, 0, 6], [1, 1, -2, 0]]').value;
  const added = [keys[0], model.keyAt(keys, 1, 0.25, 'cubic', { kind: 'number' }), keys[1]];
  const follow = (keys) =>
    read(
      emitterWith(`init: [{ type: "angle", value: ${spell({ keys, over: 'index / count', ease: 'cubic' })} }]`),
      'angle',
    );
  assertAlike(await follow(keys), await follow(added), 1e-3, spell(added));
});

test("a colour's alpha survives a new form and a new model", async () => {
  const text = emitterWith('init: [{ type: "color", value: { between: ["#ff000040", "#f008"] } }]');
  const path = ['emitters', 0, 'init', 0, 'value'];
  assert.equal((await withForm(text, path, 'constant')).value, '#ff000064');
  assert.deepEqual((await withForm(text, path, 'choose')).value, { choose: ['#ff000040', '#f008'] });
  assert.equal(model.inOtherModel('#ff000040', true), '#ff000040');
});

test('a map is renamed where it is read, and apart from a parameter and a local of its name', async () => {
  const shaded = (map, parameter) => `{ mote: 1, parameters: { ${parameter}: 1 }, emitters: [{ draw: {
    maps: { ${map}: "builtin:noise" }, shade: [{ type: "erode", map: "${map}", threshold: "${parameter}" },
      { type: "formula", code: "color *= sample( ${map}, uv) * ${parameter}; let grain = ${parameter}; opacity *= grain;" }] } }] }`;
  const rename = (path, name) => model.renameDeclared(schema, parse(shaded('grain', 'grain')), path, name);
  const map = ['emitters', 0, 'draw', 'maps', 'grain'];
  assert.equal(rename(map, 'fine').text, shaded('fine', 'grain'));
  assert.equal(rename(['parameters', 'grain'], 'fine').text, shaded('grain', 'fine'));
  assert.match(rename(map, 'texture').refusal, /taken/);
  (await compile(shaded('fine', 'amount'))).dispose();
});
