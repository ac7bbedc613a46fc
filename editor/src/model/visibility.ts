/** Hiding and soloing. They change a copy of the text that only the view plays, never the file. */
import { edited, type Parsed } from './document';
import { asList, at, type Json, type Path, pathText, samePath } from './json';

export interface Visibility {
  hidden: readonly Path[];
  soloed: readonly Path[];
}

/** Soloing an emitter or a module silences the others of its own list. */
export function isSilenced(path: Path, { hidden, soloed }: Visibility): boolean {
  const isThis = (other: Path) => samePath(other, path);
  const isSibling = (other: Path) =>
    typeof other.at(-1) === 'number' && samePath(other.slice(0, -1), path.slice(0, -1));
  return !soloed.some(isThis) && (hidden.some(isThis) || soloed.some(isSibling));
}

/** The paths of the modules in a list, or of a lone one that stands for a list. */
export function modulePaths(effect: Json | undefined, list: Path): Path[] {
  const value = at(effect, ...list);
  if (value === undefined) return [];
  return Array.isArray(value) ? value.map((_, index) => [...list, index]) : [list];
}

export const drawsNothing = '{ type: "none" }';

export function visibleText({ text, value }: Parsed, visibility: Visibility): string {
  if (visibility.hidden.length + visibility.soloed.length === 0) return text;
  return edited(text, (document) => {
    for (const index of asList(at(value, 'emitters')).keys()) {
      const emitter = ['emitters', index];
      const draw = [...emitter, 'draw'];
      const silenced = (list: Path) => modulePaths(value, list).filter((path) => isSilenced(path, visibility));
      const shades = modulePaths(value, draw).map((path) => [...path, 'shade']);
      const lists = [[...emitter, 'init'], [...emitter, 'update'], ...shades];
      for (const path of lists.flatMap(silenced).reverse()) document.remove(pathText(path));
      // A hidden emitter goes on unseen, since others may be born of its particles.
      const unseen = isSilenced(emitter, visibility) || isSilenced(draw, visibility) ? [draw] : silenced(draw);
      for (const path of unseen) document.set(pathText(path), drawsNothing);
    }
  });
}
