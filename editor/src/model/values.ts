/** The forms that a numeric field takes, and how a value keeps its character when it changes form. */
import { asList, at, isNumberList, isObject, type Json, spell } from './json';
import { clamp, mix, tidy } from './numbers';
import { type Color, parseColor, spellColor } from './color';
import type { Field, Form } from './schema';

export type Shape = 'constant' | 'range' | 'spread' | 'between' | 'choose' | 'curve' | 'formula' | 'components';

/** A numeric field. A colour's numbers are hue, saturation and lightness when `hsl` is set. */
export interface Quantity extends Pick<Field, 'kind' | 'unit' | 'min' | 'max' | 'whole' | 'forms' | 'default'> {
  hsl?: boolean;
}

export type Key = [time: number, value: Json];

const formOfShape: Record<Shape, Form> = {
  constant: 'constant',
  range: 'random',
  spread: 'random',
  between: 'random',
  choose: 'random',
  curve: 'curve',
  formula: 'formula',
  components: 'constant',
};

export function shapeOf(value: Json | undefined): Shape {
  if (typeof value === 'string') return value.startsWith('#') ? 'constant' : 'formula';
  if (Array.isArray(value)) return isNumberList(value) ? 'constant' : 'components';
  if (!isObject(value)) return 'constant';
  if (at(value, 'keys') !== undefined) return 'curve';
  if (at(value, 'choose') !== undefined) return 'choose';
  if (at(value, 'between') !== undefined) return 'between';
  return at(value, 'base') === undefined ? 'range' : 'spread';
}

export function shapesFor({ kind, forms = ['constant'] }: Quantity): Shape[] {
  const hasComponents = kind !== 'number' && kind !== 'color' && forms.length > 1;
  return (Object.keys(formOfShape) as Shape[]).filter(
    (shape) => forms.includes(formOfShape[shape]) && (shape !== 'components' || hasComponents),
  );
}

export function componentsOf({ kind }: Quantity): number {
  return kind === 'number' ? 1 : kind === 'pair' ? 2 : 3;
}

/** A constant's components. One number stands for all, and a size's depth is its width. */
export function spread(value: Json | undefined, count: number): number[] {
  const numbers = isNumberList(value) ? value : [typeof value === 'number' ? value : 0];
  return Array.from({ length: count }, (_, index) => numbers[index] ?? numbers[0] ?? 0);
}

export function keysOf(curve: Json | undefined): Key[] {
  return asList(at(curve, 'keys')).map((key) => {
    const [time, value = 0] = asList(key);
    return [typeof time === 'number' ? time : 0, value];
  });
}

export function plainValue(quantity: Quantity): Json {
  if (quantity.default !== undefined && shapeOf(quantity.default) === 'constant') return quantity.default;
  if (quantity.kind === 'color') return quantity.hsl ? [0.08, 1, 0.6] : '#ffffff';
  if (quantity.kind === 'vector') return [0, 1, 0];
  return quantity.kind === 'pair' ? [1, 1] : clamp(1, quantity);
}

function combine(a: Json, b: Json, quantity: Quantity, operation: (a: number, b: number) => number): Json {
  const one = (x: number, y: number) => tidy(operation(x, y), 4);
  if (typeof a === 'number' && typeof b === 'number') return one(a, b);
  if (quantity.kind === 'color') {
    const other = parseColor(b, quantity.hsl);
    const color = parseColor(a, quantity.hsl).map((x, index) => one(x, other[index] ?? 0));
    return spellColor(color as Color, quantity.hsl);
  }
  const count = Math.max(asList(a).length, asList(b).length, 1);
  const other = spread(b, count);
  return spread(a, count).map((x, index) => one(x, other[index] ?? 0));
}

/** A value on the way from `a` to `b`, random if they both are ranges. */
export function blend(a: Json, b: Json, share: number, quantity: Quantity): Json {
  if (shapeOf(a) === 'range' && shapeOf(b) === 'range') {
    const bound = (key: string) => blend(at(a, key) ?? 0, at(b, key) ?? 0, share, quantity);
    return { min: bound('min'), max: bound('max') };
  }
  return combine(typical(a, quantity), typical(b, quantity), quantity, (x, y) => mix(x, y, share));
}

/** A constant that stands for any value. Only the engine can evaluate a formula, so one counts as the default. */
export function typical(value: Json | undefined, quantity: Quantity): Json {
  switch (shapeOf(value)) {
    case 'constant':
      return value ?? plainValue(quantity);
    case 'range':
      return blend(typical(at(value, 'min'), quantity), typical(at(value, 'max'), quantity), 0.5, quantity);
    case 'spread':
      return typical(at(value, 'base'), quantity);
    case 'between':
      return typical(at(value, 'between', 0), quantity);
    case 'choose':
      return typical(at(value, 'choose', 0), quantity);
    case 'curve': {
      const constants = keysOf(value).map(([, key]) => typical(key, quantity));
      const strength = (constant: Json) => Math.hypot(...spread(constant, 3));
      return constants.sort((a, b) => strength(b) - strength(a))[0] ?? plainValue(quantity);
    }
    case 'components':
      return asList(value).map((component) => typical(component, { kind: 'number', default: 0 }));
    case 'formula':
      return plainValue(quantity);
  }
}

function scaled(value: Json, factor: number, quantity: Quantity): Json {
  return combine(value, value, quantity, (x) => x * factor);
}

/** The two ends of a random value, or two on either side of any other. */
function endsOf(value: Json | undefined, quantity: Quantity): [Json, Json] {
  const middle = typical(value, quantity);
  const part = (...path: (string | number)[]) => typical(at(value, ...path), quantity);
  const shape = shapeOf(value);
  if (shape === 'range') return [part('min'), part('max')];
  if (shape === 'between') return [part('between', 0), part('between', 1)];
  const width = shape === 'spread' ? part('spread') : scaled(middle, 0.5, quantity);
  const end = (sign: number) =>
    combine(middle, width, quantity, (x, whole) => clamp(x + (sign * Math.abs(whole)) / 2, quantity));
  return [end(-1), end(1)];
}

export function reshape(value: Json | undefined, shape: Shape, quantity: Quantity): Json {
  const constant = typical(value, quantity);
  const [a, b] = endsOf(value, quantity);
  switch (shape) {
    case 'constant':
      return constant;
    case 'range':
      return { min: combine(a, b, quantity, Math.min), max: combine(a, b, quantity, Math.max) };
    case 'spread':
      return { base: constant, spread: combine(a, b, quantity, (x, y) => Math.abs(y - x)) };
    case 'between':
      return { between: [a, b] };
    case 'choose':
      return { choose: [a, b] };
    case 'curve':
      return { keys: [0, 1].map((time) => [time, constant]) };
    case 'formula':
      return spell(quantity.kind === 'color' ? parseColor(constant, quantity.hsl).map((x) => tidy(x, 3)) : constant);
    case 'components':
      return spread(constant, componentsOf(quantity)).map((x, index) => (index === 0 ? String(x) : x));
  }
}
