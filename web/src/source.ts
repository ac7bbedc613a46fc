// Finding an effect's text and files, from a URL or from what the Vite plugin made.

import type { FileReader } from './assets.js';
import { MoteError } from './error.js';
import { readAsset, readUrl, resolveUrl } from './read.js';

/** What `import fire from './fire.mote.json'` gives with `mote-particles/vite`. Pass it to `Effect.load`. */
export interface BundledEffect {
  /** The effect's path within the project. */
  readonly name: string;
  /** The folder that its files lie under, as a path like `name`. */
  readonly assetRoot: string;
  /** The URL of the effect, and of each file that it names, by path. */
  readonly files: ReadonlyMap<string, string>;
  /** Under the development server, each of these is called when a file has been saved. @internal */
  readonly listeners?: Set<() => void>;
}

/** Where an effect is loaded from. In Node, a string may be a path. */
export type EffectSource = string | URL | BundledEffect;

/** @internal */
export interface OpenSource {
  readonly text: Uint8Array;
  readonly name: string;
  readonly assetRoot?: string;
  readonly readFile: FileReader;
}

const USE_PLUGIN = "add the plugin from 'mote-particles/vite' and import the effect with no ?url";

/** @internal */
export function isBundled(source: unknown): source is BundledEffect {
  return (source as Partial<BundledEffect> | null | undefined)?.files instanceof Map;
}

/** @internal */
export async function openSource(source: EffectSource, assetRoot: string | undefined): Promise<OpenSource> {
  if (isBundled(source)) return openBundled(source);
  if (typeof source === 'string' || source instanceof URL) return openUrl(await resolveUrl(source), assetRoot);
  throw new MoteError(
    `an effect is loaded from a URL, but this is ${describe(source)}. If it is an imported .mote.json file, ` +
      `${USE_PLUGIN}. Effect.compile takes an effect's text`,
  );
}

function describe(value: unknown): string {
  return value === null || value === undefined ? String(value) : `of the type ${typeof value}`;
}

async function openBundled({ name, assetRoot, files }: BundledEffect): Promise<OpenSource> {
  const readFile = async (path: string): Promise<Uint8Array> => {
    const url = files.get(path);
    if (url === undefined) throw new MoteError('it was not bundled with the effect');
    return readUrl(await resolveUrl(url));
  };
  return { text: await readFile(name), name, assetRoot, readFile };
}

async function openUrl(location: URL, assetRoot: string | undefined): Promise<OpenSource> {
  const text = await readUrl(location);
  if (location.protocol === 'data:' || location.protocol === 'blob:') {
    const readFile = (): never => {
      throw new MoteError(
        `the effect came from a ${location.protocol} URL, which has no folder to find files in. ` +
          `A bundler makes one of a small file: with Vite, ${USE_PLUGIN}`,
      );
    };
    return { text, name: 'effect', readFile };
  }

  const urlOf = (path: string): URL => {
    // Only the path is replaced, so that an effect can never name another host.
    const file = new URL(location);
    file.pathname = path.split('/').map(encodeURIComponent).join('/');
    file.search = '';
    return file;
  };
  const root = assetRoot === undefined ? new URL('.', location) : urlOf(assetRoot);
  const advice = `A bundler copies an effect without the files that it names: with Vite, ${USE_PLUGIN}`;
  const name = location.pathname.replace(/(%[\da-f]{2})+/gi, decodeURIComponent);
  return { text, name, assetRoot, readFile: (path) => readAsset(urlOf(path), root, advice) };
}
