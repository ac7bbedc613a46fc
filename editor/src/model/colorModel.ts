/** Writes a colour of any form in the other model, so that it looks the same. */
import { alphaOf, type Color, parseColor, rgbOf, spellColor, toHex } from './color';
import { asList, at, isNumberList, isObject, type Json, type JsonObject, textAt } from './json';
import { mix, snap, tidy } from './numbers';
import { endsOf } from './reshape';
import { blend, type Key, keysOf, mapParts, type Quantity, shapeOf, spread } from './values';

/** The most that a channel may stray where a blend in one model stands for a blend in the other. */
const tolerance = 0.02;
const mostHalvings = 5;
const paletteSize = 16;

const model = (hsl: boolean): Quantity => ({ kind: 'color', hsl });

function convert(value: Json, toHsl: boolean): Json {
  // Only hexadecimal can hold an alpha, and it means the same in both models.
  if (alphaOf(value) < 1) return value;
  const hex = toHex(parseColor(value, !toHsl), !toHsl);
  return toHsl ? spellColor(parseColor(hex, true), true) : hex;
}

/** Colours that are blended in turn. A hue goes the short way round, and a grey has the hue of its neighbour. */
function convertInTurn(colors: Json[], toHsl: boolean): Json[] {
  const converted = colors.map((color) => inOtherModel(color, toHsl));
  let last: number[] | undefined;
  return converted.map((color, index) => {
    if (!isNumberList(color)) return color;
    const [hue = 0, saturation = 0, lightness = 0] = color;
    const coloured = converted.slice(index).find((other) => isNumberList(other) && other[1] !== 0);
    const [nearHue = hue, nearSaturation = 0] = last ?? spread(coloured, 3);
    const isBlackOrWhite = lightness === 0 || lightness === 1;
    if (saturation === 0) return (last = [nearHue, isBlackOrWhite ? nearSaturation : 0, lightness]);
    return (last = [snap(hue + Math.round(nearHue - hue), 0.0001), saturation, lightness]);
  });
}

/** Whether the line between two colours passes through the same ones in both models. */
function blendsAlike(a: Json, b: Json, toHsl: boolean): boolean {
  const [from = 0, to = 0] = convertInTurn([a, b], toHsl);
  return [0.25, 0.5, 0.75].every((share) => {
    const before = rgbOf(blend(a, b, share, model(!toHsl)), !toHsl);
    const after = rgbOf(blend(from, to, share, model(toHsl)), toHsl);
    return before.every((channel, index) => Math.abs(channel - (after[index] ?? 0)) <= tolerance);
  });
}

/** The keys that the stretch between two needs besides, to keep its colours. */
function keysBetween(from: Key, to: Key, toHsl: boolean, halvings = 0): Key[] {
  const isPlain = shapeOf(from[1]) === 'constant' && shapeOf(to[1]) === 'constant' && to[0] > from[0];
  if (!isPlain || halvings === mostHalvings || blendsAlike(from[1], to[1], toHsl)) return [];
  const middle: Key = [tidy(mix(from[0], to[0], 0.5), 6), blend(from[1], to[1], 0.5, model(!toHsl))];
  return [...keysBetween(from, middle, toHsl, halvings + 1), middle, ...keysBetween(middle, to, toHsl, halvings + 1)];
}

/** Colours spread evenly along the line from `a` to `b`, or through the box that has those corners. */
function palette(a: Color, b: Color, isLine: boolean): Color[] {
  const strides = isLine ? [1, 1, 1] : [1, 7, 11];
  return Array.from({ length: paletteSize }, (_, index) => {
    const shareOf = (channel: number) => (((index * (strides[channel] ?? 1)) % paletteSize) + 0.5) / paletteSize;
    return a.map((x, channel) => mix(x, b[channel] ?? x, shareOf(channel))) as Color;
  });
}

function convertCurve(curve: JsonObject, toHsl: boolean): Json {
  const isStepped = /^step$/i.test(textAt(curve, 'ease') ?? '');
  const keys = keysOf(curve).flatMap((key, index, all) => {
    const next = all[index + 1];
    return next && !isStepped ? [key, ...keysBetween(key, next, toHsl)] : [key];
  });
  const others = Object.entries(curve).filter(([key]) => !/^keys$/i.test(key));
  const colors = convertInTurn(
    keys.map(([, color]) => color),
    toHsl,
  );
  return { keys: keys.map(([time], index) => [time, colors[index] ?? 0]), ...Object.fromEntries(others) };
}

/**
 * A random colour that the other model cannot draw in the same way becomes a choice among its colours. Formulas are
 * left alone, which is right only for the name of a colour.
 */
export function inOtherModel(value: Json, toHsl: boolean): Json {
  const shape = shapeOf(value);
  if (shape === 'formula') return value;
  if (shape === 'constant') return convert(value, toHsl);
  if (isObject(value) && shape === 'curve') return convertCurve(value, toHsl);
  if (isObject(value) && shape === 'choose') return mapParts(value, (choice) => inOtherModel(choice, toHsl));
  const [a, b] = endsOf(value, model(!toHsl));
  const [from, to] = [parseColor(a, !toHsl), parseColor(b, !toHsl)];
  const isLine =
    asList(at(value, 'between')).length > 0 ||
    (typeof a === 'number' && typeof b === 'number') ||
    from.filter((x, channel) => x !== to[channel]).length <= 1;
  if (isLine && blendsAlike(a, b, toHsl)) return { between: convertInTurn([a, b], toHsl) };
  return { choose: palette(from, to, isLine).map((color) => convert(color, toHsl)) };
}
