/** What a new module, list item or emitter holds at first. It is made from the schema, and compiles as it is. */
import { emitterNames } from './family';
import { at, type Json, type JsonObject, type Path, sameWord, spell, textAt } from './json';
import { type Definition, type Family, type Field, memberOf, type Schema } from './schema';
import { plainValue } from './values';
import { modulePaths } from './visibility';

/** Where the plainest value of a kind would show nothing, as a box with no width would. */
const usualValues: Record<string, Json | undefined> = {
  'vector size': [2, 2, 2],
  'vector start': [-1, 0, 0],
  'vector end': [1, 0, 0],
  'vector position': [0, 2, 10],
  'vector strength': 2,
  'number thickness': 0.25,
};

/** Where the required fields of an object or a shape alone would show nothing, or would not compile. */
const usualObjects: Record<string, Json | undefined> = {
  lights: { sun: { direction: [-1, 1, 0.5], intensity: 2 } },
  heightfield: { image: 'builtin:noise', size: [10, 1, 10], center: [0, -2, 0] },
  fog: { color: '#8090a8', far: 50 },
};

/** An .fga grid of four cells, which turn about y. */
const swirl = '2,1,2, -3,-3,-3, 3,3,3, -3,0,3, -3,0,-3, 3,0,3, 3,0,-3';

export function starterValue(schema: Schema, field: Field): Json {
  const usual =
    field.default ?? usualValues[`${field.kind} ${field.key}`] ?? (field.unit?.startsWith('degrees') ? 45 : undefined);
  if (usual !== undefined) return usual;
  switch (field.kind) {
    case 'number':
    case 'vector':
    case 'size':
    case 'pair':
    case 'color':
      return plainValue(field);
    case 'boolean':
      return false;
    case 'module': {
      const { members } = schema.family(field.target);
      const member = members.find(({ type }) => type === 'plane') ?? members.find(({ type }) => type === 'sphere');
      return starter(schema, member ?? members[0] ?? schema.definition());
    }
    case 'object':
      return starter(schema, schema.definition(field.target), usualObjects[field.target ?? '']);
    case 'points':
      return [0, 1].map((x) => [x, 0, 0]);
    case 'code':
      return 'color = color;';
    case 'grid':
      return `data:text/plain;base64,${btoa(swirl)}`;
    case 'map':
      return 'builtin:noise';
    default:
      return field.choices?.[0] ?? builtinsOf(field)[0] ?? '';
  }
}

export function builtinsOf(field: Field): string[] {
  return (field.builtins ?? []).map((name) => `builtin:${name.replace(/^builtin:/, '')}`);
}

/** An object with its required fields, and whichever of `kept` it also has. */
export function starter(schema: Schema, definition: Definition, kept?: Json): JsonObject {
  const object: JsonObject = definition.type ? { type: definition.type } : {};
  for (const field of definition.fields) {
    const value =
      at(kept, field.key) ??
      at(usualObjects[definition.type], field.key) ??
      (field.required ? starterValue(schema, field) : undefined);
    if (value !== undefined) object[field.key] = value;
  }
  return object;
}

/** The module as another type of its family, with the fields that the two types share. */
export function retyped(schema: Schema, family: Family, module: Json | undefined, type: string): JsonObject {
  const next = memberOf(family, { type }) ?? schema.definition();
  const fields = memberOf(family, module)?.fields ?? [];
  const shared = next.fields.filter(
    ({ key, kind, unit, choices }) =>
      fields.some((field) => field.key === key && field.kind === kind && field.unit === unit) &&
      (kind !== 'choice' || choices?.some((choice) => sameWord(choice, textAt(module, key)))),
  );
  const kept = shared.flatMap(({ key }) =>
    at(module, key) === undefined ? [] : [[key, at(module, key) ?? null] as const],
  );
  return starter(schema, next, Object.fromEntries(kept));
}

/** Modules that change nothing as constants, and that nearly everyone makes a curve. */
const usualCurves: Record<string, [Json, Json]> = {
  scale: [0.2, 1],
  fade: [1, 0],
  tint: ['#ffffff', '#ff7a33'],
  turn: [0, 180],
  animate: [0, 16],
};

