/** The shape of a curve between its keys, as the engine follows it. */
import { parseColor } from './color';
import { at, type Json, textAt } from './json';
import { mix, tidy } from './numbers';
import { blend, componentsOf, type Key, type Quantity, shapeOf, spread, typical } from './values';

/** In value for each unit of time: on the way into a key, and on the way out. */
export type Slopes = [arriving: number, leaving: number];

/** A key of one line of a curve. */
export interface Knot {
  time: number;
  height: number;
  slopes: Slopes;
}

export function easeOf(curve: Json | undefined): string {
  return textAt(curve, 'ease')?.toLowerCase() ?? 'linear';
}

export const hasSlopes = (key: Key | undefined) => key?.length === 4;

/** The slope that a cubic key gets if it gives none. It never overshoots: see src/language/cubic.c. */
function naturalSlope(points: Omit<Knot, 'slopes'>[], index: number): number {
  const here = points[index] ?? { time: 0, height: 0 };
  const [last, next] = [points[index - 1] ?? here, points[index + 1] ?? here];
  const [before, after] = [here.time - last.time, next.time - here.time];
  const early = before > 0 ? (here.height - last.height) / before : 0;
  const late = after > 0 ? (next.height - here.height) / after : 0;
  if (before <= 0 || after <= 0) return early + late;
  const share = (before + 2 * after) / (3 * (before + after));
  return early * late > 0 ? 1 / (share / early + (1 - share) / late) : 0;
}

/** One line through the keys. `heightOf` picks that line's number out of a key's value, and `axis` out of its slopes. */
export function knotsOf(keys: Key[], heightOf: (value: Json) => number, axis = 0): Knot[] {
  const points = keys.map(([time, value]) => ({ time, height: heightOf(value) }));
  const slopeOf = (slope: Json) => spread(typical(slope, { kind: 'vector', default: 0 }), 3)[axis] ?? 0;
  return points.map((point, index) => {
    const [arriving = naturalSlope(points, index), leaving = arriving] = keys[index]?.slice(2).map(slopeOf) ?? [];
    return { ...point, slopes: [arriving, leaving] };
  });
}

/** A line for each component, or one for all if no key tells them apart. */
export function knotsByAxis(keys: Key[], quantity: Quantity): Knot[][] {
  const isColor = quantity.kind === 'color';
  const isSplit = isColor || keys.flat().some((part) => Array.isArray(typical(part, { ...quantity, default: 0 })));
  return Array.from({ length: isSplit ? componentsOf(quantity) : 1 }, (_, axis) => {
    const numbers = (value: Json) => (isColor ? parseColor(value, quantity.hsl) : spread(value, 3));
    return knotsOf(keys, (value) => numbers(typical(value, quantity))[axis] ?? 0, axis);
  });
}

/** The height a share of the way from a knot to the next. */
export function heightAfter(knots: Knot[], index: number, share: number, ease: string): number {
  const [from, to = from] = [knots[index], knots[index + 1]];
  if (!from || !to) return 0;
  const eased = ease === 'step' ? 0 : ease === 'linear' ? share : share * share * (3 - 2 * share);
  const bend = ease === 'cubic' ? (from.slopes[1] * (1 - share) - to.slopes[0] * share) * share * (1 - share) : 0;
  return mix(from.height, to.height, eased) + bend * (to.time - from.time);
}

/** One number for each axis, as a file holds them. */
export function spellAxes(numbers: number[]): Json {
  const short = numbers.map((number) => tidy(number, 4));
  return new Set(short).size === 1 ? (short[0] ?? 0) : short;
}

/** A key to put at `time`, before the key at `index`, that leaves the curve much as it is. */
export function keyAt(keys: Key[], index: number, time: number, ease: string, quantity: Quantity): Key {
  const [start, first] = keys[index - 1] ?? keys[0] ?? [0, 0];
  const [end, second] = keys[index] ?? [start, first];
  if (end <= start) return [time, first];
  const share = (time - start) / (end - start);
  const isPlain = quantity.kind !== 'color' && [first, second].every((value) => shapeOf(value) === 'constant');
  if (ease !== 'cubic' || !isPlain || quantity.whole) return [time, blend(first, second, share, quantity)];

  const lines = knotsByAxis(keys, quantity);
  const near = (knots: Knot[], offset: number) => heightAfter(knots, index - 1, share + offset, ease);
  const heights = lines.map((knots) => tidy(near(knots, 0), 4));
  const value = at(first, 0) === undefined && at(second, 0) === undefined ? spellAxes(heights) : heights;
  if (!hasSlopes(keys[index - 1]) && !hasSlopes(keys[index])) return [time, value];
  const nudge = 2 ** -12;
  const slope = spellAxes(
    lines.map((knots) => (near(knots, nudge) - near(knots, -nudge)) / (2 * nudge * (end - start))),
  );
  return [time, value, slope, slope];
}
