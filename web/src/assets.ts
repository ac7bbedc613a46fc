import { decodeHeights } from './heights.js';
import type { Pixels } from './types.js';

export type FileReader = (path: string) => Uint8Array | Promise<Uint8Array>;
export type ImageDecoder = (bytes: Uint8Array<ArrayBuffer>) => Pixels | Promise<Pixels>;

const AWAITED = 'it has not come yet';

/** Holds the value when it has come, and until then the reason that it has not. */
interface Request<Value> {
  outcome: Value | string;
}

/**
 * The files and images of one effect. The engine needs each answer at once, but fetching and decoding take time. So the
 * first request for each starts the work and fails, and the caller tries again after `arrive`.
 * @internal
 */
export class Assets {
  readonly #readFile: FileReader | undefined;
  readonly #decodeImage: ImageDecoder;
  readonly #files = new Map<string, Request<Uint8Array>>();
  readonly #images: { bytes: Uint8Array; request: Request<Pixels>; heights?: Request<Float32Array> }[] = [];
  readonly #pngs: { width: number; data: Uint8Array; request: Request<Uint8Array> }[] = [];
  readonly #pending: Promise<void>[] = [];

  constructor(readFile: FileReader | undefined, decodeImage: ImageDecoder) {
    this.#readFile = readFile;
    this.#decodeImage = decodeImage;
  }

  /** A file's bytes, or the reason that there are none. */
  file(path: string): Uint8Array | string {
    const readFile = this.#readFile;
    if (!readFile) return 'there is no way to read it: pass the readFile option, or use Effect.load';
    const request = this.#files.get(path) ?? this.#request(async () => checkBytes(await readFile(path)));
    this.#files.set(path, request);
    return request.outcome;
  }

  /** An image's pixels, or the reason that there are none. */
  image(bytes: Uint8Array<ArrayBuffer>): Pixels | string {
    const known = this.#images.find((image) => sameBytes(image.bytes, bytes));
    if (known) return known.request.outcome;
    const request = this.#request(async () => checkPixels(await this.#decodeImage(bytes.slice())));
    this.#images.push({ bytes, request });
    return request.outcome;
  }

  /** The heights in an image whose pixels have come, or the reason that there are none. */
  heights(bytes: Uint8Array<ArrayBuffer>): Float32Array | string {
    const image = this.#images.find((known) => sameBytes(known.bytes, bytes));
    const pixels = image?.request.outcome;
    if (!image || typeof pixels !== 'object') return AWAITED;
    return (image.heights ??= this.#request(() => decodeHeights(bytes, pixels))).outcome;
  }

  /** A PNG file of these pixels, or the reason that there is none. */
  png(pixels: Pixels & { data: Uint8Array }, encode: (pixels: Pixels) => Promise<Uint8Array>): Uint8Array | string {
    const known = this.#pngs.find(({ width, data }) => width === pixels.width && sameBytes(data, pixels.data));
    if (known) return known.request.outcome;
    const request = this.#request(() => encode(pixels));
    this.#pngs.push({ ...pixels, request });
    return request.outcome;
  }

  /** Waits for what has been asked for since the last call, and tells whether there was anything. */
  async arrive(): Promise<boolean> {
    return (await Promise.all(this.#pending.splice(0))).length > 0;
  }

  #request<Value>(get: () => Promise<Value>): Request<Value> {
    const request: Request<Value> = { outcome: AWAITED };
    // The user's code must not run while the engine is in the middle of a call.
    const outcome = Promise.resolve()
      .then(get)
      .catch((error: unknown) => (error instanceof Error ? error.message : String(error)));
    this.#pending.push(outcome.then((value) => void (request.outcome = value)));
    return request;
  }
}

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

function checkBytes(bytes: unknown): Uint8Array {
  if (bytes instanceof Uint8Array) return bytes;
  throw new Error(bytes ? 'readFile must give a Uint8Array' : 'there is no such file');
}

function checkPixels(pixels: Pixels): Pixels {
  const { width, height, data } = pixels;
  if (Number.isInteger(width) && Number.isInteger(height) && data.length === width * height * 4) return pixels;
  throw new Error(`decodeImage gave ${data.length} bytes for ${width} x ${height} pixels; it must give 4 a pixel`);
}
