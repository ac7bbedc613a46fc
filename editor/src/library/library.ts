/** The user's effects, and which of them this tab has open. Opening one never replaces another. */
import { type BundledEffect, bundledEffects, newEffect } from '../files/bundled';
import { type Work, workOf } from '../model/history';
import { currentWork, load, rename, show, useEditor } from '../state/editor';
import { announce, latestOnly } from '../state/notices';
import { type Entry, onChange, read, readEntries, remove } from './database';
import { copyOf, Keeper } from './keeper';

/** What a tab remembers through a reload. A bundled effect joins the library only once it has been changed. */
interface Bookmark {
  id: string;
  bundled?: string;
}

const bookmarkKey = 'mote-editor open';

let open: Keeper | undefined;

export const openId = () => open?.id;

function setBookmark(bookmark: Bookmark): void {
  try {
    sessionStorage.setItem(bookmarkKey, JSON.stringify(bookmark));
  } catch {
    // A browser that refuses this refuses the database too, which the user is told of.
  }
}

function switchTo(keeper: Keeper, bundled?: string): void {
  if (open) open.onReplace = undefined;
  open = keeper;
  keeper.onReplace = () => {
    setBookmark({ id: keeper.id });
    show(keeper.work);
  };
  setBookmark({ id: keeper.id, bundled });
  load(keeper.work);
}

/** The keeper that this page already has for an effect, which may be ahead of the database. */
const heldKeeper = (id: string) => [open, ...Keeper.behind].find((keeper) => keeper?.id === id);

export async function keeperOf(id: string): Promise<Keeper | undefined> {
  const held = heldKeeper(id);
  const stored = held ? undefined : await read(id);
  return held ?? (stored && Keeper.of(stored));
}

export function addEffect(work: Work): Keeper {
  const keeper = new Keeper(work);
  keeper.keep();
  return keeper;
}

export const openEffect = (work: Work) => switchTo(addEffect(work));

export const openBundled = ({ name, text }: BundledEffect) => switchTo(new Keeper(workOf(name, text)), name);

/** Tells whether the library has it. */
export async function openKept(id: string): Promise<boolean> {
  const keeper = await keeperOf(id);
  if (keeper && keeper !== open) switchTo(keeper);
  return keeper !== undefined;
}

/** Opens what this tab had open before a reload, and tells whether there was such a thing. */
export async function reopen(): Promise<boolean> {
  const bookmark = JSON.parse(sessionStorage.getItem(bookmarkKey) ?? 'null') as Bookmark | null;
  if (!bookmark) return false;
  if (await openKept(bookmark.id)) return true;
  const bundled = [newEffect, ...bundledEffects].find(({ name }) => name === bookmark.bundled);
  if (bundled) openBundled(bundled);
  return bundled !== undefined;
}

/** The latest first. What the browser has refused to store is among them, for as long as the page is open. */
export async function listEffects(): Promise<Entry[]> {
  const unwritten = () => Array.from(Keeper.behind, (keeper) => keeper.unwritten().entry);
  const stored = await readEntries().catch(() => []);
  const byId = new Map([...stored, ...unwritten()].map((entry) => [entry.id, entry]));
  return [...byId.values()].sort((a, b) => b.changedAt - a.changedAt);
}

export async function openLatest(except?: string): Promise<void> {
  const latest = (await listEffects()).find(({ id }) => id !== except);
  if (!latest || !(await openKept(latest.id))) openBundled(newEffect);
}

export async function renameEffect(id: string, name: string): Promise<void> {
  const keeper = await keeperOf(id);
  if (keeper === open) rename(name);
  else keeper?.keep({ ...keeper.work, name });
}

export async function copyEffect(id: string): Promise<void> {
  const keeper = await keeperOf(id);
  if (keeper) addEffect(copyOf(keeper.work));
}

export async function deleteEffect(id: string): Promise<void> {
  if (id === open?.id) await openLatest(id);
  heldKeeper(id)?.settle();
  await remove(id);
}

const otherTabNews = {
  changed: 'was changed in another tab, and is shown as it now is. The two tabs share one undo history.',
  deleted: 'was deleted in another tab. Change it here to keep it.',
};

/** Stores each change to the open effect, and follows those that other tabs make while this one is in sight. */
export function keepInStep(): void {
  useEditor.subscribe((state) => {
    const work = currentWork(state);
    if (open && (work.present !== open.work.present || work.name !== open.work.name)) open.keep(work);
  });
  const catchUp = latestOnly('The work of another tab could not be read', async () => {
    const keeper = document.hidden ? undefined : open;
    const news = await keeper?.catchUp();
    if (news && keeper === open) announce(`${currentWork().name} ${otherTabNews[news]}`);
  });
  onChange((id) => id === open?.id && catchUp());
  document.addEventListener('visibilitychange', catchUp);
}
