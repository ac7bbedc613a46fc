/** Opening effects, and taking in the textures and meshes that they use. All of it can be undone. */
import { MoteError } from 'mote-particles';
import { withDocument } from '../model/document';
import type { Project } from '../model/history';
import { at, type Json, type Path, sameWord, startsWith, textAt } from '../model/json';
import { modulePaths } from '../model/visibility';
import { change, gesture, select, setMark, useEditor } from '../state/editor';
import { set } from '../state/edits';
import { closeDialog } from '../state/layout';
import { attempt } from '../state/notices';
import { chooseFiles, dataUri } from './browser';

/** The format's own limit. */
export const largestFile = 64 * 1024 * 1024;

export function openEffect(name: string, source: string, files: Project['files'] = new Map()): void {
  const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  gesture.end();
  change({ id, name, files, text: source.replace(/\r\n?/g, '\n'), lineEnd: /\r\n?|\n/.exec(source)?.[0] ?? '\n' });
  closeDialog();
}

function checkSize(file: File): void {
  if (file.size > largestFile) throw new Error(`${file.name} is over the limit of 64 MiB`);
}

async function bytesOf(file: File): Promise<Uint8Array> {
  checkSize(file);
  return new Uint8Array(await file.arrayBuffer());
}

/** A text with a syntax error opens too, so that it can be mended here. */
export function decodeEffect(name: string, bytes: Uint8Array): string {
  try {
    return withDocument(bytes, (document) => document.text);
  } catch (error) {
    if (!(error instanceof MoteError)) throw error;
    const text = new TextDecoder().decode(bytes);
    if (!/[\0\uFFFD]/.test(text)) return text;
    throw new Error(`${name} is not an effect, an image or an OBJ mesh (${error.problems[0]?.reason ?? ''})`, {
      cause: error,
    });
  }
}

const isImage = (file: File) => file.type.startsWith('image/');
const isAsset = (file: File) => isImage(file) || /\.obj$/i.test(file.name);

async function withAssets(files: Project['files'], assets: File[]): Promise<Project['files']> {
  const entries = await Promise.all(assets.map(async (file) => [file.name, await bytesOf(file)] as const));
  return new Map([...files, ...entries]);
}

/** The file goes into the text, so that the saved effect is whole by itself. */
export async function assignAsset(file: File, path: Path): Promise<void> {
  checkSize(file);
  if (isImage(file)) {
    const picture = await createImageBitmap(file).catch(() => undefined);
    if (!picture) throw new Error(`${file.name} is not an image that this browser can read`);
    picture.close();
  }
  set(path, await dataUri(isImage(file) ? file : new Blob([file], { type: 'model/obj' })));
}

/** The selected way of drawing, or else the first of the selected emitter. */
async function drawWith(file: File): Promise<void> {
  const { parsed, selection } = useEditor.getState();
  const emitter = sameWord(selection[0], 'emitters') ? selection.slice(0, 2) : ['emitters', 0];
  if (!at(parsed?.value, ...emitter)) throw new Error('there is no emitter to draw with it');
  const draws = modulePaths(parsed?.value, [...emitter, 'draw']);
  const draw = draws.find((path) => startsWith(selection, path)) ?? draws[0] ?? [...emitter, 'draw'];
  if (!isImage(file) && !sameWord(textAt(parsed?.value, ...draw, 'type'), 'mesh')) set(draw, { type: 'mesh' });
  await assignAsset(file, [...draw, isImage(file) ? 'texture' : 'mesh']);
  setMark('expanded', draw, true);
  select(draw);
}

function namesFile(value: Json | undefined, name: string): boolean {
  if (typeof value === 'string') return value.split(/[/\\]/).pop() === name;
  return Object.values(typeof value === 'object' ? (value ?? {}) : {}).some((member) => namesFile(member, name));
}

async function take(files: File[]): Promise<void> {
  const effect = files.find((file) => !isAsset(file));
  const assets = files.filter(isAsset);
  const { parsed, project } = useEditor.getState();
  const named = assets.filter(({ name }) => namesFile(parsed?.value, name));
  if (effect)
    openEffect(effect.name, decodeEffect(effect.name, await bytesOf(effect)), await withAssets(new Map(), assets));
  else if (named.length > 0) change({ files: await withAssets(project.files, named) });
  else if (assets[0]) await drawWith(assets[0]);
}

const failure = 'Nothing was opened';

export function openFiles(files: File[]): void {
  attempt(failure, () => take(files));
}

export function askToOpen(): void {
  attempt(failure, async () => take(await chooseFiles('.json,.json5,.obj,image/*', true)));
}
