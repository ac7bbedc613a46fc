/** Adds, copies, moves and removes the items of a list: emitters and modules. */
import type { EffectDocument } from 'mote-particles';
import { sourceAt, write } from '../model/document';
import { emitterNames, linksOf } from '../model/family';
import { at, type Json, type Path, pathText } from '../model/json';
import { unitsOf } from '../model/points';
import { emitterText, subEmitterText, unusedName } from '../model/starters';
import { modulePaths } from '../model/visibility';
import { select, useEditor } from './editor';
import { edit } from './edits';
import { previewCamera } from './playback';

const isEmitter = (path: Path) => path[0] === 'emitters' && path.length === 2;

/** An emitter with no name is known by its place, so a parent's name is written down before the places change. */
function rearrange(path: Path, apply: (document: EffectDocument, effect: Json) => void): void {
  edit((document, effect) => {
    const names = emitterNames(effect);
    const parents = isEmitter(path) ? linksOf(effect).map(({ parent }) => parent) : [];
    for (const parent of parents) {
      const name = ['emitters', parent, 'name'];
      if (!document.find(pathText(name))) write(document, name, names[parent] ?? '');
    }
    apply(document, effect);
  });
}

export function moveItem(path: Path, index: number): void {
  rearrange(path, (document) => document.move(pathText(path), index));
}

export function removeItem(path: Path): void {
  rearrange(path, (document) => document.remove(pathText(path)));
}

export function duplicateItem(path: Path): void {
  const index = Number(path.at(-1));
  const list = path.slice(0, -1);
  rearrange(path, (document, effect) => {
    const names = emitterNames(effect);
    document.insert(pathText(list), sourceAt(document, path), index + 1);
    if (isEmitter(path)) write(document, [...list, index + 1, 'name'], unusedName(names[index] ?? 'emitter', names));
  });
}

function appendEmitter(stem: string, textOf: (name: string, effect: Json) => string): void {
  const names = emitterNames(useEditor.getState().parsed?.value);
  edit((document, effect) => document.insert('emitters', textOf(unusedName(stem, names), effect)));
  select(['emitters', names.length]);
}

export function addEmitter(): void {
  appendEmitter('motes', emitterText);
}

export function addSubEmitter(parent: number): void {
  appendEmitter('children', (name, effect) => {
    const [draw] = modulePaths(effect, ['emitters', parent, 'draw']);
    return subEmitterText(name, effect, parent, unitsOf(draw && at(effect, ...draw), previewCamera()));
  });
}
