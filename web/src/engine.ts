// The one WebAssembly instance, and the only file that touches its memory. Everything that leaves is a copy, so
// growing the memory cannot leave anyone a stale view. The other side of this bridge is wasm/bridge.h.

import type { Assets } from './assets.js';
import { MoteError, type Problem } from './error.js';
import { readUrl, resolveUrl } from './read.js';
import { ValueBuilder } from './values.js';

type Exports = Record<string, (...values: (number | bigint)[]) => unknown> & { memory: WebAssembly.Memory };

/** What the engine may call back during one call. */
interface Host {
  readonly assets?: Assets;
  readonly encodePng?: (pixels: { width: number; height: number; data: Uint8Array }) => Uint8Array | string;
  readonly warn?: ((warning: Problem) => void) | undefined;
  readonly collide?: (sweep: number[]) => void;
}

/** A world's GPU, as wasm/gpu.c calls it. None of these may throw. The views last until `submit` returns. @internal */
export interface GpuCalls {
  makeBuffer(size: number): number;
  makeShader(code: string): number;
  upload(buffer: number, offset: number, bytes: Uint8Array<ArrayBuffer>): void;
  copy(from: number, to: number, size: number): void;
  dispatch(shader: number, groups: number, task: number, buffers: Uint32Array): void;
  read(buffer: number, size: number): void;
  free(name: number): void;
  /** Carries out the passes so far, and tells whether the GPU is still sound. */
  submit(): boolean;
  collect(target: Uint8Array): boolean;
  release(): void;
}

/** They are not in `Host`, because the garbage collector may free a world at any time. @internal */
export const gpus = new Map<number, GpuCalls>();

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const values = new ValueBuilder();
const literals = new Map<number, string>();
let engine: Exports | undefined;
let loading: Promise<void> | undefined;
let host: Host = {};
let problems: Problem[] = [];

/** development.ts sets these: another default engine, and the exports of it that may be used. @internal */
export const defaults: { source?: URL; entries?: readonly string[] } = {};

/**
 * Loads the engine. Only the first call counts, and `Effect.load` and `Effect.compile` make one themselves. So call it
 * before those if you want one of the larger engines:
 *
 * - `mote.wasm`, the default, plays effects.
 * - `mote-particles/mote-gpu.wasm` adds simulation on the GPU.
 * - `mote-particles/mote-tools.wasm` adds that, and documents, the schema, previews, importing, snapshots and reloading.
 *
 * @param source The engine's URL, or its bytes.
 */
