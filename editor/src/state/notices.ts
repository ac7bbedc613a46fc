import { create } from 'zustand';

export interface Notice {
  id: number;
  text: string;
  failed: boolean;
}

export const useNotices = create<{ notice?: Notice }>(() => ({}));

export function notify(text: string, failed = false): void {
  useNotices.setState(({ notice }) => ({ notice: { id: (notice?.id ?? 0) + 1, text, failed } }));
}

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
