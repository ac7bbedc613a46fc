/**
 * A page that closes takes its unfinished writes to IndexedDB with it. So it leaves them in localStorage, which is
 * written at once, and the next page to start finishes them.
 */
import { read } from './database';
import { Keeper, type Unwritten } from './keeper';

const prefix = 'mote-editor unwritten ';

function forgetWhenWritten(keeper: Keeper, key: string): void {
  keeper.onWritten = () => localStorage.removeItem(key);
}

/** Tells whether it could: localStorage holds only text, and only a few megabytes of it. */
function leave(keeper: Keeper): boolean {
  const unwritten = keeper.unwritten();
  const key = prefix + unwritten.entry.run;
  if (unwritten.parts.some(([, part]) => typeof part !== 'string')) return false;
  try {
    localStorage.setItem(key, JSON.stringify(unwritten));
  } catch {
    return false;
  }
  forgetWhenWritten(keeper, key);
  return true;
}

/** If something cannot be left, the browser asks the user whether to stay. */
export function onLeaving(event: Event): void {
  for (const keeper of Keeper.behind) if (!leave(keeper)) event.preventDefault();
}

export async function rescue(): Promise<void> {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  const found = keys.map(async (key) => {
    const unwritten = JSON.parse(localStorage.getItem(key) ?? 'null') as Unwritten | null;
    return unwritten && { key, unwritten, stored: await read(unwritten.entry.id) };
  });
  for (const left of await Promise.all(found)) {
    if (left) forgetWhenWritten(Keeper.resume(left.unwritten, left.stored), left.key);
  }
}
