/** Reads a number as people type one: "10,000", "0,5", "2*40" or "45°". */
import { type Limits, tidy } from './numbers';

export interface NumberRules extends Limits {
  whole?: boolean;
  /** It may be typed after the number. */
  unit?: string;
}

class Refusal extends Error {}

const notANumber = () => new Refusal('Type a number, or a sum such as 2 * 40.');

function readDigits(digits: string, locale: string | undefined): number {
  const isGrouped = /^[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/.test(digits);
  const plain = isGrouped ? digits.replace(/[, ]/g, '') : digits.replace(',', '.');
  const commaMayBePoint = (0.5).toLocaleString(locale).includes(',') && /^\d+,\d+$/.test(digits);
  if (isGrouped && commaMayBePoint) throw new Refusal(`Type ${plain} or ${digits.replace(',', '.')}.`);
  return Number(plain);
}

/** The four operations and brackets, by recursive descent. */
function calculate(text: string, locale: string | undefined): number {
  const tokens: string[] = text.match(/[\d.,]+( \d[\d.,]*)*(e[-+]?\d+)?|\S/gi) ?? [];
  const take = (...symbols: string[]) => (symbols.includes(tokens[0] ?? '') ? tokens.shift() : undefined);
  const factor = (): number => {
    const sign = take('-', '+');
    if (sign) return sign === '-' ? -factor() : factor();
    if (!take('(')) return readDigits(tokens.shift() ?? 'nothing', locale);
    const inside = sum();
    return take(')') ? inside : NaN;
  };
  const product = () => {
    let value = factor();
    for (let sign; (sign = take('*', '/'));) value = sign === '*' ? value * factor() : value / factor();
    return value;
  };
  const sum = () => {
    let value = product();
    for (let sign; (sign = take('+', '-'));) value = sign === '+' ? value + product() : value - product();
    return value;
  };
  const value = sum();
  if (tokens.length > 0 || !Number.isFinite(value)) throw notANumber();
  return tidy(value, 15);
}

const longestSum = 200;
/** The engine computes in floats. */
const largest = 3.4e38;

/** The number that was meant, or else the reason why there is none. `locale` is the browser's by default. */
export function readNumber(typed: string, rules: NumberRules, locale?: string): number | string {
  const { min = -largest, max = largest, whole, unit } = rules;
  const text = typed.replaceAll('−', '-').replace(/\s+/g, ' ').trim();
  try {
    if (text.length > longestSum) throw notANumber();
    const value = calculate(unit && text.endsWith(unit) ? text.slice(0, -unit.length) : text, locale);
    if (value < min) return `The least is ${min}.`;
    if (value > max) return `The most is ${max}.`;
    return whole && !Number.isInteger(value) ? 'Type a whole number.' : value;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
