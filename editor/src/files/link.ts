/** A link that holds the effect and its files, as a ZIP after the "#", which a browser sends to no server. */
import { strToU8, unzipSync, zipSync } from 'fflate';
import type { Project } from '../model/history';
import { notify, reasonOf } from '../state/notices';
import { decodeEffect, largestFile, openEffect } from './open';
import { savedText, stemOf } from './save';

const prefix = '#effect=';
const suffix = '.mote.json';

export function linkTo(project: Project): string {
  const entries = {
    ...Object.fromEntries(project.files),
    [stemOf(project.name) + suffix]: strToU8(savedText(project)),
  };
  const binary = Array.from(zipSync(entries, { level: 9 }), (byte) => String.fromCharCode(byte)).join('');
  return new URL(prefix + btoa(binary).replaceAll('=', '').replaceAll('+', '-').replaceAll('/', '_'), location.href)
    .href;
}

function unpack(encoded: string): Map<string, Uint8Array> {
  const bytes = Uint8Array.from(atob(encoded.replaceAll('-', '+').replaceAll('_', '/')), (letter) =>
    letter.charCodeAt(0),
  );
  let total = 0;
  const filter = ({ originalSize }: { originalSize: number }) => {
    total += originalSize;
    if (total > largestFile) throw new Error('it unpacks to over 64 MiB');
    return true;
  };
  return new Map(Object.entries(unzipSync(bytes, { filter })));
}

/** Opens the effect in the page's address, if it has one, and takes it out of there so that a reload keeps later work. */
export function openLink(): void {
  const { hash } = location;
  if (!hash.startsWith(prefix)) return;
  history.replaceState(null, '', location.pathname + location.search);
  try {
    const files = unpack(hash.slice(prefix.length));
    const [name, bytes] = [...files].find(([file]) => file.endsWith(suffix)) ?? [];
    if (!name || !bytes) throw new Error('it holds no effect');
    files.delete(name);
    openEffect(name, decodeEffect(name, bytes), files);
  } catch (error) {
    notify(`The link is damaged or cut short: ${reasonOf(error)}`, true);
  }
}
