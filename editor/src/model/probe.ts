/** Has the engine work out a formula where it stands, among the particles, variables and parents that it may read. */
import { type Effect, type Instance, MoteError, World } from 'mote-particles';
import { parseColor } from './color';
import { emitterNames, linksOf } from './family';
import { at, isObject, type Json, type JsonObject, type Path, sameWord, spell, textAt } from './json';
import type { Sample } from './summarize';
import { rateLinkAt } from './uses';
import { modulePaths } from './visibility';

export type Compiler = (text: string) => Promise<Effect>;

const budget = 20_000;
const stepSeconds = 1 / 30;
const steps = 180;
/** In particle steps. A crowded effect is not played to the end. */
const mostWork = 500_000;
const samplesPerStep = 500;

/** The formula's result is left in this attribute, which has no limits and which little else reads. */
const carrier = 'tumble';

/** The emitter and the list in which a formula at `path` can read all that it reads there. */
function siteOf(effect: Json, path: Path): { emitter: number; list: string; index: number } {
  const rateLink = rateLinkAt(linksOf(effect), path);
  if (rateLink) return { emitter: rateLink.parent, list: 'update', index: Infinity };
  const [, emitter, section, index] = path;
  const list = sameWord(section, 'update') || sameWord(section, 'draw') ? 'update' : 'init';
  return { emitter: Number(emitter), list, index: sameWord(section, list) && typeof index === 'number' ? index : 0 };
}

/** In a field of the hsl model, the name of a colour gives its hue, saturation and lightness. */
function inHsl(parameters: Json | undefined): JsonObject {
  return Object.fromEntries(
    Object.entries(isObject(parameters) ? parameters : {}).map(([name, parameter]) => {
      const text = textAt(parameter, 'default') ?? textAt(parameter);
      return [name, text?.startsWith('#') ? parseColor(text, true) : parameter];
    }),
  );
}

/** The effect with nothing drawn, with `code` run at `path`, and without the emitters that have no bearing on it. */
function probeText(effect: Json, path: Path, code: string, hsl: boolean): string {
  const site = siteOf(effect, path);
  const links = linksOf(effect);
  const needed = new Set([site.emitter]);
  for (const one of needed) for (const { parent, child } of links) if (child === one) needed.add(parent);
  const emitters = [...needed].map((index) => {
    const part = (key: string) => at(effect, 'emitters', index, key) ?? {};
    const modules = (list: string) => {
      const own = modulePaths(effect, ['emitters', index, list]).map((module) => at(effect, ...module) ?? {});
      if (index === site.emitter && list === site.list) own.splice(site.index, 0, { type: 'formula', code });
      return own.filter((module) => !sameWord(textAt(module, 'type'), carrier));
    };
    const name = emitterNames(effect)[index] ?? '';
    const draw = { type: 'none' };
    return {
      name,
      variables: part('variables'),
      emit: part('emit'),
      init: modules('init'),
      update: modules('update'),
      draw,
    };
  });
  const parameters = at(effect, 'parameters') ?? {};
  return spell({ mote: 1, parameters: hsl ? inHsl(parameters) : parameters, emitters });
}

/**
 * A value that is set at birth is read from the newborn alone, or the long-lived would count for more. `turn` picks
 * which particles are read, so that it is not always the same few.
 */
function readSamples(instance: Instance, emitter: string, atBirth: boolean, turn: number): Sample[] {
  const [values, ages, lives] = ([carrier, 'age', 'life'] as const).map((name) => instance.read(emitter, name));
  const readable = Array.from(ages?.keys() ?? []).filter(
    (index) => !atBirth || (ages?.[index] ?? 0) < 1.01 * stepSeconds,
  );
  const stride = Math.ceil(readable.length / samplesPerStep);
  return readable
    .filter((_, place) => (place + turn) % stride === 0)
    .map((index) => ({
      progress: (ages?.[index] ?? 0) / (lives?.[index] || Infinity),
      value: Array.from(values?.subarray(3 * index, 3 * index + 3) ?? []),
    }));
}

function play(probe: Effect, atBirth: boolean): Sample[] {
  const [emitter = ''] = probe.emitters;
  const world = new World({ budget });
  try {
    const instance = world.play(probe, { seed: 0, persistent: true });
    const samples: Sample[] = [];
    for (let step = 0, work = 0; step < steps && work < mostWork; step++) {
      world.step(stepSeconds);
      samples.push(...readSamples(instance, emitter, atBirth, step));
      work += world.stats().particles;
    }
    if (samples.length > 0) return samples;
    // It waits for a host, for a collision, or for longer than this.
    instance.emit(emitter, samplesPerStep);
    world.step(stepSeconds);
    return readSamples(instance, emitter, atBirth, 0);
  } finally {
    world.dispose();
    probe.dispose();
  }
}

/** A size may be written "[width, height]", but a statement takes no such pair. Its depth is its width. */
function withoutPairs(formula: string): string {
  const enclosing: string[][] = [];
  let items = [''];
  const append = (text: string) => items.push(`${items.pop() ?? ''}${text}`);
  for (const letter of formula) {
    if (letter === '[' || letter === '(') {
      enclosing.push(items);
      items = [''];
    } else if (letter === ']' || letter === ')') {
      const inside = (letter === ']' && items.length === 2 ? [...items, items[0]] : items).join();
      items = enclosing.pop() ?? [''];
      append(letter === ']' ? `[${inside}]` : `(${inside})`);
    } else if (letter === ',') items.push('');
    else append(letter);
  }
  return items.join();
}

async function sampleIn(compile: Compiler, effect: Json, path: Path, formula: string, hsl: boolean): Promise<Sample[]> {
  // Only a number can be a component, which tells it from a vector.
  for (const components of [1, 3]) {
    const code = `particle.${carrier} = ${components === 1 ? `[${formula}, 0, 0]` : withoutPairs(formula)};`;
    try {
      const samples = play(await compile(probeText(effect, path, code, hsl)), siteOf(effect, path).list === 'init');
      return samples.map((sample) => ({ ...sample, value: sample.value.slice(0, components) }));
    } catch (error) {
      if (!(error instanceof MoteError)) throw error;
    }
  }
  return [];
}

/** What `formula` comes to in place of the value at `path`. There are no samples if it does not compile. */
export async function probe(compile: Compiler, effect: Json, path: Path, formula: string, hsl = false) {
  const samples = await sampleIn(compile, effect, path, formula, hsl);
  if (samples.length > 0) return samples;
  // The mistake may be elsewhere in its emitter.
  const plainEmitter = { emit: { rate: 100 }, init: { type: 'life', value: 1 } };
  const plain = { parameters: at(effect, 'parameters') ?? {}, emitters: [plainEmitter] };
  return sampleIn(compile, plain, ['emitters', 0, path[2] ?? 'init'], formula, hsl);
}
