/** Reads and edits the text, always through the engine's document, which keeps comments and layout. */
import { type DocumentNode, EffectDocument, MoteError } from 'mote-particles';
import { at, isObject, type Json, type JsonObject, type Path, pathText, sameWord, spell } from './json';

/** A text that parses, as a tree with places and as plain values. */
export interface Parsed {
  text: string;
  tree: DocumentNode;
  value: Json;
}

export interface Span {
  from: number;
  to: number;
}

export function withDocument<Result>(source: string | Uint8Array, work: (document: EffectDocument) => Result): Result {
  const document = new EffectDocument(source);
  try {
    return work(document);
  } finally {
    document.dispose();
  }
}

export function edited(text: string, change: (document: EffectDocument) => void): string {
  return withDocument(text, (document) => {
    change(document);
    return document.text;
  });
}

function valueOf(node: DocumentNode): Json {
  if (node.type === 'list') return node.children.map(valueOf);
  // NaN and Infinity parse, and the compiler refuses them. No widget should have to draw one.
  if (node.type === 'number' && !Number.isFinite(node.value)) return null;
  if (node.type !== 'object') return node.value;
  return Object.fromEntries(node.children.map((child) => [child.key ?? '', valueOf(child)]));
}

/** Undefined if the text is not JSON5; compiling it says why. */
export function parse(text: string): Parsed | undefined {
  try {
    const tree = withDocument(text, (document) => document.find());
    return tree ? { text, tree, value: valueOf(tree) } : undefined;
  } catch (error) {
    if (error instanceof MoteError) return undefined;
    throw error;
  }
}

export function nodeAt(tree: DocumentNode | undefined, path: Path): DocumentNode | undefined {
  return path.reduce(
    (node, step) => node?.children.find(({ key }, index) => (key === null ? index === step : sameWord(key, step))),
    tree,
  );
}

/** The path of the innermost value whose text, key included, holds the offset. */
export function pathAt(node: DocumentNode, offset: number): Path {
  const index = node.children.findIndex(({ keyStart, end }) => keyStart <= offset && offset < end);
  const child = node.children[index];
  return child ? [child.key ?? index, ...pathAt(child, offset)] : [];
}

/** A value's own text with the comments inside it, and its later lines brought to the left margin. */
export function sourceAt(document: EffectDocument, path: Path): string {
  const { start = 0, end = 0 } = document.find(pathText(path)) ?? {};
  const { text } = document;
  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', start) + 1, start))?.[0] ?? '';
  return text.slice(start, end).replaceAll(`\n${indent}`, '\n');
}

function rewrite(document: EffectDocument, path: Path, old: Json | undefined, value: Json): void {
  if (old !== undefined && spell(old) === spell(value)) return;
  if (Array.isArray(old) && Array.isArray(value) && old.length === value.length) {
    value.forEach((item, index) => rewrite(document, [...path, index], old[index], item));
  } else if (isObject(old) && isObject(value) && sharesKeys(old, value)) {
    for (const [key, member] of Object.entries(value)) rewrite(document, [...path, key], at(old, key), member);
    const gone = Object.keys(old).filter((key) => at(value, key) === undefined && !sameWord(key, 'extras'));
    for (const key of gone) document.remove(pathText([...path, key]));
  } else {
    document.set(pathText(path), spell(value));
  }
}

const sharesKeys = (a: JsonObject, b: JsonObject) => Object.keys(a).some((key) => at(b, key) !== undefined);

/** Sets a value by rewriting only the parts of it that differ, so that the comments inside it stay. */
export function write(document: EffectDocument, path: Path, value: Json): void {
  const node = typeof value === 'object' ? document.find(pathText(path)) : null;
  rewrite(document, path, node ? valueOf(node) : undefined, value);
}

/** The least change that turns one text into another. */
export function difference(before: string, after: string): Span & { insert: string } {
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < most - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
