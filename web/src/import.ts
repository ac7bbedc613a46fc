import { Assets, type FileReader } from './assets.js';
import { call, init, withHost } from './engine.js';
import type { Problem } from './error.js';
import { encodeText } from './flatten.js';
import { decodeInBrowser } from './image.js';
import type { Pixels } from './types.js';

export interface ImportOptions {
  /** The file's path. It appears in messages and names the effect, and textures are looked for in its folder. */
  readonly name?: string;
  /** Gives the bytes of a texture, or throws. Without it, a built-in texture stands in for each file. */
  readonly readFile?: FileReader;
  /** One more folder in which textures may lie. */
  readonly assetRoot?: string;
  /** Puts images and meshes in the text as `data:` URIs, so that there are no `assets`. Default: true. */
  readonly embedTextures?: boolean;
}

export interface Imported {
  /** At least one. Give a `text` to `Effect.compile`, or save it as `NAME.mote.json`. */
  readonly effects: readonly { readonly name: string; readonly text: string }[];
  /** The files that the effects expect beside them. */
  readonly assets: readonly { readonly name: string; readonly bytes: Uint8Array<ArrayBuffer> }[];
  /** What could not be carried over. */
  readonly warnings: readonly Problem[];
}

const MOST_UNPACKED_BYTES = 64 * 2 ** 20;

/** Particle Designer packs the images that it embeds. No image format begins as gzip or zlib does. */
async function decodePacked(bytes: Uint8Array<ArrayBuffer>): Promise<Pixels> {
  if (typeof createImageBitmap === 'undefined') throw new Error('converting it needs a browser, or `mote import`');
  const packing = bytes[0] === 0x1f ? 'gzip' : bytes[0] === 0x78 ? 'deflate' : undefined;
  if (!packing) return decodeInBrowser(bytes);
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(packing)).getReader();
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0, next; !(next = await reader.read()).done; pieces.push(next.value)) {
    if ((size += next.value.length) > MOST_UNPACKED_BYTES) throw new Error('it unpacks to more than 64 MiB');
  }
  return decodeInBrowser(new Uint8Array(await new Blob(pieces).arrayBuffer()));
}

async function encodeInBrowser({ width, height, data }: Pixels): Promise<Uint8Array> {
  const picture = new ImageData(new Uint8ClampedArray(data), width);
  const canvas = new OffscreenCanvas(width, height);
  // A 2D canvas would premultiply, and lose the colour of faint pixels.
  canvas
    .getContext('bitmaprenderer')
    ?.transferFromImageBitmap(await createImageBitmap(picture, { premultiplyAlpha: 'none' }));
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/**
 * The name of the foreign format that a file appears to be in, whether or not `importEffects` reads it; `null` for a
 * Mote effect or anything else. Needs `mote-tools.wasm`: see `init`.
 */
export function importFormat(source: string | Uint8Array): string | null {
  const bytes = encodeText(source);
  return call('import_format', bytes, bytes.length) as string | null;
}

/**
 * Turns another tool's file into effect files. It reads the formats that need no native library, and rejects with a
 * `MoteError` that lists them for any other. Needs `mote-tools.wasm`: see `init`.
 */
export async function importEffects(source: string | Uint8Array, options: ImportOptions = {}): Promise<Imported> {
  await init();
  const bytes = encodeText(source);
  const { name = 'effect', assetRoot = 0, embedTextures = true } = options;
  const assets = new Assets(options.readFile, decodePacked);
  const encodePng = (pixels: Pixels & { data: Uint8Array }) => assets.png(pixels, encodeInBrowser);

  // As in Effect.compile, an attempt that lacks a file is repeated when that has come.
  for (;;) {
    const warnings: Problem[] = [];
    const made = withHost({ assets, encodePng, warn: (warning) => warnings.push(warning) }, () =>
      call('import_effects', bytes, bytes.length, name, assetRoot, Number(embedTextures)),
    ) as Omit<Imported, 'warnings'>;
    if (!(await assets.arrive())) return { ...made, warnings };
  }
}
