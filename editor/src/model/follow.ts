/** Finds where a selected or hidden item has gone after any change: a move, an undo, or typing in the text. */
import { at, type Json, type Path, spell, textAt } from './json';

/** The place in `after` of the item that is like `before[index]`. Several that are alike keep their order. */
function findAlike(before: (string | undefined)[], after: (string | undefined)[], index: number): number | undefined {
  const placesIn = (list: typeof before) => list.flatMap((other, place) => (other === before[index] ? [place] : []));
  return before[index] === undefined ? undefined : placesIn(after)[placesIn(before).indexOf(index)];
}

function followIndex(before: Json[], after: Json[], index: number): number | undefined {
  const old = before.map(spell);
  const fresh = after.map(spell);
  // The items at either end that did not change are set aside, so that one that did is not taken for its copy.
  const most = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < most && old[head] === fresh[head]) head++;
  let tail = 0;
  while (tail < most - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  if (index < head) return index;
  if (index >= old.length - tail) return index + fresh.length - old.length;

  const changed = <Item>(list: Item[]) => list.slice(head, list.length - tail);
  const names = (list: Json[]) => changed(list).map((item) => textAt(item, 'name'));
  const alike =
    findAlike(changed(old), changed(fresh), index - head) ?? findAlike(names(before), names(after), index - head);
  if (alike !== undefined) return head + alike;
  // Nothing is like it any more, so it was either edited where it stood, or removed.
  return old.length === fresh.length ? index : undefined;
}

/** The path in `after` of what `path` named in `before`, or undefined if that is gone. */
export function follow(before: Json | undefined, after: Json | undefined, path: Path): Path | undefined {
  const [step, ...rest] = path;
  if (step === undefined) return [];
  const isListed = typeof step === 'number' && Array.isArray(before) && Array.isArray(after) && step < before.length;
  const next = isListed ? followIndex(before, after, step) : typeof step === 'string' ? step : undefined;
  if (next === undefined) return undefined;
  const tail = follow(at(before, step), at(after, next), rest);
  return tail && [next, ...tail];
}
