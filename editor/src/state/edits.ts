/** The plain changes that a form makes to the text. Each is one step of the history. */
import { type EffectDocument, MoteError } from 'mote-particles';
import { edited, type Parsed, sourceAt, write } from '../model/document';
import { type Json, type Path, pathText, spell } from '../model/json';
import type { Renaming } from '../model/renaming';
import { companionsOf } from '../model/starters';
import { change, gesture, isInStep, undo, useEditor } from './editor';
import { notify } from './notices';

const syntaxError = 'The text has a syntax error. Mend that first.';

/** `apply` is also given the effect as it is before the edit. */
export function edit(apply: (document: EffectDocument, effect: Json) => void, place?: Path): void {
  const state = useEditor.getState();
  if (!isInStep(state)) {
    notify(syntaxError, true);
    return;
  }
  try {
    const text = edited(state.project.text, (document) => apply(document, state.parsed?.value ?? null));
    if (text !== state.project.text) change({ text }, place && pathText(place));
  } catch (error) {
    if (!(error instanceof MoteError)) throw error;
    notify(error.reason, true);
  }
}

/** Makes an edit that is still being typed, and gives the way to take it back. */
export function tentatively(apply: () => void): () => void {
  const text = () => useEditor.getState().project.text;
  const before = text();
  gesture.end();
  apply();
  gesture.end();
  const after = text();
  return () => {
    if (after !== before && after === text()) undo();
  };
}

/** The change that a renaming of the present text asks for, or else the reason why it is refused. */
export function renaming(rename: (parsed: Parsed) => Renaming): (() => void) | string {
  const state = useEditor.getState();
  const result = state.parsed && isInStep(state) ? rename(state.parsed) : { refusal: syntaxError };
  return 'text' in result ? () => change(result) : result.refusal;
}

export function set(path: Path, value: Json): void {
  edit((document, effect) => {
    write(document, path, value);
    for (const companion of companionsOf(effect, path, value)) write(document, companion.path, companion.value);
  }, path);
}

export function remove(path: Path): void {
  edit((document) => document.remove(pathText(path)));
}

export function insert(list: Path, value: Json, index?: number): void {
  edit((document) => document.insert(pathText(list), spell(value), index));
}

/** Adds to the end of a list of modules, which may so far be one lone object. */
export function appendModule(document: EffectDocument, list: Path, module: Json): void {
  const isLone = document.find(pathText(list))?.type === 'object';
  if (isLone) document.set(pathText(list), `[\n  ${sourceAt(document, list).replaceAll('\n', '\n  ')},\n]`);
  document.insert(pathText(list), spell(module));
}
