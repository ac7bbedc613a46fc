/**
 * The library in IndexedDB, which every tab shares.
 * Its keys are `['entry', id]`, `['part', id, key]` and `['thumbnail', id]`.
 */
import { createStore, get, promisifyRequest, set } from 'idb-keyval';
import type { Work } from '../model/history';
import { keysOf, type PackedStep, type Part, type Parts } from './packing';

export interface Entry {
  id: string;
  /** New with each write. */
  revision: string;
  /** Shared by the writes that one tab makes in a row. A rescued write may replace any of its own run. */
  run: string;
  changedAt: number;
  work: Work<PackedStep>;
}

export interface Stored {
  entry: Entry;
  parts: Parts;
}

export interface Thumbnail {
  /** Names the version of the effect that was drawn. */
  look: string;
  uri: string | undefined;
}

const database = createStore('mote-editor', 'library');

const under = (...prefix: string[]) => IDBKeyRange.bound(prefix, [...prefix, []]);
const entryIn = (store: IDBObjectStore, id: string) => promisifyRequest<Entry | undefined>(store.get(['entry', id]));

const channelName = 'mote-editor';
const channel = new BroadcastChannel(channelName);

/** Hears of each effect that is written or removed, by any tab, this one too. Returns a function that stops it. */
export function onChange(listener: (id: string) => void): () => void {
  const receiver = new BroadcastChannel(channelName);
  receiver.onmessage = ({ data }: MessageEvent<string>) => listener(data);
  return () => receiver.close();
}

export async function readEntries(): Promise<Entry[]> {
  return database('readonly', (store) => promisifyRequest<Entry[]>(store.getAll(under('entry'))));
}

export const readEntry = (id: string) => database('readonly', (store) => entryIn(store, id));

export function read(id: string): Promise<Stored | undefined> {
  return database('readonly', async (store) => {
    const [entry, parts] = await Promise.all([
      entryIn(store, id),
      promisifyRequest<[key: string, part: Part][]>(store.getAll(under('part', id))),
    ]);
    return entry && { entry, parts: new Map(parts) };
  });
}

/** Writes a version that was made from the revision `base`, or gives false if another tab has written since. */
export function write({ entry, parts }: Stored, base: string | undefined): Promise<boolean> {
  const { id } = entry;
  return database('readwrite', async (store) => {
    const old = await entryIn(store, id);
    if (old && old.revision !== base && old.run !== entry.run) return false;
    const oldKeys = keysOf(old?.work);
    for (const key of oldKeys) if (!parts.has(key)) store.delete(['part', id, key]);
    for (const [key, part] of parts) if (!oldKeys.has(key)) store.put([key, part], ['part', id, key]);
    store.put(entry, ['entry', id]);
    await promisifyRequest(store.transaction);
    channel.postMessage(id);
    return true;
  });
}

export function remove(id: string): Promise<void> {
  return database('readwrite', async (store) => {
    for (const kind of ['entry', 'part', 'thumbnail']) store.delete(under(kind, id));
    await promisifyRequest(store.transaction);
    channel.postMessage(id);
  });
}

export const readThumbnail = (id: string) => get<Thumbnail>(['thumbnail', id], database);
export const writeThumbnail = (id: string, thumbnail: Thumbnail) => set(['thumbnail', id], thumbnail, database);
