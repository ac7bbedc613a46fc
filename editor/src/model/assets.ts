/** The textures and meshes that an effect names, and the files that are supplied for them. */
import { parse } from './document';
import type { Project } from './history';
import { isObject, type Json, type Path } from './json';

export const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** "art/a.png" for ".\art\old\..\a.png". It never leads out of its folder. */
export function plainPath(path: string): string {
  const steps: string[] = [];
  for (const step of path.split(/[/\\]/)) {
    if (step === '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return steps.join('/');
}

/** A file that came without its folder stands for any path that ends in its name. */
export function fileAt(files: Project['files'], path: string): Uint8Array | undefined {
  return files.get(plainPath(path)) ?? files.get(baseName(plainPath(path)));
}

export interface Reference {
  /** Where it stands in the effect. */
  path: Path;
  /** A file's path or a `data:` URI, as it is written. */
  source: string;
}

const isProse = (key: string) => /^(name|description|extras|\$schema)$/i.test(key);

/** Every string that could name a file. It goes by no schema, so that a module with an error keeps its files. */
export function referencesIn(value: Json | undefined, path: Path = []): Reference[] {
  if (typeof value === 'string') return [{ path, source: value }];
  if (Array.isArray(value)) return value.flatMap((item, index) => referencesIn(item, [...path, index]));
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, member]) => (isProse(key) ? [] : referencesIn(member, [...path, key])));
}

export const isEmbedded = (source: string) => /^data:/i.test(source);

/** The paths that a text could name. One with a syntax error gives those of `known` whose names it holds. */
export function pathsIn(text: string, known: string[]): string[] {
  const parsed = parse(text);
  if (!parsed) return known.filter((path) => text.includes(baseName(path)));
  return referencesIn(parsed.value).flatMap(({ source }) => (isEmbedded(source) ? [] : [plainPath(source)]));
}

/** The files that the text names, each under the path that it is named by. */
export function namedFiles({ text, files }: Pick<Project, 'text' | 'files'>): Map<string, Uint8Array> {
  return new Map(
    pathsIn(text, [...files.keys()]).flatMap((path) => {
      const bytes = fileAt(files, path);
      return bytes ? [[path, bytes] as const] : [];
    }),
  );
}
