/** The textures and meshes that an effect names, and the files that are supplied for them. */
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
