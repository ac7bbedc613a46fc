/** Every change that a form can make to the text. */
import { type EffectDocument, MoteError } from 'mote-particles';
import { edited, sourceAt } from '../model/document';
import { type Json, type Path, pathText, spell } from '../model/json';
import { emitterNames, emitterText, unusedName } from '../model/starters';
import { change, isInStep, select, useEditor } from './editor';
import { notify } from './notices';

export function edit(apply: (document: EffectDocument) => void, place?: Path): void {
  const state = useEditor.getState();
  if (!isInStep(state)) {
    notify('The text has a syntax error. Mend that first.', true);
    return;
  }
  try {
    const text = edited(state.project.text, apply);
    if (text !== state.project.text) change({ text }, place && pathText(place));
  } catch (error) {
    if (!(error instanceof MoteError)) throw error;
    notify(error.problems[0]?.reason ?? error.message, true);
  }
}

export function set(path: Path, value: Json): void {
  edit((document) => document.set(pathText(path), spell(value)), path);
}

export function remove(path: Path): void {
  edit((document) => document.remove(pathText(path)));
}

export function insert(list: Path, value: Json, index?: number): void {
  edit((document) => document.insert(pathText(list), spell(value), index));
}

export function move(path: Path, index: number): void {
  edit((document) => document.move(pathText(path), index));
}

/** Adds to a list of modules, which may so far be one lone object. */
export function addModule(list: Path, source: string, index?: number): void {
  edit((document) => {
    const isLone = document.find(pathText(list))?.type === 'object';
    if (isLone) document.set(pathText(list), `[\n  ${sourceAt(document, list).replaceAll('\n', '\n  ')},\n]`);
    document.insert(pathText(list), source, index);
  });
}

export function duplicate(path: Path): void {
  const index = Number(path.at(-1));
  const names = emitterNames(useEditor.getState().parsed?.value);
  const list = path.slice(0, -1);
  edit((document) => {
    document.insert(pathText(list), sourceAt(document, path), index + 1);
    if (path.length > 2) return;
    document.set(pathText([...list, index + 1, 'name']), spell(unusedName(names[index] ?? 'emitter', names)));
  });
}

export function addEmitter(): void {
  const names = emitterNames(useEditor.getState().parsed?.value);
  edit((document) => document.insert('emitters', emitterText(unusedName('motes', names))));
  select(['emitters', names.length]);
}
