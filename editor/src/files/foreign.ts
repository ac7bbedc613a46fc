/** Turns another tool's file into effects, with the engine's own importers. */
import { importEffects, importFormat, MoteError } from 'mote-particles';
import { baseName, namedFiles, plainPath } from '../model/assets';
import { type Work, workOf } from '../model/history';
import { bytesOf, type Incoming } from './browser';
import { suffix } from './save';

export interface Converted {
  works: Work[];
  /** The foreign format's name. */
  format?: string;
  warnings: string[];
}

/** The importer's advice is for the command. */
const inOwnWords = (reason: string) =>
  reason
    .replace(/\. If it lies in another folder.*/, '. To use it, drop it together with this file')
    .replace(
      /which is not among those that can be imported.*/,
      'which the editor does not read; try the command "mote import"',
    );

/** `others` came with the file, and `onUse` hears which of them it names. */
export async function convert(
  file: Incoming,
  bytes: Uint8Array,
  others: Incoming[],
  onUse: (other: Incoming) => void,
): Promise<Converted> {
  const used = new Set<Incoming>();
  const readFile = async (path: string) => {
    const found =
      others.find((other) => plainPath(other.path) === plainPath(path)) ??
      others.find((other) => baseName(other.path) === baseName(path));
    if (!found) throw new Error('it was not dropped');
    used.add(found);
    return bytesOf(found.contents);
  };
  try {
    const made = await importEffects(bytes, { name: plainPath(file.path), readFile, embedTextures: false });
    for (const other of used) onUse(other);
    const files = new Map(made.assets.map(({ name, bytes }) => [name, bytes]));
    return {
      works: made.effects.map(({ name, text }) => workOf(name + suffix, text, namedFiles({ text, files }))),
      format: importFormat(bytes) ?? undefined,
      warnings: made.warnings.map(({ reason }) => `Warning: ${inOwnWords(reason)}.`),
    };
  } catch (error) {
    if (!(error instanceof MoteError)) throw error;
    throw new Error(inOwnWords(error.reason), { cause: error });
  }
}
