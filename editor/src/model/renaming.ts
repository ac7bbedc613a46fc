/** Renames an emitter, a parameter, a variable or a map wherever it is used, and tells what depends on one. */
import { edited, nodeAt, parse, type Parsed, type Span, write } from './document';
import { emitterNames, linksOf } from './family';
import { at, isName, type Json, type Path, pathText, samePath, sameWord, textAt, title } from './json';
import type { Schema } from './schema';
import { declaredIn, type Use, usesOf } from './uses';

export type Renaming = { text: string } | { refusal: string };

export function renameEmitter({ text, value }: Parsed, emitter: number, name: string): Renaming {
  if (name === '') return { refusal: 'Type a name.' };
  if (emitterNames(value).some((other, index) => index !== emitter && sameWord(other, name)))
    return { refusal: `Another emitter is named ${name}.` };
  const events = linksOf(value).filter(({ parent }) => parent === emitter);
  const places = [['emitters', emitter, 'name'], ...events.map(({ path }) => [...path, 'of'])];
  return { text: edited(text, (document) => places.forEach((place) => write(document, place, name))) };
}

/** Why a parameter or a variable cannot be given this name among `declarations`, if it cannot. */
export function refuseName(name: string, declarations: string[]): string | undefined {
  if (!isName(name)) return 'A name has letters, digits and _, and starts with a letter.';
  return [...declarations, 'extras'].some((other) => sameWord(other, name)) ? `${name} is taken.` : undefined;
}

const means = ({ meanings }: Use, declaration: Path) => meanings.some((other) => samePath(other, declaration));

/** A child reads the same variable of all its parents, so those must keep one name. */
function namesakesOf(declaration: Path, uses: Use[]): Path[] {
  const found = new Map([[pathText(declaration), declaration]]);
  for (const one of found.values()) {
    for (const use of uses) if (means(use, one)) for (const other of use.meanings) found.set(pathText(other), other);
  }
  return [...found.values()];
}

/** One character of a JSON5 string, or a line's end that the string leaves out. */
const spelledCharacter = /\\u[\da-f]{4}|\\x[\da-f]{2}|\\?[^]/gi;

function spanOfUse({ text, tree }: Parsed, { path, offset, name }: Use): Span {
  const { start = 0, end = 0 } = nodeAt(tree, path) ?? {};
  const places = Array.from(text.slice(start + 1, end).matchAll(spelledCharacter))
    .filter(([spelling]) => !/^\\[\n\u2028\u2029]/.test(spelling))
    .map(({ index }) => start + 1 + index);
  return { from: places[offset] ?? 0, to: places[offset + name.length] ?? 0 };
}

/** Inside its quotes, if it has any. */
function spanOfKey({ text, tree }: Parsed, path: Path): Span {
  const { keyStart = 0, start = 0 } = nodeAt(tree, path) ?? {};
  const [, quote = '', key = ''] = /^(["']?)([^"'\s:/]*)/.exec(text.slice(keyStart, start)) ?? [];
  return { from: keyStart + quote.length, to: keyStart + quote.length + key.length };
}

/** What a use stands for, in words that a renaming leaves the same. */
function identityOf(effect: Json, { meanings }: Use): string {
  const placeOf = (path: Path) => declaredIn(at(effect, ...path.slice(0, -1))).indexOf(String(path.at(-1)));
  return meanings.map((path) => pathText([...path.slice(0, -1), placeOf(path)])).join();
}

/** `declaration` is the path of a parameter, a variable or a map. */
export function renameDeclared(schema: Schema, parsed: Parsed, declaration: Path, name: string): Renaming {
  const uses = usesOf(schema, parsed.value);
  const namesakes = namesakesOf(declaration, uses);
  const neighbours = namesakes.flatMap((path) =>
    declaredIn(at(parsed.value, ...path.slice(0, -1))).filter((other) => other !== path.at(-1)),
  );
  const refusal = refuseName(name, sameWord(declaration.at(-2), 'maps') ? [...neighbours, 'texture'] : neighbours);
  if (refusal !== undefined) return { refusal };

  const spans = [
    ...namesakes.map((path) => spanOfKey(parsed, path)),
    ...uses.filter((use) => namesakes.some((path) => means(use, path))).map((use) => spanOfUse(parsed, use)),
  ].sort((a, b) => a.from - b.from);
  const kept = [...spans, undefined].map((span, index) => parsed.text.slice(spans[index - 1]?.to, span?.from));
  const text = kept.join(name);

  // The new name may hide another from some formula, or be hidden by one.
  const renamed = parse(text)?.value ?? null;
  const usesAfter = usesOf(schema, renamed);
  const changed = uses.find((use, index) => {
    const after = usesAfter[index];
    return !after || identityOf(renamed, after) !== identityOf(parsed.value, use);
  });
  return changed ? { refusal: `${name} means something else in ${describe(parsed.value, changed.path)}.` } : { text };
}

/** A place in an emitter as the forms name it, such as "sparks › Init › Life". */
function describe(effect: Json, path: Path): string {
  const [, emitter, section = '', part = ''] = path;
  const module = at(effect, ...path.slice(0, typeof part === 'number' ? 4 : 3));
  const type = textAt(module, 'type') ?? (typeof part === 'number' || section === 'draw' ? 'sprite' : undefined);
  const inner = section === 'variables' ? part : title(type?.toLowerCase() ?? String(part));
  return [emitterNames(effect)[Number(emitter)], title(String(section)), inner].filter(Boolean).join(' › ');
}

/** The places that would lose their meaning without the emitter, parameter or variable at `path`. */
export function dependentsOf(schema: Schema, effect: Json, path: Path): string[] {
  const users =
    path[0] === 'emitters' && path.length === 2
      ? linksOf(effect).filter(({ parent }) => parent === path[1])
      : usesOf(schema, effect).filter((use) => means(use, path));
  return [...new Set(users.map((user) => describe(effect, user.path)))];
}
