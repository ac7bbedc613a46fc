// Compiling an effect in Node, to find its mistakes and the files that it names.

import { imageMeta } from 'image-meta';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Effect, type LoadOptions } from '../effect.js';
import { init } from '../engine.js';
import { MoteError, type Problem } from '../error.js';
import { readAsset } from '../read.js';
import type { Pixels } from '../types.js';

export interface CheckedEffect {
  /** These two, and the keys of `contents`, are paths from the project's root. */
  readonly name: string;
  readonly assetRoot: string;
  /** The effect's own bytes, and those of each file that it names. */
  readonly contents: ReadonlyMap<string, Uint8Array>;
  /** The full path of each file that was tried, even if it is missing. */
  readonly inputs: ReadonlySet<string>;
  readonly problems: readonly Problem[];
}

const BROWSER_FORMATS = ['png', 'jpg', 'webp', 'gif', 'bmp', 'avif'];
const MOST_PIXELS = 16384 * 16384;

/** Node decodes no images, and a check needs only their sizes. So each stands as a white one of its own size. */
function standIn(bytes: Uint8Array): Pixels {
  let meta;
  try {
    meta = imageMeta(bytes);
  } catch {
    throw new Error('it is not an image that a browser decodes, such as a PNG, JPEG or WebP file');
  }
  const { type = '', width, height } = meta;
  if (!BROWSER_FORMATS.includes(type))
    throw new Error(`a browser decodes no ${type.toUpperCase()}: save it as a PNG file`);
  if (width * height > MOST_PIXELS)
    throw new Error(`it is ${width} x ${height} pixels, which is too large for a browser`);
  return { width, height, data: new Uint8Array(width * height * 4).fill(255) };
}

export async function checkEffect(file: string, root: string, options: LoadOptions): Promise<CheckedEffect> {
  // The development server's engine reads a preview's scene, which mote.wasm does not. So that file must be found too.
  await init(new URL('../mote-tools.wasm', import.meta.url));
  const folder = options.assetRoot ?? dirname(file);
  const fromRoot = (path: string) => relative(root, resolve(root, path)).replaceAll(sep, '/') || '.';
  const [name, assetRoot] = [fromRoot(file), fromRoot(folder)];
  const text = await readFile(file);
  const contents = new Map<string, Uint8Array>([[name, text]]);
  const inputs = new Set([resolve(file)]);

  async function readNamed(path: string): Promise<Uint8Array> {
    const named = resolve(root, path);
    inputs.add(named);
    if (!existsSync(named)) throw new Error('there is no such file');
    const bytes = await readAsset(pathToFileURL(named), pathToFileURL(resolve(root, folder) + sep));
    contents.set(path, bytes);
    return bytes;
  }

  try {
    const effect = await Effect.compile(text, {
      ...options,
      name,
      assetRoot,
      readFile: readNamed,
      decodeImage: standIn,
    });
    effect.dispose();
    return { name, assetRoot, contents, inputs, problems: effect.warnings };
  } catch (error) {
    if (!(error instanceof MoteError)) throw error;
    return { name, assetRoot, contents, inputs, problems: error.problems };
  }
}
