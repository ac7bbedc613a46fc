/** An error or a warning, ready to show to a person. */
export interface Problem {
  readonly severity: 'error' | 'warning';
  /** `FILE:LINE:COLUMN: error: reason`, or the reason alone when it has no place. */
  readonly message: string;
  /** What is wrong, and what would be right. */
  readonly reason: string;
  /** Counted from 1; 0 when the problem has no place in a text. */
  readonly line: number;
  /** Counted from 1, in Unicode code points; 0 when the problem has no place in a text. */
  readonly column: number;
}

/** Every failure of the engine. Its message, reason, line and column are those of the first error. */
export class MoteError extends Error {
  override readonly name = 'MoteError';
  readonly reason: string;
  readonly line: number;
  readonly column: number;
  /** Every error and warning of the call that failed. */
  readonly problems: readonly Problem[];

  /** @internal */
  constructor(problems: string | readonly Problem[]) {
    const all: readonly Problem[] =
      typeof problems === 'string'
        ? [{ severity: 'error', message: problems, reason: problems, line: 0, column: 0 }]
        : problems;
    const first = all.find((problem) => problem.severity === 'error');
    super(first?.message);
    this.reason = first?.reason ?? '';
    this.line = first?.line ?? 0;
    this.column = first?.column ?? 0;
    this.problems = all;
  }
}
