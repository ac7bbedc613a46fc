/**
 * An effect as it is stored: a small entry, which refers by key to parts that never change. A part is a piece of text
 * or a file. So a keystroke writes only the piece that it changed, however large the textures or long the history.
 */
import { newId, type Step, type Work } from '../model/history';
import type { Visibility } from '../model/visibility';

export type Part = string | Uint8Array;
export type Parts = ReadonlyMap<string, Part>;

export interface PackedStep extends Visibility {
  pieces: string[];
  files: [path: string, key: string][];
}

function mapSteps<From, To>(work: Work<From>, convert: (step: From) => To): Work<To> {
  const { name, lineEnd, past, present, future } = work;
  return { name, lineEnd, past: past.map(convert), present: convert(present), future: future.map(convert) };
}

/** A part that is among the `known` keeps its key. */
export function pack(work: Work, known: Parts): { work: Work<PackedStep>; parts: Parts } {
  const keys = new Map(Array.from(known, ([key, part]) => [part, key]));
  const parts = new Map<string, Part>();
  const keyOf = (part: Part) => {
    const key = keys.get(part) ?? newId();
    keys.set(part, key);
    parts.set(key, part);
    return key;
  };
  const packStep = ({ pieces, files, ...marks }: Step): PackedStep => ({
    ...marks,
    pieces: pieces.map(keyOf),
    files: Array.from(files, ([path, bytes]) => [path, keyOf(bytes)]),
  });
  return { work: mapSteps(work, packStep), parts };
}

export function unpack(work: Work<PackedStep>, parts: Parts): Work {
  return mapSteps(work, ({ pieces, files, ...marks }) => ({
    ...marks,
    pieces: pieces.map((key) => parts.get(key)).filter((part) => typeof part === 'string'),
    files: new Map(
      files.flatMap(([path, key]) => {
        const part = parts.get(key);
        return part instanceof Uint8Array ? [[path, part] as const] : [];
      }),
    ),
  }));
}

export function keysOfStep({ pieces, files }: PackedStep): string[] {
  return [...pieces, ...files.map(([, key]) => key)];
}

export function keysOf(work: Work<PackedStep> | undefined): Set<string> {
  return new Set(work && [...work.past, work.present, ...work.future].flatMap(keysOfStep));
}
