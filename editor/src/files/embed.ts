/** Puts pictures and meshes into the text, as `data:` URIs, so that the saved effect is whole by itself. */
import type { EffectDocument } from 'mote-particles';
import { emitterNames } from '../model/family';
import { at, isObject, type Json, type Path, pathText, sameWord, spell, startsWith, textAt } from '../model/json';
import { memberOf } from '../model/schema';

import { modulePaths } from '../model/visibility';
import { schema } from '../state/schema';
import { blobOf, dataUri } from './browser';
import { portableType, toPng } from './pictures';
import { type Asset, type AssetKind, readAsset } from './read';

export async function uriOf(asset: Asset): Promise<string> {
  const bytes = await readAsset(asset);
  const type = asset.kind === 'mesh' ? 'model/obj' : portableType(bytes);
  return dataUri(type ? blobOf(bytes, type) : blobOf(await toPng(bytes), 'image/png'));
}

/** Where a dropped file of one kind goes. */
export interface Target {
  /** The module to show afterwards. */
  module: Path;
  /** What the file becomes, in words: "the texture of sparks". */
  role: string;
  /** How many files it takes. */
  room: number;
  put: (document: EffectDocument, uris: string[]) => void;
}

/** The old `sheet` told how to cut the old texture, so it goes with it. */
export function setTexture(document: EffectDocument, draw: Path, texture: Json, sheet?: Json): void {
  const sheetPath = pathText([...draw, 'sheet']);
  document.set(pathText([...draw, 'texture']), spell(texture));
  if (sheet) document.set(sheetPath, spell(sheet));
  else if (document.find(sheetPath)) document.remove(sheetPath);
}

/** Keeps every field that the new way of drawing also has. */
function setDrawType(document: EffectDocument, draw: Path, type: string): void {
  const { fields = [] } = memberOf(schema().family('draw'), { type }) ?? {};
  const kept = ['type', 'extras', ...fields.map(({ key }) => key)];
  for (const { key } of document.find(pathText(draw))?.children ?? []) {
    if (key !== null && !kept.some((other) => sameWord(key, other))) document.remove(pathText([...draw, key]));
  }
  document.set(pathText([...draw, 'type']), spell(type));
}

/** An image zone takes a picture, and a mesh zone a mesh, in a field of the same name. */
function zoneTarget(effect: Json, selection: Path, kind: AssetKind): Target | undefined {
  const module = selection.slice(0, 4);
  const value = at(effect, ...module);
  const zone =
    module.length === 4 &&
    isObject(value) &&
    Object.keys(value).find((key) => sameWord(textAt(value, key, 'type'), kind));
  if (!zone) return undefined;
  const put: Target['put'] = (document, [uri = '']) => document.set(pathText([...module, zone, kind]), spell(uri));
  return { module, role: `the ${kind} of the selected zone`, room: 1, put };
}

/** The selected way of drawing, or else the first of the selected emitter. */
function drawTarget(effect: Json, selection: Path, kind: AssetKind): Target {
  const index = sameWord(selection[0], 'emitters') ? Number(selection[1] ?? 0) : 0;
  const name = emitterNames(effect)[index];
  if (name === undefined) throw new Error('there is no emitter to draw with it');
  const list = ['emitters', index, 'draw'];
  const draws = modulePaths(effect, list);
  const module = draws.find((path) => startsWith(selection, path)) ?? draws[0] ?? list;
  const put: Target['put'] = (document, uris) => {
    const [first = ''] = uris;
    if (document.find(pathText(module))?.type !== 'object') document.set(pathText(module), '{}');
    const type = String(document.find(pathText([...module, 'type']))?.value);
    if (kind === 'mesh') {
      if (!sameWord(type, 'mesh')) setDrawType(document, module, 'mesh');
      document.set(pathText([...module, 'mesh']), spell(first));
    } else {
      if (sameWord(type, 'none')) setDrawType(document, module, 'sprite');
      setTexture(document, module, uris.length > 1 ? uris : first);
    }
  };
  return kind === 'mesh'
    ? { module, role: `the mesh of ${name}`, room: 1, put }
    : { module, role: `a texture of ${name}`, room: Infinity, put };
}

export function targetFor(effect: Json, selection: Path, kind: AssetKind): Target {
  return zoneTarget(effect, selection, kind) ?? drawTarget(effect, selection, kind);
}
