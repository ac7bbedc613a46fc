/** The emitters' names, and which of them are born of which. */
import { asList, at, type Json, type Path, sameWord, textAt } from './json';

export function emitterNames(effect: Json | undefined): string[] {
  return asList(at(effect, 'emitters')).map((emitter, index) => textAt(emitter, 'name') ?? `emitter${index + 1}`);
}

/** An event, which bears the particles of one emitter from those of another. */
export interface Link {
  path: Path;
  child: number;
  parent: number;
}

export function linksOf(effect: Json | undefined): Link[] {
  const names = emitterNames(effect);
  const links = names.flatMap((_, child) => {
    const list = ['emitters', child, 'emit', 'events'];
    return asList(at(effect, ...list)).map((event, index) => ({
      path: [...list, index],
      child,
      parent: names.findIndex((name) => sameWord(name, textAt(event, 'of'))),
    }));
  });
  return links.filter(({ parent }) => parent >= 0);
}

/** The emitters that one can be born of: all but itself and its descendants, which would make a circle. */
export function possibleParents(effect: Json | undefined, emitter: number): number[] {
  const links = linksOf(effect);
  const descendants = new Set([emitter]);
  for (const descendant of descendants) {
    for (const { parent, child } of links) if (parent === descendant) descendants.add(child);
  }
  return [...emitterNames(effect).keys()].filter((index) => !descendants.has(index));
}
