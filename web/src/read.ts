import { MoteError } from './error.js';

interface NodeModules {
  'node:fs/promises': typeof import('node:fs/promises');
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

/** Node's `fetch` reads no files. */
export async function readUrl(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  try {
    if (url.protocol === 'file:' && typeof process !== 'undefined') {
      return new Uint8Array(await (await importFromNode('node:fs/promises')).readFile(url));
    }
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new MoteError(`cannot read ${url.href}: ${(error as Error).message}`);
  }
}
