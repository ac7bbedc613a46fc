/** Plain values read from a document, the paths that name them, and their spelling as JSON5. */

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}
export type Path = readonly (string | number)[];

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isNumberList(value: Json | undefined): value is number[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'number');
}

export function asList(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

/** Keys and keywords in a file may be in any letter case. */
export function sameWord(a: string | number | undefined, b: string | number | undefined): boolean {
  return String(a).toLowerCase() === String(b).toLowerCase();
}

export function at(value: Json | undefined, ...path: Path): Json | undefined {
  return path.reduce<Json | undefined>((parent, step) => {
    if (typeof step === 'number') return asList(parent)[step];
    return isObject(parent) ? Object.entries(parent).find(([key]) => sameWord(key, step))?.[1] : undefined;
  }, value);
}

export function textAt(value: Json | undefined, ...path: Path): string | undefined {
  const found = at(value, ...path);
  return typeof found === 'string' ? found : undefined;
}

export function numberAt(value: Json | undefined, ...path: Path): number | undefined {
  const found = at(value, ...path);
  return typeof found === 'number' ? found : undefined;
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, index) => sameWord(step, path[index]));
}

export function samePath(a: Path, b: Path): boolean {
  return a.length === b.length && startsWith(a, b);
}

/** The path as the engine's document takes it. */
export function pathText(path: Path): string {
  return path.map((step) => String(step).replace(/[.\\]/g, '\\$&')).join('.');
}

export function isName(text: string): boolean {
  return /^[\p{L}_][\p{L}\d_]*$/u.test(text);
}

/** One line of JSON5, in the manner of the bundled effects. */
export function spell(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(spell).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(
    ([key, member]) => `${isName(key) ? key : JSON.stringify(key)}: ${spell(member)}`,
  );
  return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
}

/** "cone_velocity" as "Cone velocity". */
export function title(word: string): string {
  if (word === 'rgb' || word === 'hsl') return word.toUpperCase();
  return word.charAt(0).toUpperCase() + word.slice(1).replaceAll('_', ' ');
}
