/** Keeps one effect in the database as it changes, and never writes over what another tab has done to it. */
import { stemOf } from '../files/save';
import { newId, type Work, workOf } from '../model/history';
import { announce, latestOnly } from '../state/notices';
import { type Entry, read, readEntry, type Stored, write } from './database';
import { keysOf, pack, type Part, type Parts, unpack } from './packing';

/** A change that the database may not have yet, with only the parts that its `base` revision lacks. */
export interface Unwritten {
  entry: Entry;
  base: string | undefined;
  parts: [key: string, part: Part][];
}

export const copyOf = (work: Work): Work => ({ ...work, name: `${stemOf(work.name)} copy.mote.json` });

export class Keeper {
  /** Those whose latest change is not in the database yet, or was refused by it. */
  static readonly behind = new Set<Keeper>();

  /** Called when it is the keeper that changes `work`, and not `keep`. */
  onReplace: (() => void) | undefined;
  /** Called once, when the database next has every change. */
  onWritten: (() => void) | undefined;
  #id: string;
  #work: Work;
  #parts: Parts = new Map();
  /** The stored version that `work` was made from. */
  #base: (Pick<Entry, 'revision'> & Partial<Pick<Entry, 'work'>>) | undefined;
  #run = newId();
  #changedAt = Date.now();

  /** Nothing is stored until `keep` is called. */
  constructor(work: Work, id = newId()) {
    this.#work = work;
    this.#id = id;
  }

  static of(stored: Stored): Keeper {
    const keeper = new Keeper(workOf('', ''), stored.entry.id);
    keeper.#adopt(stored);
    return keeper;
  }

  /** Goes on with a write that a closed page began. `stored` has the parts that were written before. */
  static resume({ entry, base, parts }: Unwritten, stored: Stored | undefined): Keeper {
    const keeper = Keeper.of({ entry, parts: new Map([...(stored?.parts ?? []), ...parts]) });
    keeper.#base = base === undefined ? undefined : { revision: base, work: stored?.entry.work };
    keeper.#run = entry.run;
    keeper.keep();
    return keeper;
  }

  get id(): string {
    return this.#id;
  }

  get work(): Work {
    return this.#work;
  }

  keep(work = this.#work): void {
    this.#work = work;
    this.#changedAt = Date.now();
    Keeper.behind.add(this);
    this.#writeSoon();
  }

  unwritten(): Unwritten {
    const { entry, parts } = this.#pack();
    const written = keysOf(this.#base?.work);
    return { entry, base: this.#base?.revision, parts: [...parts].filter(([key]) => !written.has(key)) };
  }

  /** Takes up what another tab has done. If this one has changes too, its next write makes a copy instead. */
  async catchUp(): Promise<'changed' | 'deleted' | undefined> {
    const base = this.#base;
    if (Keeper.behind.has(this) || (await readEntry(this.#id))?.revision === base?.revision) return undefined;
    const stored = await read(this.#id);
    if (Keeper.behind.has(this) || base !== this.#base) return undefined;
    if (!stored) {
      this.#base = undefined;
      return 'deleted';
    }
    this.#adopt(stored);
    this.onReplace?.();
    return 'changed';
  }

  /** Ends the run of writes: the last one is done, or the effect is being deleted. */
  settle(): void {
    Keeper.behind.delete(this);
    this.#run = newId();
    this.onWritten?.();
    this.onWritten = undefined;
  }

  #adopt({ entry, parts }: Stored): void {
    this.#work = unpack(entry.work, parts);
    this.#parts = parts;
    this.#base = entry;
  }

  #pack(): Stored {
    const { work, parts } = pack(this.#work, this.#parts);
    this.#parts = parts;
    return { entry: { id: this.#id, revision: newId(), run: this.#run, changedAt: this.#changedAt, work }, parts };
  }

  readonly #writeSoon = latestOnly('This browser is not keeping your work, so save it', async () => {
    if (!Keeper.behind.has(this)) return;
    const work = this.#work;
    const version = this.#pack();
    if (await write(version, this.#base?.revision)) {
      this.#base = version.entry;
      if (work === this.#work) this.settle();
    } else {
      this.#becomeCopy();
    }
  });

  #becomeCopy(): void {
    const { name } = this.#work;
    this.#id = newId();
    this.#base = undefined;
    this.keep(copyOf(this.#work));
    this.onReplace?.();
    announce(`Another tab changed ${name} too. Both are in the gallery, and yours is now ${this.#work.name}.`);
  }
}
