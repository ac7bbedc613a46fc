import { create } from 'zustand';

export interface Line {
  text: string;
  failed: boolean;
}

export interface Notice {
  id: number;
  lines: readonly Line[];
  /** How long it shows, unless it is dismissed. */
  seconds: number;
}

export const useNotices = create<{ notice?: Notice }>(() => ({}));

export function report(
  lines: readonly Line[],
  seconds = lines.reduce((sum, { failed }) => sum + (failed ? 12 : 4), 0),
): void {
  useNotices.setState(({ notice }) => ({ notice: { id: (notice?.id ?? 0) + 1, lines, seconds } }));
}

export const notify = (text: string, failed = false) => report([{ text, failed }]);

/** For what can happen while the user is looking elsewhere: it stays until it is dismissed. */
export const announce = (text: string) => report([{ text, failed: false }], Infinity);

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Starts work that nothing waits for, and tells the user if it fails. */
export function attempt(failure: string, work: () => Promise<void>): void {
  work().catch((error: unknown) => notify(`${failure}: ${reasonOf(error)}`, true));
}

/** As `attempt`, for work that is asked for again and again: requests during one run are all served by one more. */
export function latestOnly(failure: string, work: () => Promise<void>): () => void {
  let running = Promise.resolve();
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    const run = running.then(() => {
      waiting = false;
      return work();
    });
    running = run.catch(() => undefined);
    attempt(failure, () => run);
  };
}
