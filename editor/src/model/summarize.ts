/** Turns what a formula came to, for many particles, into a value with no formula in it. */
import { type Color, spellColor } from './color';
import type { Json } from './json';
import { mix, snap, stepFor, tidy } from './numbers';
import { componentsOf, fitted, type Quantity, type Shape } from './values';

export interface Sample {
  /** How far through its life the particle was. */
  progress: number;
  /** One number, or three. */
  value: number[];
}

const stretches = 10;

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

/** One component of the samples. */
class Series {
  readonly low: number;
  readonly high: number;

  constructor(readonly points: { x: number; y: number }[]) {
    this.low = points.reduce((least, { y }) => Math.min(least, y), Infinity);
    this.high = points.reduce((most, { y }) => Math.max(most, y), -Infinity);
  }

  /** To as few digits as show the differences between the samples. */
  round(value: number): number {
    const size = Math.max(this.high - this.low, Math.abs(value) / 100);
    return this.high > this.low ? snap(value, stepFor(3 * size)) : tidy(value, 6);
  }

  get mean(): number {
    return sum(this.points.map(({ y }) => y)) / this.points.length;
  }

  /** The ends of an even draw with the same mean, so that a few strays do not count for half. */
  get ends(): number[] {
    const { low, high, mean } = this;
    const reach = Math.min(mean - low, high - mean);
    return reach > 0.4 * (high - low) ? [low, high] : [mean - reach, mean + reach];
  }

  /** The height at `time` of the straight line that best fits the samples near it. */
  at(time: number): number | undefined {
    const near = this.points.filter(({ x }) => Math.abs(x - time) <= 0.5 / stretches);
    if (near.length === 0) return undefined;
    const middle = { x: sum(near.map(({ x }) => x)) / near.length, y: sum(near.map(({ y }) => y)) / near.length };
    const variance = sum(near.map(({ x }) => (x - middle.x) ** 2));
    const slope = variance > 1e-9 ? sum(near.map(({ x, y }) => (x - middle.x) * (y - middle.y))) / variance : 0;
    return middle.y + slope * (time - middle.x);
  }
}

/** The keys of a curve through the samples, without those that lie on the line between their neighbours. */
function keysThrough(series: Series[]): [number, number[]][] {
  const keys = Array.from({ length: stretches + 1 }, (_, index) => index / stretches).flatMap(
    (time): [number, number[]][] => {
      const heights = series.map((one) => one.at(time));
      return heights.every((height) => height !== undefined) ? [[time, heights]] : [];
    },
  );
  return keys.filter(([, heights], index) => {
    const [before, after] = [keys[index - 1]?.[1], keys[index + 1]?.[1]];
    const bends = ({ low, high }: Series, axis: number) =>
      Math.abs(mix(before?.[axis] ?? 0, after?.[axis] ?? 0, 0.5) - (heights[axis] ?? 0)) > (high - low) / 500 + 1e-6;
    return !before || !after || series.some(bends);
  });
}

/** Something that `reshape` can make `shape` of. A curve is drawn through the samples only if it runs over a life. */
export function summarize(samples: Sample[], shape: Shape, quantity: Quantity, overLife: boolean): Json {
  const count = Math.min(samples[0]?.value.length ?? 1, quantity.kind === 'pair' ? componentsOf(quantity) : 3);
  const series = Array.from(
    { length: count },
    (_, axis) => new Series(samples.map(({ progress, value }) => ({ x: progress, y: value[axis] ?? 0 }))),
  );
  const constant = (numbers: number[]): Json => {
    const rounded = series.map((one, axis) => one.round(numbers[axis] ?? 0));
    const value = quantity.kind === 'color' && count === 3 ? spellColor(rounded as Color, quantity.hsl) : rounded;
    return fitted(count === 1 ? (rounded[0] ?? 0) : value, quantity);
  };
  if (shape === 'constant' || series.every(({ low, high }) => low === high))
    return constant(series.map(({ mean }) => mean));
  const keys = shape === 'curve' && overLife ? keysThrough(series) : [];
  if (keys.length > 1) return { keys: keys.map(([time, heights]) => [time, constant(heights)]) };
  const end = (which: number) => constant(series.map(({ ends }) => ends[which] ?? 0));
  return { min: end(0), max: end(1) };
}
