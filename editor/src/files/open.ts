/** Takes in whatever is dropped or chosen, and says what became of each file. */
import { addEffect, openEffect } from '../library/library';
import { baseName, pathsIn } from '../model/assets';
import { edited } from '../model/document';
import { workOf } from '../model/history';
import { change, isInStep, select, setMark, useEditor } from '../state/editor';
import { closeDialog } from '../state/layout';
import { attempt, type Line, reasonOf, report } from '../state/notices';
import { blobOf, bytesOf, chooseFiles, type Incoming, incoming } from './browser';
import { targetFor, uriOf } from './embed';
import { convert, type Converted } from './foreign';
import { type Asset, type AssetKind, assetKindOf, readAsset, readEffect } from './read';
import { unzip } from './zip';

/** What became of each file. */
class Fates {
  readonly lines = new Map<Incoming, Line>();
  /** What an import could not carry over. */
  readonly notes: string[] = [];

  used(file: Incoming, fate: string): void {
    this.lines.set(file, { text: `${baseName(file.path)} ${fate}.`, failed: false });
  }

  unused(file: Incoming, reason: string): void {
    this.lines.set(file, { text: `${baseName(file.path)} was not used: ${reason}.`, failed: true });
  }

  /** Reads the files one by one, and gives those that could be read. */
  async read<File extends Incoming, Result>(
    files: File[],
    read: (file: File) => Promise<Result>,
  ): Promise<[File, Result][]> {
    const results: [File, Result][] = [];
    for (const file of files) {
      try {
        results.push([file, await read(file)]);
      } catch (error) {
        this.unused(file, reasonOf(error));
      }
    }
    return results;
  }
}

