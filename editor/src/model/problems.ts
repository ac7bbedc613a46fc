/** The compiler's errors and warnings, placed in the text and in the forms. */
import type { Problem } from 'mote-particles';
import { nodeAt, type Parsed, pathAt, type Span } from './document';
import type { Path } from './json';

export interface PlacedProblem extends Problem, Span {
  path: Path;
}

/** The engine counts columns in code points, and a string in UTF-16 units. */
function offsetOf(lines: string[], { line, column }: Problem): number {
  const before = lines.slice(0, Math.max(line - 1, 0)).reduce((sum, text) => sum + text.length + 1, 0);
  const start = Array.from(lines[line - 1] ?? '').slice(0, Math.max(column - 1, 0));
  return before + start.join('').length;
}

export function place(problems: readonly Problem[], text: string, parsed: Parsed | undefined): PlacedProblem[] {
  const lines = text.split('\n');
  return problems.map((problem) => {
    const from = Math.min(offsetOf(lines, problem), text.length);
    const path = parsed ? pathAt(parsed.tree, from) : [];
    const node = nodeAt(parsed?.tree, path);
    const word = /^(["']?[\w.]+["']?|.)?/u.exec(text.slice(from))?.[0] ?? '';
    const isWholeValue = node?.start === from && !text.slice(from, node.end).includes('\n');
    return { ...problem, path, from, to: isWholeValue ? node.end : from + word.length };
  });
}