export function init(source?: string | URL | BufferSource): Promise<void> {
  loading ??= instantiate(source ?? defaults.source ?? new URL('./mote.wasm', import.meta.url)).catch(
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

async function instantiate(source: string | URL | BufferSource): Promise<void> {
  const bytes = typeof source === 'string' || source instanceof URL ? await readUrl(await resolveUrl(source)) : source;
  const { instance } = await WebAssembly.instantiate(bytes, {
    host: { ...imports, ...gpuImports },
    wasi_snapshot_preview1: noStreams,
  });
  const all = instance.exports as Exports;
  const allowed = source === defaults.source ? defaults.entries : undefined;
  engine = allowed ? (Object.fromEntries(allowed.map((name) => [name, all[name]])) as Exports) : all;
  invoke('_initialize', []);
}

function invoke(name: string, parameters: (number | bigint)[]): unknown {
  if (!engine) throw new MoteError('the engine is not loaded yet: await init(), or load an effect, first');
  const entry = engine[name];
  if (entry) return entry(...parameters);
  const larger = name.includes('gpu') ? 'mote-gpu.wasm or mote-tools.wasm' : 'mote-tools.wasm';
  throw new MoteError(`this needs the larger engine: first of all, give ${larger} to init()`);
}

/** Good until the engine next runs. Addresses cross as signed integers. */
function view(address: number, size?: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array((engine as Exports).memory.buffer, address >>> 0, size);
}

function readString(address: number): string {
  const rest = view(address);
  return decoder.decode(rest.subarray(0, rest.indexOf(0)));
}

function readLiteral(address: number): string {
  let literal = literals.get(address);
  if (literal === undefined) literals.set(address, (literal = readString(address)));
  return literal;
}

/** Writes a failure's reason as a C string, cut to fit, and returns the -1 that stands for failure. */
function refuse(reason: string, address: number, capacity: number): number {
  const target = view(address, capacity);
  target[encoder.encodeInto(reason, target.subarray(0, -1)).written] = 0;
  return -1;
}

const put = (key: number, value: unknown) => values.put(key ? readLiteral(key) : '', value);

const imports = {
  put_number: put,
  put_id: put,
  put_null: (key: number) => put(key, null),
  put_boolean: (key: number, value: number) => put(key, value !== 0),
  put_word: (key: number, word: number) => put(key, readLiteral(word)),
  put_text: (key: number, text: number, size: number) => put(key, decoder.decode(view(text, size))),
  put_bytes: (key: number, bytes: number, size: number) => put(key, view(bytes, size >>> 0).slice()),
  begin_object: (key: number) => values.begin(key ? readLiteral(key) : '', {}),
  begin_list: (key: number) => values.begin(key ? readLiteral(key) : '', []),
  end: () => values.end(),

  report(failed: number, message: number, reason: number, line: number, column: number): void {
    const severity = failed ? 'error' : 'warning';
    problems.push({ severity, message: readString(message), reason: readString(reason), line, column });
  },

  collide: (...sweep: number[]) => host.collide?.(sweep),

  read_file(path: number, target: number, reason: number, capacity: number): number {
    const file = (host.assets as Assets).file(readString(path));
    if (typeof file === 'string') return refuse(file, reason, capacity);
    if (target) view(target).set(file);
    return file.length;
  },

  decode_image(bytes: number, size: number, sides: number, target: number, reason: number, capacity: number): number {
    const image = (host.assets as Assets).image(view(bytes, size).slice());
    if (typeof image === 'string') return refuse(image, reason, capacity);
    view(sides).set(new Uint8Array(Int32Array.of(image.width, image.height).buffer));
    if (target) view(target).set(image.data);
    return 0;
  },

  encode_png(pixels: number, width: number, height: number, target: number): number {
    const file = host.encodePng?.({ width, height, data: view(pixels, width * height * 4).slice() });
    if (typeof file !== 'object') return -1;
    if (target) view(target).set(file);
    return file.length;
  },

  decode_heights(bytes: number, size: number, target: number, reason: number, capacity: number): number {
    const heights = (host.assets as Assets).heights(view(bytes, size).slice());
    if (typeof heights === 'string') return refuse(heights, reason, capacity);
    view(target).set(new Uint8Array(heights.buffer));
    return 0;
  },
};

const gpu = (name: number) => gpus.get(name) as GpuCalls;

const gpuImports = {
  gpu_make_buffer: (name: number, size: number) => gpu(name).makeBuffer(size),
  gpu_make_shader: (name: number, source: number) => gpu(name).makeShader(readString(source)),
  gpu_upload: (name: number, buffer: number, offset: number, bytes: number, size: number) =>
    gpu(name).upload(buffer, offset, view(bytes, size)),
  gpu_copy: (name: number, from: number, to: number, size: number) => gpu(name).copy(from, to, size),
  gpu_dispatch: (name: number, shader: number, groups: number, task: number, buffers: number, count: number) =>
    gpu(name).dispatch(shader, groups, task, viewWords(buffers, count) as Uint32Array),
  gpu_read: (name: number, buffer: number, size: number) => gpu(name).read(buffer, size),
  gpu_free: (name: number, unwanted: number) => gpu(name).free(unwanted),
  gpu_submit: (name: number) => gpu(name).submit(),
  gpu_collect: (name: number, bytes: number, size: number) => gpu(name).collect(view(bytes, size)),
  gpu_release: (name: number) => gpu(name).release(),
};

/** The C library's `snprintf` is linked with its streams, which the engine never uses. Each call fails as WASI's would. */
const BAD_DESCRIPTOR = 8;
const noStreams = { fd_close: () => BAD_DESCRIPTOR, fd_seek: () => BAD_DESCRIPTOR, fd_write: () => BAD_DESCRIPTOR };

function copyIn(value: string | Uint8Array, borrowed: number[]): number {
  const bytes = typeof value === 'string' ? encoder.encode(value) : value;
  const address = invoke('borrow', [bytes.length + 1]) as number;
  if (!address) throw new MoteError('out of memory');
  borrowed.push(address);
  view(address).set(bytes);
  view(address)[bytes.length] = 0;
  return address;
}

/**
 * Calls a function of wasm/, to which strings and bytes are lent as terminated copies. It returns the value that the
 * function built, or else its own result, and throws if the function reported an error.
 * @internal
 */
export function call(name: string, ...parameters: (number | bigint | string | Uint8Array)[]): unknown {
  const borrowed: number[] = [];
  const heard: Problem[] = (problems = []);
  let result: unknown;
  try {
    const lent = parameters.map((value) =>
      typeof value === 'string' || value instanceof Uint8Array ? copyIn(value, borrowed) : value,
    );
    result = values.take(invoke(name, lent));
  } finally {
    for (const address of borrowed) invoke('give_back', [address]);
  }
  if (heard.some((problem) => problem.severity === 'error')) throw new MoteError(heard);
  for (const warning of heard) host.warn?.(warning);
  return result;
}

/** @internal */
export function withHost<Result>(current: Host, action: () => Result): Result {
  const outer = host;
  host = current;
  try {
    return action();
  } finally {
    host = outer;
  }
}

/** @internal */
export function copyOut(address: number, size: number, target: Uint8Array): void {
  target.set(view(address, size));
}

/** Good until the engine next runs; `undefined` if they would pass the end of its memory. @internal */
export function viewWords(address: number, count: number): Uint32Array | undefined {
  const { buffer } = (engine as Exports).memory;
  return (address >>> 0) + 4 * count <= buffer.byteLength ? new Uint32Array(buffer, address >>> 0, count) : undefined;
}

const forgotten = new FinalizationRegistry<[string, number]>(([name, address]) => invoke(name, [address]));

/** Owns one of the engine's objects, until it is released or collected. @internal */
export class Handle {
  readonly #kind: string;
  #address: number;

  constructor(kind: 'document' | 'effect' | 'player' | 'world', address: number) {
    this.#kind = kind;
    this.#address = address;
    forgotten.register(this, [`${kind}_free`, address], this);
  }

  get released(): boolean {
    return this.#address === 0;
  }

  get address(): number {
    if (this.released) throw new MoteError(`this ${this.#kind} has been disposed of`);
    return this.#address;
  }

  release(): void {
    if (this.released) return;
    forgotten.unregister(this);
    invoke(`${this.#kind}_free`, [this.#address]);
    this.#address = 0;
  }
}
