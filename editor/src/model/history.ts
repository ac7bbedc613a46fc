/** Undo and redo. A step holds all of an effect, so the forms, typing, dropped files and hiding share one history. */
import type { Visibility } from './visibility';

/** The effect that is open. */
export interface Project {
  /** New each time that an effect is opened, and the same through all edits to it. */
  id: string;
  /** The file name that Save offers. */
  name: string;
  /** With line feeds alone, as CodeMirror keeps it; Save puts `lineEnd` back. */
  text: string;
  lineEnd: string;
  /** Textures and meshes that were supplied for the text, by path. See `fileAt`. */
  files: ReadonlyMap<string, Uint8Array>;
}

export interface Step extends Visibility, Pick<Project, 'files'> {
  /** The text, cut around each embedded file, so that all the steps share one copy of a large texture. */
  pieces: readonly string[];
}

export interface History<Item = Step> {
  past: readonly Item[];
  present: Item;
  future: readonly Item[];
}

/** All that the library keeps of an effect. */
export type Work<Item = Step> = History<Item> & Pick<Project, 'name' | 'lineEnd'>;

const depth = 200;
const pauseMilliseconds = 700;

/** Decides which changes make one step: all of one drag, or a run of typing into one place. */
export class Gesture {
  #dragging = false;
  #open = false;
  #place: string | undefined;
  #time = 0;

  press(): void {
    this.#dragging = true;
    this.end();
  }

  release(): void {
    if (this.#dragging) this.end();
    this.#dragging = false;
  }

  end(): void {
    this.#open = false;
  }

  /** Notes a change, and says whether it belongs with the one before. */
  continues(place: string | undefined): boolean {
    const now = performance.now();
    const typing = place !== undefined && place === this.#place && now - this.#time < pauseMilliseconds;
    const continues = this.#open && (this.#dragging || typing);
    this.#open = true;
    this.#place = place;
    this.#time = now;
    return continues;
  }
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

export const textOf = ({ pieces }: Step) => pieces.join('');

export function stepOf(
  { text, files }: Pick<Project, 'text' | 'files'>,
  { hidden, soloed }: Visibility = { hidden: [], soloed: [] },
  before?: Step,
): Step {
  // A piece is cloned because a slice would keep the whole text in memory.
  const share = (piece: string) => before?.pieces.find((other) => other === piece) ?? structuredClone(piece);
  return { pieces: text.split(/(data:[^"']{1000}[^"']*)/).map(share), files, hidden, soloed };
}

/** An effect with nothing to undo, from a text with any line ends. */
export function workOf(name: string, source: string, files: Project['files'] = new Map()): Work {
  const present = stepOf({ text: source.replace(/\r\n?/g, '\n'), files });
  return { name, lineEnd: /\r\n?|\n/.exec(source)?.[0] ?? '\n', past: [], present, future: [] };
}

export function record({ past, present }: History, step: Step, merge: boolean): History {
  return { past: merge ? past : [...past.slice(1 - depth), present], present: step, future: [] };
}

export function stepBack({ past, present, future }: History): History | undefined {
  const previous = past.at(-1);
  return previous && { past: past.slice(0, -1), present: previous, future: [present, ...future] };
}

export function stepForward({ past, present, future }: History): History | undefined {
  const [next, ...rest] = future;
  return next && { past: [...past, present], present: next, future: rest };
}
