/** A folder as a ZIP, which is what Save writes for an effect with files, and what a link holds. */
import { unzipSync, zipSync } from 'fflate';
import { plainPath } from '../model/assets';

export type Folder = Map<string, Uint8Array>;

const mostMebibytes = 256;

export function zip(folder: Folder): Uint8Array {
  return zipSync(Object.fromEntries(folder));
}

export function unzip(bytes: Uint8Array): Folder {
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    total += originalSize;
    if (total > mostMebibytes * 2 ** 20) throw new Error(`it unpacks to over ${mostMebibytes} MiB`);
    return !/[/\\]$/.test(name);
  };
  return new Map(Object.entries(unzipSync(bytes, { filter })).map(([name, contents]) => [plainPath(name), contents]));
}
