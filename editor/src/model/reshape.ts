/** Changes the form of a value so that it looks as it did, as far as the new form allows. */
import { parseColor } from './color';
import { easeOf, knotsByAxis, spellAxes } from './curves';
import { asList, at, isObject, type Json, spell, textAt } from './json';
import { clamp, tidy } from './numbers';
import {
  combine,
  componentsOf,
  fitted,
  keysOf,
  mapParts,
  type Quantity,
  type Shape,
  shapeOf,
  spread,
  typical,
} from './values';

/** The two ends of all that a value comes to. They are equal for a constant. */
export function endsOf(value: Json | undefined, quantity: Quantity): [Json, Json] {
  const part = (...path: (string | number)[]) => typical(at(value, ...path), quantity);
  const enclose = (parts: Json[]): [Json, Json] => {
    const ends = parts.flatMap((one) => endsOf(one, quantity));
    const extreme = (pick: typeof Math.min) => ends.reduce((a, b) => combine(a, b, quantity, pick), ends[0] ?? 0);
    const isLine = new Set(ends.map(spell)).size === 2;
    // Two colours are better joined by the line between them than by the box around them.
    if (isLine) return [ends[0] ?? 0, ends.find((end) => spell(end) !== spell(ends[0] ?? 0)) ?? 0];
    return [extreme(Math.min), extreme(Math.max)];
  };
  switch (shapeOf(value)) {
    case 'range':
      return [part('min'), part('max')];
    case 'between':
      return [part('between', 0), part('between', 1)];
    case 'spread':
      return around(part('base'), part('spread'), quantity);
    case 'choose':
      return enclose(asList(at(value, 'choose')));
    case 'curve':
      return enclose(keysOf(value).map(([, key]) => key));
    case 'components': {
      const ends = asList(value).map((component) => endsOf(component, { kind: 'number', default: 0 }));
      return [ends.map(([low]) => low), ends.map(([, high]) => high)];
    }
    default:
      return [part(), part()];
  }
}

function around(middle: Json, width: Json, quantity: Quantity): [Json, Json] {
  const end = (sign: number) => combine(middle, width, quantity, (x, whole) => x + (sign * Math.abs(whole)) / 2);
  return [end(-1), end(1)];
}

/** A constant gets ends on either side of it, so that its new form shows. */
function distinctEndsOf(value: Json | undefined, quantity: Quantity): [Json, Json] {
  const [a, b] = endsOf(value, quantity);
  const half = () => combine(a, a, { ...quantity, whole: false }, (x) => x / 2);
  const ends = spell(a) === spell(b) ? around(a, half(), quantity) : [a, b];
  return ends.map((end) => fitted(end, quantity)) as [Json, Json];
}

/** What a formula needs to know of where it stands. */
export interface Setting {
  /** What a curve there runs over, unless it says. */
  over: string;
  /** Gives a number that no other `random(k)` nearby has. */
  nextDraw: () => number;
}

export const bracketed = (formula: string) => (/^([\w.]+|\[[^[\]]*\])$/.test(formula) ? formula : `(${formula})`);

/** Each stretch between two keys is mixed into all that comes before it. */
function curveFormula(curve: Json | undefined, quantity: Quantity, setting: Setting) {
  const formulaOf = (part: Json | undefined) => toFormula(part, quantity, setting);
  const over = bracketed(textAt(curve, 'over') ?? setting.over);
  const ease = easeOf(curve);
  const keys = keysOf(curve);
  const lines = knotsByAxis(keys, quantity);
  return keys.slice(1).reduce((formula, [end, value], index) => {
    const [start, last] = keys[index] ?? [0, 0];
    const rise = (key: number, side: 0 | 1) =>
      spell(spellAxes(lines.map((knots) => (knots[key]?.slopes[side] ?? 0) * (end - start))));
    const [leaving, arriving] = ease === 'cubic' ? [rise(index, 1), rise(index + 1, 0)] : ['0', '0'];
    const bends = leaving !== '0' || arriving !== '0';
    if (spell(value) === spell(last) && !bends) return formula;
    if (ease === 'step' || end === start) return `mix(${formula}, ${formulaOf(value)}, ${over} >= ${end})`;
    const elapsed = start === 0 ? over : `(${over} - ${start})`;
    const share = `clamp(${end - start === 1 ? elapsed : `${elapsed} / ${tidy(end - start)}`}, 0, 1)`;
    const eased = ease === 'linear' ? share : `smoothstep(${start}, ${end}, ${over})`;
    const bend = bends ? ` + mix(${leaving}, -(${arriving}), ${share}) * ${share} * (1 - ${share})` : '';
    return `mix(${formula}, ${formulaOf(value)}, ${eased})${bend}`;
  }, formulaOf(keys[0]?.[1]));
}

