/** Puts pictures, meshes and grids into the text, as `data:` URIs, so that the saved effect is whole by itself. */
import type { EffectDocument } from 'mote-particles';
import { sourceAt } from '../model/document';
import { emitterNames } from '../model/family';
import { type Json, type Path, pathText, samePath, sameWord, spell, startsWith } from '../model/json';
import { drawOf, moduleAt, subjectOf } from '../model/modules';
import { memberOf } from '../model/schema';
import { unusedName } from '../model/starters';
import { modulePaths } from '../model/visibility';
import { appendModule } from '../state/edits';
import { attempt } from '../state/notices';
import { schema } from '../state/schema';
import { blobOf, chooseFiles, dataUri, incoming } from './browser';
import { portableType, toPng } from './pictures';
import { type Asset, type AssetKind, readAsset } from './read';

const kinds = {
  image: { accept: 'image/*', type: undefined },
  mesh: { accept: '.obj', type: 'model/obj' },
  grid: { accept: '.fga', type: 'text/plain' },
};

export async function uriOf(asset: Asset): Promise<string> {
  const bytes = await readAsset(asset);
  const type = kinds[asset.kind].type ?? portableType(bytes);
  return dataUri(type ? blobOf(bytes, type) : blobOf(await toPng(bytes), 'image/png'));
}

/** Asks for a file of this kind, and gives it to `use` as a `data:` URI. */
export function chooseAsset(kind: AssetKind, use: (uri: string) => void): void {
  attempt('The file was not used', async () => {
    const [file] = await chooseFiles(kinds[kind].accept);
    if (file) use(await uriOf({ ...incoming(file), kind }));
  });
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

/** Adds a picture to the draw's maps, and has the shading module's field at `path` name it. */
export function setMap(document: EffectDocument, path: Path, source: string): void {
  const maps = [...drawOf(path), 'maps'];
  const taken = document.find(pathText(maps))?.children.map(({ key }) => key ?? '') ?? [];
  const name = unusedName(String(path.at(-1)), taken);
  // A map with no scale of its own is read where the texture is, so it is cut into the same cells.
  const module = memberOf(schema().family('shade'), {
    type: String(document.find(pathText([...path.slice(0, -1), 'type']))?.value),
  });
  const sheet = [...drawOf(path), 'sheet'];
  const isCut = document.find(pathText(sheet)) && !module?.fields.some(({ key }) => key === 'scale');
  const map = isCut
    ? `{ texture: ${spell(source)}, wrap: "clamp", sheet: ${sourceAt(document, sheet)} }`
    : spell(source);
  document.set(pathText([...maps, name]), map);
  document.set(pathText(path), spell(name));
}

/** A field of the selected module, zone or shape that takes this kind of file. */
function fieldTarget(effect: Json, selection: Path, kind: AssetKind): Target | undefined {
  const module = moduleAt(schema(), effect, selection);
  if (!module || (samePath(module.path, drawOf(module.path)) && sameWord(module.path[2], 'draw'))) return undefined;
  const { path, definition } = subjectOf(schema(), module);
  const field = definition.fields.find((field) => field.kind === kind || (field.kind === 'map' && kind === 'image'));
  if (!field) return undefined;
  const put: Target['put'] = (document, [uri = '']) =>
    field.kind === 'map'
      ? setMap(document, [...path, field.key], uri)
      : document.set(pathText([...path, field.key]), spell(uri));
  const owner = path === module.path ? definition.type : String(path.at(-1));
  return { module: module.path, role: `the ${field.key.replace('_', ' ')} of the selected ${owner}`, room: 1, put };
}

/** A new `field` module, in the selected emitter. */
function forceTarget(effect: Json, emitter: number, name: string): Target {
  const list = ['emitters', emitter, 'update'];
  const put: Target['put'] = (document, [grid = '']) => appendModule(document, list, { type: 'field', grid });
  return { module: [...list, modulePaths(effect, list).length], role: `a field that pushes ${name}`, room: 1, put };
}

const sceneTarget: Target = {
  module: ['preview', 'scene'],
  role: "the preview's scene",
  room: 1,
  put: (document, [uri = '']) => document.set('preview.scene', spell(uri)),
};

/** The selected way of drawing, or else the first of the selected emitter. */
function drawTarget(effect: Json, selection: Path, kind: AssetKind, index: number, name: string): Target {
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
      if (sameWord(type, 'none') || sameWord(type, 'light')) setDrawType(document, module, 'sprite');
      setTexture(document, module, uris.length > 1 ? uris : first);
    }
  };
  return kind === 'mesh'
    ? { module, role: `the mesh of ${name}`, room: 1, put }
    : { module, role: `a texture of ${name}`, room: Infinity, put };
}

export function targetFor(effect: Json, selection: Path, kind: AssetKind): Target {
  const inEmitter = sameWord(selection[0], 'emitters');
  if (!inEmitter && kind === 'mesh') return sceneTarget;
  const index = inEmitter ? Number(selection[1] ?? 0) : 0;
  const name = emitterNames(effect)[index];
  if (name === undefined) throw new Error('there is no emitter to use it');
  return (
    fieldTarget(effect, selection, kind) ??
    (kind === 'grid' ? forceTarget(effect, index, name) : drawTarget(effect, selection, kind, index, name))
  );
}
