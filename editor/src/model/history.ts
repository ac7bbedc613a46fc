/** Undo and redo, over whole projects, so that forms, typing and opening a file all share one history. */

export interface Project {
  /** New each time that an effect is opened, and the same through all edits to it. */
  id: string;
  /** The file name that Save offers. */
  name: string;
  /** With line feeds alone, as CodeMirror keeps it; Save puts `lineEnd` back. */
  text: string;
  lineEnd: string;
  /** Textures and meshes that the text names, by file name. */
  files: ReadonlyMap<string, Uint8Array>;
}

export interface History {
  past: readonly Project[];
  project: Project;
  future: readonly Project[];
}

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

export function record(history: History, project: Project, merge: boolean): History {
  return { past: merge ? history.past : [...history.past.slice(1 - depth), history.project], project, future: [] };
}

export function stepBack({ past, project, future }: History): History | undefined {
  const previous = past.at(-1);
  return previous && { past: past.slice(0, -1), project: previous, future: [project, ...future] };
}

export function stepForward({ past, project, future }: History): History | undefined {
  const [next, ...rest] = future;
  return next && { past: [...past, project], project: next, future: rest };
}
