/** Colours as the widgets show them. In the hsl model, a file's three numbers are hue, saturation and lightness. */
import { Color as ThreeColor, NoColorSpace } from 'three';
import { isNumberList, type Json } from './json';
import { clamp, snap } from './numbers';

export type Color = [number, number, number];

// NoColorSpace keeps three from converting to linear light.

/** A hexadecimal colour as "#rrggbbaa", or undefined for anything else. */
function longHex(value: Json | undefined): string | undefined {
  if (typeof value !== 'string' || !/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(value)) return undefined;
  return (value.length < 7 ? value.replace(/\w/g, '$&$&') : value).toLowerCase().padEnd(9, 'f');
}

/** From 0 to 1. Only a hexadecimal colour can have less than 1. */
export function alphaOf(value: Json | undefined): number {
  return parseInt(longHex(value)?.slice(7) ?? 'ff', 16) / 255;
}

/** "#rrggbb" with this alpha, which is left out if it is 1. */
export function withAlpha(hex: string, alpha: number): string {
  const byte = Math.round(255 * clamp(alpha, { min: 0, max: 1 }));
  return byte === 255 ? hex : hex + byte.toString(16).padStart(2, '0');
}

/** A typed colour as "#rrggbb" or "#rrggbbaa". It may lack its "#". */
export function readHex(typed: string): string | undefined {
  return longHex(typed.trim().replace(/^#?/, '#'))?.replace(/ff$/, '');
}

/** A constant's three numbers in its model. */
export function parseColor(value: Json | undefined, hsl = false): Color {
  if (typeof value === 'number') return [value, value, value];
  if (isNumberList(value)) return [value[0] ?? 0, value[1] ?? 0, value[2] ?? 0];
  const color = new ThreeColor().setStyle(longHex(value)?.slice(0, 7) ?? '#fff', NoColorSpace);
  if (!hsl) return [color.r, color.g, color.b];
  const { h, s, l } = color.getHSL({ h: 0, s: 0, l: 0 }, NoColorSpace);
  return [h, s, l];
}

export function toHex([a, b, c]: Color, hsl = false): string {
  const color = hsl ? new ThreeColor().setHSL(a, b, c, NoColorSpace) : new ThreeColor(a, b, c);
  return `#${color.getHexString(NoColorSpace)}`;
}

/** The red, green and blue that a constant shows as. */
export function rgbOf(value: Json, hsl: boolean): Color {
  return parseColor(toHex(parseColor(value, hsl), hsl));
}

/** The colour as a file should hold it: hexadecimal wherever that can say it. */
export function spellColor(color: Color, hsl = false): Json {
  const fits = color.every((channel) => channel === clamp(channel, { min: 0, max: 1 }));
  return hsl || !fits ? color.map((channel) => snap(channel, 0.0001)) : toHex(color);
}
