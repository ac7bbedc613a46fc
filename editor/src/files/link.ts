/** A link that holds the effect and its files, as a ZIP after the "#", which a browser sends to no server. */
import { openEffect } from '../library/library';
import { type Project, workOf } from '../model/history';
import { closeDialog } from '../state/layout';
import { notify, reasonOf } from '../state/notices';
import { decodeText } from './read';
import { folderOf, suffix } from './save';
import { unzip, zip } from './zip';

const prefix = '#effect=';

export function linkTo(project: Project): string {
  const binary = Array.from(zip(folderOf(project)), (byte) => String.fromCharCode(byte)).join('');
  return new URL(prefix + btoa(binary).replaceAll('=', '').replaceAll('+', '-').replaceAll('/', '_'), location.href)
    .href;
}

function decode(encoded: string): Uint8Array {
  return Uint8Array.from(atob(encoded.replaceAll('-', '+').replaceAll('_', '/')), (letter) => letter.charCodeAt(0));
}

/** Opens the effect in the page's address, if it has one, and takes it out of there so that a reload keeps later work. */
export function openLink(): void {
  const { hash } = location;
  if (!hash.startsWith(prefix)) return;
  history.replaceState(null, '', location.pathname + location.search);
  try {
    const files = unzip(decode(hash.slice(prefix.length)));
    const [name, bytes] = [...files].find(([file]) => file.endsWith(suffix)) ?? [];
    if (!name || !bytes) throw new Error('it holds no effect');
    files.delete(name);
    openEffect(workOf(name, decodeText(bytes), files));
    closeDialog();
  } catch (error) {
    notify(`The link is damaged or cut short: ${reasonOf(error)}`, true);
  }
}
