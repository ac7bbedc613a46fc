/** Finds where a selected or hidden item has gone after any change: a move, an undo, or typing in the text. */
import { at, type Json, type Path, spell } from './json';

function followIndex(before: Json[], after: Json[], index: number): number {
  const old = before.map(spell);
  const fresh = after.map(spell);
  const indicesOf = (list: string[]) => list.flatMap((text, place) => (text === old[index] ? [place] : []));
  if (old.length === fresh.length && old[index] === fresh[index]) return index;
  const twin = indicesOf(fresh)[indicesOf(old).indexOf(index)];
  if (twin !== undefined) return twin;
  // Nothing is equal to it any more, so it was either edited where it stood, or removed.
  return old.length === fresh.length ? index : -1;
}

/** The path in `after` of what `path` named in `before`, or undefined if that is gone. */
export function follow(before: Json | undefined, after: Json | undefined, path: Path): Path | undefined {
  const [step, ...rest] = path;
  if (step === undefined) return [];
  let next = step;
  if (typeof step === 'number') {
    if (!Array.isArray(before) || !Array.isArray(after) || step >= before.length) return undefined;
    next = followIndex(before, after, step);
    if (next < 0) return undefined;
  }
  const tail = follow(at(before, step), at(after, next), rest);
  return tail && [next, ...tail];
}