/** Shading modules start with values that show what each is for. */
const usualShading: Record<string, Json | undefined> = {
  uv: { offset: ['age * 0.5', 0] },
  warp: { offset: [0, 'age * 0.3'] },
  motion: { map: 'texture' },
  mask: { map: 'builtin:noise' },
  erode: { map: 'builtin:noise', threshold: 'progress', softness: 0.1 },
  ramp: {
    color: {
      keys: [
        [0, '#601000'],
        [0.5, '#ff7a20'],
        [1, '#fff4d0'],
      ],
    },
  },
  formula: { code: 'opacity *= 1 - uv.y;' },
  refract: { map: 'builtin:noise', map_offset: [0, 'age * 0.3'] },
};

/** `list` is the key of the list that it joins. */
export function moduleStarter(schema: Schema, definition: Definition, list: string): JsonObject {
  if (list === 'shade') return starter(schema, definition, usualShading[definition.type]);
  const ends = usualCurves[definition.type];
  return starter(schema, definition, ends && { value: { keys: ends.map((value, time) => [time, value]) } });
}

/** The module of `update` that varies, over a particle's life, what one of `init` sets at its birth. */
export interface Lifelong {
  type: string;
  /** The value at birth that leaves all to it. */
  neutral: Json;
}

const lifelong = new Map<string, Lifelong>([
  ['size', { type: 'scale', neutral: 1 }],
  ['opacity', { type: 'fade', neutral: 1 }],
  ['color', { type: 'tint', neutral: '#ffffff' }],
  ['angle', { type: 'turn', neutral: 0 }],
  ['frame', { type: 'animate', neutral: 0 }],
]);

export function lifelongOf(module: Json | undefined): Lifelong | undefined {
  return lifelong.get(textAt(module, 'type')?.toLowerCase() ?? '');
}

/** What else must be set, for a value at `path` to compile: a burst that repeats needs an interval. */
export function companionsOf(effect: Json, path: Path, value: Json): { path: Path; value: Json }[] {
  const interval = [...path.slice(0, -1), 'interval'];
  const repeats = path.at(-1) === 'repeat' && path.at(-3) === 'bursts' && value !== 0 && value !== 1;
  return repeats && at(effect, ...interval) === undefined ? [{ path: interval, value: 0.25 }] : [];
}

/** An event that does happen: particles that are given no life never die. */
export function eventStarter(effect: Json | undefined, parent: number): JsonObject {
  const modules = modulePaths(effect, ['emitters', parent, 'init']);
  const dies = modules.some((path) => sameWord(textAt(effect, ...path, 'type'), 'life'));
  return { on: dies ? 'death' : 'birth', of: emitterNames(effect)[parent] ?? '' };
}

export function unusedName(stem: string, taken: string[]): string {
  let name = stem;
  for (let count = 2; taken.some((other) => sameWord(other, name)); count++) name = `${stem}${count}`;
  return name;
}

export function emitterText(name: string): string {
  return `{
  name: ${JSON.stringify(name)},
  emit: { rate: 80 },
  init: [
    { type: "life", value: { min: 1, max: 2 } },
    { type: "position", zone: { type: "sphere", radius: 0.3 } },
    { type: "cone_velocity", value: [0, 2, 0], angle: 25 },
    { type: "size", value: 0.25 },
  ],
  update: [
    { type: "tint", value: { keys: [[0, "#ffd9a0"], [1, "#ff5a2a"]] } },
    { type: "fade", value: { keys: [[0, 0], [0.15, 1], [1, 0]] } },
  ],
  draw: { type: "sprite", blend: "add" },
}`;
}

/** Its particles are half as large as their parents, whose size of 1 is `units` wide. */
export function subEmitterText(name: string, effect: Json, parent: number, units: number): string {
  return `{
  name: ${JSON.stringify(name)},
  emit: { events: [${spell({ ...eventStarter(effect, parent), count: 6 })}] },
  init: [
    { type: "life", value: { min: 0.3, max: 0.6 } },
    { type: "radial_velocity", speed: "parent.size.x * ${4 * units}" },
    { type: "size", value: "parent.size * ${units / 2}" },
    { type: "color", value: "parent.color" },
  ],
  update: [{ type: "fade", value: { keys: [[0, 1], [1, 0]] } }],
  draw: { type: "sprite", blend: "add" },
}`;
}

export const blankEffect = `{
  mote: 1,
  name: "untitled",
  emitters: [${emitterText('motes').replaceAll('\n', '\n  ')}],
  preview: { camera: { position: [2.5, 3, 6], target: [0, 1.5, 0] }, background: ["#171b29", "#08090d"] },
}
`;
