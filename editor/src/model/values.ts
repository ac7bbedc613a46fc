/** The forms that a numeric field takes, and what a value of any form comes to. */
import { asList, at, isNumberList, isObject, type Json, type JsonObject, sameWord, textAt } from './json';
import { allowed, clamp, mix, tidy } from './numbers';
import { alphaOf, type Color, parseColor, rgbOf, spellColor, toHex, withAlpha } from './color';
import type { Field, Form } from './schema';

export type Shape = 'constant' | 'range' | 'spread' | 'between' | 'choose' | 'curve' | 'formula' | 'components';

/** A numeric field. A colour's numbers are hue, saturation and lightness when `hsl` is set. */
export interface Quantity extends Pick<
  Field,
  'kind' | 'unit' | 'min' | 'max' | 'whole' | 'forms' | 'default' | 'alpha' | 'over'
> {
  hsl?: boolean;
  /** What stands for "none" in a component, where a vector may leave some of its axes open. */
  open?: number;
  /** What leaving it out amounts to, where the schema gives no default. */
  implied?: Json;
}

export function quantityOf(field: Field, owner: Json | undefined): Quantity {
  if (field.key === 'along') return { ...field, implied: { min: 0, max: 1 } };
  const hsl = field.kind === 'color' && sameWord(textAt(owner, 'model'), 'hsl');
  // A hue wraps, so the engine holds these numbers to no range.
  return hsl ? { ...field, hsl, min: undefined, max: undefined } : field;
}

/** A cubic curve's key may have two slopes. */
export type Key = [time: number, value: Json, ...slopes: Json[]];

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
    const [time, value = 0, ...slopes] = asList(key);
    return [typeof time === 'number' ? time : 0, value, ...slopes];
  });
}

/** Whether some colour in a value of any form has an alpha below 1. */
export function hasAlpha(value: Json | undefined): boolean {
  return alphaOf(value) < 1 || (isObject(value) ? Object.values(value) : asList(value)).some(hasAlpha);
}

/** The number of a formula that is nothing more. */
export function numberIn(formula: string): number | undefined {
  return /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(formula) ? Number(formula) : undefined;
}

export function plainValue(quantity: Quantity): Json {
  if (quantity.default !== undefined && shapeOf(quantity.default) === 'constant') return quantity.default;
  if (quantity.kind === 'color') return quantity.hsl ? [0.08, 1, 0.6] : '#ffffff';
  if (quantity.kind === 'vector') return [0, 1, 0];
  return quantity.kind === 'pair' ? [1, 1] : clamp(1, quantity);
}

/** Applies `operation` to each component of two constants. */
export function combine(a: Json, b: Json, quantity: Quantity, operation: (a: number, b: number) => number): Json {
  const one = (x: number, y: number) => {
    const result = operation(x, y);
    return quantity.whole ? Math.round(result) : result === x || result === y ? result : tidy(result, 4);
  };
  if (typeof a === 'number' && typeof b === 'number') return one(a, b);
  if (quantity.kind === 'color') {
    const other = parseColor(b, quantity.hsl);
    const color = parseColor(a, quantity.hsl).map((x, index) => one(x, other[index] ?? 0));
    const alpha = Math.min(alphaOf(a), alphaOf(b)) < 1 ? operation(alphaOf(a), alphaOf(b)) : 1;
    return alpha < 1 ? withAlpha(toHex(color as Color, quantity.hsl), alpha) : spellColor(color as Color, quantity.hsl);
  }
  const count = Math.max(asList(a).length, asList(b).length, 1);
  const other = spread(b, count);
  return spread(a, count).map((x, index) => one(x, other[index] ?? 0));
}

/** The nearest constant that the field takes. */
export function fitted(constant: Json, quantity: Quantity): Json {
  return typeof constant === 'string' ? constant : combine(constant, constant, quantity, (x) => allowed(x, quantity));
}

/** A random value or a curve, with each of the values inside it changed. */
export function mapParts(value: JsonObject, change: (part: Json) => Json): JsonObject {
  const changed = (key: string, member: Json) => {
    if (/^(min|max|base|spread)$/i.test(key)) return change(member);
    if (/^(between|choose)$/i.test(key)) return asList(member).map((part) => change(part));
    if (!sameWord(key, 'keys')) return member;
    return asList(member).map((one) => asList(one).map((part, index) => (index > 0 ? change(part) : part)));
  };
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, changed(key, member)]));
}

/** A value on the way from `a` to `b`, random if they both are ranges. */
export function blend(a: Json, b: Json, share: number, quantity: Quantity): Json {
  if (shapeOf(a) === 'range' && shapeOf(b) === 'range') {
    const bound = (key: string) => blend(at(a, key) ?? 0, at(b, key) ?? 0, share, quantity);
    return { min: bound('min'), max: bound('max') };
  }
  return combine(typical(a, quantity), typical(b, quantity), quantity, (x, y) => mix(x, y, share));
}

/** A constant that stands for any value. A formula that is more than a number counts as the default. */
export function typical(value: Json | undefined, quantity: Quantity): Json {
  switch (shapeOf(value)) {
    case 'constant':
      return value ?? plainValue(quantity);
    case 'range':
      return blend(typical(at(value, 'min'), quantity), typical(at(value, 'max'), quantity), 0.5, quantity);
    case 'spread':
      return typical(at(value, 'base'), quantity);
    case 'between':
      return blend(
        typical(at(value, 'between', 0), quantity),
        typical(at(value, 'between', 1), quantity),
        0.5,
        quantity,
      );
    case 'choose':
      return typical(at(value, 'choose', 0), quantity);
    case 'curve': {
      const constants = keysOf(value).map(([, key]) => typical(key, quantity));
      const strength = (constant: Json) =>
        Math.hypot(...(quantity.kind === 'color' ? rgbOf(constant, quantity.hsl ?? false) : spread(constant, 3)));
      return constants.sort((a, b) => strength(b) - strength(a))[0] ?? plainValue(quantity);
    }
    case 'components':
      return asList(value).map((component) => typical(component, { kind: 'number', default: 0 }));
    case 'formula':
      return numberIn(textAt(value) ?? '') ?? plainValue(quantity);
  }
}
