import { MoteError } from './error.js';

interface NodeModules {
  'node:fs/promises': typeof import('node:fs/promises');
  'node:path': typeof import('node:path');
  'node:url': typeof import('node:url');
}

/** By a name that no bundler follows. */
function importFromNode<Name extends keyof NodeModules>(name: Name): Promise<NodeModules[Name]> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ name) as Promise<NodeModules[Name]>;
}

/** Measures a relative URL from the page or worker, and in Node takes it as a path. */
export async function resolveUrl(url: string | URL): Promise<URL> {
  if (url instanceof URL) return url;
  if (typeof document !== 'undefined') return new URL(url, document.baseURI);
  if (typeof location !== 'undefined') return new URL(url, location.href);
  // A scheme has at least two letters, where a Windows drive has one.
  return /^[a-z][a-z\d+.-]+:/i.test(url) ? new URL(url) : (await importFromNode('node:url')).pathToFileURL(url);
}

function isOnDisk(url: URL): boolean {
  return url.protocol === 'file:' && typeof process !== 'undefined';
}

/** Node's `fetch` reads no files. `advice` goes in the error if a server has no such file. */
export async function readUrl(url: URL, advice?: string): Promise<Uint8Array<ArrayBuffer>> {
  try {
    if (isOnDisk(url)) {
      return new Uint8Array(await (await importFromNode('node:fs/promises')).readFile(url));
    }
    const response = await fetch(url);
    const bytes = new Uint8Array(await response.arrayBuffer());
    const ending = advice ? `. ${advice}` : '';
    if (!response.ok) throw new Error(`the server answered ${response.status}${response.status === 404 ? ending : ''}`);
    if (isPage(bytes)) throw new Error(`the server sent a web page, as many do for a file that they lack${ending}`);
    return bytes;
  } catch (error) {
    throw new MoteError(
      `cannot read ${url.protocol === 'data:' ? 'a data: URL' : url.href}: ${(error as Error).message}`,
    );
  }
}

/** By its bytes, since some servers call any file that they do not know HTML. */
function isPage(bytes: Uint8Array): boolean {
  return /^\s*<(!doctype html|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 64)));
}

/** Where the longest start of the path that exists really lies, ending in a slash; nothing for a link to nowhere. */
async function followLinks(url: URL): Promise<string | undefined> {
  const files = await importFromNode('node:fs/promises');
  const paths = await importFromNode('node:path');
  let path = (await importFromNode('node:url')).fileURLToPath(url);
  while (path !== paths.dirname(path) && !(await files.lstat(path).catch(() => false))) path = paths.dirname(path);
  const real = await files.realpath(path).catch(() => undefined);
  return real && paths.join(real, paths.sep);
}

/** Reads a texture or mesh. The engine has judged its path as text, but on a disk a link may still leave the root. */
export async function readAsset(file: URL, root: URL, advice?: string): Promise<Uint8Array<ArrayBuffer>> {
  if (isOnDisk(file)) {
    const [place, folder] = await Promise.all([file, root].map(followLinks));
    if (!folder || !place?.startsWith(folder)) {
      throw new MoteError('its links do not end inside the asset root; name a folder that holds it with assetRoot');
    }
  }
  return readUrl(file, advice);
}