/** A formula that gives the same values, though its random draws fall to other particles. */
export function toFormula(value: Json | undefined, quantity: Quantity, setting: Setting): string {
  const formulaOf = (part: Json | undefined) => toFormula(part, quantity, setting);
  const part = (...path: (string | number)[]) => formulaOf(at(value, ...path));
  const random = () => `random(${setting.nextDraw()})`;
  const share = () =>
    /^peaked$/i.test(textAt(value, 'distribution') ?? '')
      ? `mix(${random()}, 1 + ${random()}, ${random()}) / 2`
      : random();
  // Each component of a vector is drawn by itself, and elsewhere each that the ends spell out.
  const shares = (...ends: string[]) => {
    const counts = ends
      .map((end) => typical(at(value, end), quantity))
      .map((end) => (typeof end === 'string' ? 3 : asList(end).length));
    const count = quantity.kind === 'vector' ? 3 : Math.max(...counts);
    return count > 1 ? `[${Array.from({ length: count }, share).join(', ')}]` : share();
  };
  switch (shapeOf(value)) {
    case 'formula':
      return textAt(value) ?? '';
    case 'constant':
      return spell(
        typeof value === 'string' ? parseColor(value, quantity.hsl).map((x) => tidy(x, 4)) : typical(value, quantity),
      );
    case 'components':
      return `[${asList(value)
        .map((component) => toFormula(component, { kind: 'number' }, setting))
        .join(', ')}]`;
    case 'range':
      return `mix(${part('min')}, ${part('max')}, ${shares('min', 'max')})`;
    case 'spread':
      return `${bracketed(part('base'))} + ${bracketed(part('spread'))} * (${shares('base', 'spread')} - 0.5)`;
    case 'between':
      return `mix(${part('between', 0)}, ${part('between', 1)}, ${random()})`;
    case 'choose': {
      const choices = asList(at(value, 'choose')).map((choice) => bracketed(formulaOf(choice)));
      const draw = random();
      const tests = choices
        .slice(0, -1)
        .map((choice, index) => `${draw} < ${index + 1} / ${choices.length} ? ${choice}`);
      return [...tests, choices.at(-1) ?? '0'].join(' : ');
    }
    case 'curve':
      return curveFormula(value, quantity, setting);
  }
}

function componentOf(value: Json, axis: number, quantity: Quantity): Json {
  if (shapeOf(value) === 'components') return at(value, axis) ?? at(value, 0) ?? 0;
  if (isObject(value)) return mapParts(value, (part) => componentOf(part, axis, quantity));
  return spread(typical(value, quantity), 3)[axis] ?? 0;
}

/** A curve stays level, and keeps any randomness in its keys. */
function toCurve(value: Json, quantity: Quantity): Json {
  if (shapeOf(value) === 'curve') return value;
  const isRandom = isObject(value) && quantity.forms?.includes('random');
  return { keys: [0, 1].map((time) => [time, isRandom ? value : fitted(typical(value, quantity), quantity)]) };
}

/** The value must hold no formula, unless it is to become one: only the engine knows what a formula comes to. */
export function reshape(value: Json, shape: Shape, quantity: Quantity, setting: Setting): Json {
  const [a, b] = distinctEndsOf(value, quantity);
  switch (shape) {
    case 'constant':
      return fitted(typical(value, quantity), quantity);
    case 'range':
      return { min: combine(a, b, quantity, Math.min), max: combine(a, b, quantity, Math.max) };
    case 'spread':
      return {
        base: combine(a, b, { ...quantity, whole: false }, (x, y) => clamp((x + y) / 2, quantity)),
        spread: combine(a, b, quantity, (x, y) => Math.abs(y - x)),
      };
    case 'between':
      return { between: [a, b] };
    case 'choose':
      return { choose: [a, b] };
    case 'curve':
      return toCurve(value, quantity);
    case 'formula':
      return toFormula(value, quantity, setting);
    case 'components': {
      const components = Array.from({ length: componentsOf(quantity) }, (_, axis) =>
        componentOf(value, axis, quantity),
      );
      // A list of numbers alone would be a constant again.
      return shapeOf(components) === 'constant' ? components.with(0, spell(components[0] ?? 0)) : components;
    }
  }
}
