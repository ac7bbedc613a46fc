/** Saves all that the command needs: the text alone, or a ZIP of its folder if it names files. */
import { strToU8 } from 'fflate';
import { fileAt, isEmbedded, namedFiles, plainPath, referencesIn } from '../model/assets';
import { edited, parse } from '../model/document';
import type { Project } from '../model/history';
import { type Path, pathText, spell } from '../model/json';
import { useEditor } from '../state/editor';
import { attempt, report } from '../state/notices';
import { blobOf, bytesOf, dataUri, download } from './browser';
import { portableType, toPng } from './pictures';
import { type Folder, zip } from './zip';

export const suffix = '.mote.json';

/** "fire" for "fire.mote.json". */
export function stemOf(name: string): string {
  return name.replace(/(\.mote)?(\.json5?)?$/i, '') || 'untitled';
}

/** As `stemOf`, for the name of a download or of a file in a ZIP. */
export const fileStem = (name: string) => stemOf(name).replace(/[/\\]/g, '-');

function savedText({ text, lineEnd }: Project): Uint8Array {
  return strToU8(text.replaceAll('\n', lineEnd));
}

/** The effect's file, and those that it names. */
export function folderOf(project: Project): Folder {
  return new Map([[fileStem(project.name) + suffix, savedText(project)], ...namedFiles(project)]);
}

/** Undefined for a PNG or a JPEG, and for whatever is no picture to this browser. */
async function convert(source: string, files: Project['files']): Promise<Uint8Array | undefined> {
  try {
    const bytes = isEmbedded(source) ? await bytesOf(await fetch(source)) : fileAt(files, source);
    return bytes && !portableType(bytes) ? await toPng(bytes) : undefined;
  } catch {
    return undefined;
  }
}

/** The project with a PNG for each picture that some hosts could not read, and what those pictures were called. */
async function withPortablePictures(project: Project): Promise<{ project: Project; converted: Set<string> }> {
  const files = new Map(project.files);
  const sources = new Map<Path, string>();
  const converted = new Set<string>();
  for (const { path, source } of referencesIn(parse(project.text)?.value)) {
    const png = await convert(source, project.files);
    if (!png) continue;
    if (isEmbedded(source)) {
      sources.set(path, await dataUri(blobOf(png, 'image/png')));
    } else {
      sources.set(path, `${source}.png`);
      files.set(plainPath(`${source}.png`), png);
    }
    converted.add(isEmbedded(source) ? 'An embedded picture' : source);
  }
  if (sources.size === 0) return { project, converted };
  const text = edited(project.text, (document) => {
    for (const [path, source] of sources) document.set(pathText(path), spell(source));
  });
  return { project: { ...project, text, files }, converted };
}

export function save(): void {
  attempt('Nothing was saved', async () => {
    const { project, converted } = await withPortablePictures(useEditor.getState().project);
    const folder = folderOf(project);
    const isAlone = folder.size === 1;
    const name = fileStem(project.name) + (isAlone ? suffix : '.zip');
    download(name, isAlone ? blobOf(savedText(project), 'application/json') : blobOf(zip(folder), 'application/zip'));

    const failed = useEditor.getState().problems.some(({ severity }) => severity === 'error');
    const saved = isAlone ? `Saved ${name}.` : `Saved ${name}, with the files that the effect names.`;
    report([
      { text: failed ? `${saved} It still has errors.` : saved, failed },
      ...Array.from(converted, (picture) => ({ text: `${picture} was saved as a PNG.`, failed: false })),
    ]);
  });
}
