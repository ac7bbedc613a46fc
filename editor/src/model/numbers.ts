/** Arithmetic for widgets, which must leave short numbers in the file. */

export interface Limits {
  min?: number;
  max?: number;
}

export function clamp(value: number, { min = -Infinity, max = Infinity }: Limits): number {
  return Math.min(Math.max(value, min), max);
}

/** The nearest number that a field takes. */
export function allowed(value: number, rules: Limits & { whole?: boolean }): number {
  return clamp(rules.whole ? Math.round(value) : value, rules);
}

/** Drops the noise that binary fractions leave, as in 0.1 + 0.2. */
export function tidy(value: number, digits = 10): number {
  return Number(value.toPrecision(digits));
}

export function snap(value: number, step: number): number {
  return tidy(Math.round(value / step) * step);
}

/** The power of ten that cuts `span` into between 100 and 1,000 steps. */
export function stepFor(span: number): number {
  return tidy(10 ** (Math.floor(Math.log10(Math.abs(span) || 1)) - 2));
}

/** The least of 1, 2, 5, 10, 20 and so on that is at least `value`, which is above 0. */
export function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return tidy(power * ([1, 2, 5].find((factor) => factor * power >= value) ?? 10));
}

export function mix(a: number, b: number, share: number): number {
  return a + (b - a) * share;
}