/** What a system leaves in a folder or a ZIP, unseen by the user. */
const isLitter = ({ path }: Incoming) => /\/(\.|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/i.test(path);

/** A ZIP stands for a folder of its name. */
async function unpacked(file: Incoming): Promise<Incoming[]> {
  if (!/\.zip$/i.test(file.path)) return [file];
  const folder = unzip(await bytesOf(file.contents));
  return Array.from(folder, ([path, bytes]) => ({ path: `${file.path}/${path}`, contents: blobOf(bytes) }));
}

/** They stay the same objects, since a file's fate is kept by its identity. */
function assetsAmong(files: Incoming[]): Asset[] {
  return files.flatMap((file) => {
    const kind = assetKindOf(file);
    return kind ? [Object.assign(file, { kind })] : [];
  });
}

/** The files for a text that lies in `folder`, from among the assets. */
async function supply(text: string, folder: string, assets: Asset[], fates: Fates): Promise<Map<string, Uint8Array>> {
  const within = (asset: Asset) => (asset.path.startsWith(folder) ? asset.path.slice(folder.length) : asset.path);
  const assetFor = (path: string) =>
    assets.find((asset) => within(asset) === path) ??
    assets.find((asset) => within(asset) === baseName(path)) ??
    assets.find((asset) => asset.path.endsWith(`/${path}`));
  const wanted = pathsIn(text, assets.map(within)).map((path) => ({ path, asset: assetFor(path) }));
  const named = assets.filter((asset) => wanted.some((want) => want.asset === asset));
  const files = new Map<string, Uint8Array>();
  for (const [asset, bytes] of await fates.read(named, readAsset)) {
    files.set(within(asset), bytes);
    for (const want of wanted) if (want.asset === asset) files.set(want.path, bytes);
    fates.used(asset, 'is supplied to the effect that names it');
  }
  return files;
}

/** An effect that came as text gives one work, and a foreign file one for each effect in it. */
async function worksOf(file: Incoming, read: string | Uint8Array, files: Incoming[], fates: Fates): Promise<Converted> {
  if (typeof read !== 'string') return convert(file, read, files, (other) => fates.used(other, 'went into the import'));
  const name = baseName(file.path);
  return {
    works: [workOf(name, read, await supply(read, file.path.slice(0, -name.length), assetsAmong(files), fates))],
    warnings: [],
  };
}

/** Each joins the library, and the first is opened. It tells whether there was one. */
async function takeEffects(
  effects: Map<Incoming, string | Uint8Array>,
  files: Incoming[],
  fates: Fates,
): Promise<boolean> {
  const made = await fates.read([...effects.keys()], (file) => worksOf(file, effects.get(file) ?? '', files, fates));
  const first = made[0]?.[1].works[0];
  for (const [file, { works, format, warnings }] of made) {
    for (const work of works) {
      if (work === first) openEffect(work);
      else addEffect(work);
    }
    const place = works[0] === first ? 'is open' : 'is in the gallery, among your effects';
    const others = works.length > 1 ? `. It held ${works.length} effects, which are all in the gallery` : '';
    fates.used(file, `${format === undefined ? '' : `was imported from ${format}, and `}${place}${others}`);
    fates.notes.push(...warnings);
  }
  if (first) closeDialog();
  return first !== undefined;
}

/** Embeds them where the selection says, as one step. */
async function embed(assets: Asset[], fates: Fates): Promise<void> {
  const uris = await fates.read(assets, uriOf);
  if (uris.length === 0) return;
  const state = useEditor.getState();
  if (!state.parsed || !isInStep(state)) throw new Error('the text has a syntax error, so mend that first');
  const effect = state.parsed.value;
  const kinds = (['mesh', 'image', 'grid'] satisfies AssetKind[]).filter((kind) =>
    uris.some(([asset]) => asset.kind === kind),
  );
  const targets = kinds.map((kind) => ({ kind, ...targetFor(effect, state.selection, kind) }));
  const text = edited(state.project.text, (document) => {
    for (const { kind, role, room, put } of targets) {
      const offered = uris.filter(([asset]) => asset.kind === kind);
      put(
        document,
        offered.slice(0, room).map(([, uri]) => uri),
      );
      for (const [asset] of offered.slice(0, room)) fates.used(asset, `is now ${role}`);
      for (const [asset] of offered.slice(room)) fates.unused(asset, `only one file can be ${role}`);
    }
  });
  change({ text });
  for (const { module } of targets) {
    setMark('expanded', module, true);
    select(module);
  }
}

/** Files that the open effect names are supplied to it. If it names none of them, they are embedded. */
async function takeAssets(assets: Asset[], fates: Fates): Promise<void> {
  const { id, text } = useEditor.getState().project;
  const files = await supply(text, '', assets, fates);
  const { project } = useEditor.getState();
  if (project.id !== id) throw new Error('another effect was opened meanwhile');
  if (files.size > 0) change({ files: new Map([...project.files, ...files]) });
  else if (!assets.some((asset) => fates.lines.has(asset))) await embed(assets, fates);
}

async function take(given: Incoming[]): Promise<void> {
  const fates = new Fates();
  const files = (await fates.read(given, unpacked)).flatMap(([, found]) => found).filter((file) => !isLitter(file));
  const assets = assetsAmong(files);
  const effects = await fates.read(
    files.filter((file) => !assetKindOf(file)),
    readEffect,
  );
  if (!(await takeEffects(new Map(effects), files, fates))) await takeAssets(assets, fates);

  for (const asset of assets) if (!fates.lines.has(asset)) fates.unused(asset, 'the effect does not name it');
  if (fates.lines.size === 0) throw new Error('there are no files in it');
  const lines = [...fates.lines.values()].sort((a, b) => Number(a.failed) - Number(b.failed));
  const notes = fates.notes.map((text) => ({ text, failed: true }));
  // One effect that opens as it is speaks for itself.
  if (lines.length > 1 || typeof effects[0]?.[1] !== 'string') report([...lines, ...notes]);
}

export function openFiles(files: Promise<Incoming[]>): void {
  attempt('Nothing was opened', async () => {
    const given = await files;
    if (given.length > 0) await take(given);
  });
}

export function askToOpen(): void {
  openFiles(chooseFiles('.json,.json5,.zip,.obj,.fga,image/*', true).then((files) => files.map(incoming)));
}
