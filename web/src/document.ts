import { call, Handle } from './engine.js';
import { encodeText } from './flatten.js';

/** One value of a document, as plain data. Offsets are indices into the string `EffectDocument.text`. */
export interface DocumentNode {
  readonly type: 'null' | 'boolean' | 'number' | 'string' | 'list' | 'object';
  /** The value of a boolean, number or string; else `null`. */
  readonly value: boolean | number | string | null;
  /** Its key in an object; else `null`. */
  readonly key: string | null;
  /** Where its key begins; `start` when it has none. */
  readonly keyStart: number;
  readonly start: number;
  /** Just past its last character. */
  readonly end: number;
  /** The members of a list or object, in the text's order; else empty. */
  readonly children: readonly DocumentNode[];
}

/**
 * JSON5 text that can be read as a tree and edited by path. An edit rewrites only the text that it must, so comments
 * and layout survive; one that fails throws, and leaves the document as it was.
 *
 * A path is steps joined by dots, as `emitters.flakes.init.0.value`. A step into an object is a key, and a step into
 * a list is an index or the `name` of a member. A backslash keeps the next character in the step.
 */
export class EffectDocument {
  readonly #handle: Handle;

  /** Reads a string, or bytes of UTF-8 or UTF-16. `name` is the file's name, for messages. Needs `mote-tools.wasm`: see `init`. */
  constructor(source: string | Uint8Array, name = 'effect') {
    const bytes = encodeText(source);
    this.#handle = new Handle('document', call('document_parse', bytes, bytes.length, name) as number);
  }

  get text(): string {
    return call('document_text', this.#handle.address) as string;
  }

  /** A copy of the tree at `path`, which is the root by default; `null` if nothing is there. */
  find(path = ''): DocumentNode | null {
    return call('document_find', this.#handle.address, path) as DocumentNode | null;
  }

  /** Replaces or adds the value at `path`. `value` is JSON5 text, such as `900` or `{ min: 1, max: 2 }`. */
  set(path: string, value: string): void {
    call('document_set', this.#handle.address, path, value);
  }

  /** Inserts JSON5 text into the list at `path`, which is made if it is missing. It goes last by default. */
  insert(path: string, value: string, index = -1): void {
    call('document_insert', this.#handle.address, path, index, value);
  }

  /** Removes a member of an object or list, with its comments. */
  remove(path: string): void {
    call('document_remove', this.#handle.address, path);
  }

  /** Moves a member of a list, with its comments, so that its index becomes `index`. */
  move(path: string, index: number): void {
    call('document_move', this.#handle.address, path, index);
  }

  /** Frees it now, where the garbage collector would later. Any further use throws. */
  dispose(): void {
    this.#handle.release();
  }
}
