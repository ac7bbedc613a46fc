/** Files into and out of the page. */

export function chooseFiles(accept: string, multiple = false): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(Array.from(input.files ?? []));
    input.click();
  });
}

/** A file that was chosen, dropped or unpacked, with its path from the top of what came. */
export interface Incoming {
  path: string;
  contents: Blob;
}

export const incoming = (file: File): Incoming => ({ path: file.name, contents: file });

async function filesUnder(entry: FileSystemEntry): Promise<Incoming[]> {
  if (entry.isFile) {
    const contents = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return [{ path: entry.fullPath.slice(1), contents }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Incoming[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

/** What was dropped, with all that is in any folder. Call it during the event, after which the drop is unreadable. */
export async function droppedFiles({ items }: DataTransfer): Promise<Incoming[]> {
  const found = Array.from(items, async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : file ? [incoming(file)] : [];
  });
  return (await Promise.all(found)).flat();
}

export async function bytesOf(contents: Blob | Response): Promise<Uint8Array> {
  return new Uint8Array(await contents.arrayBuffer());
}

export function blobOf(bytes: Uint8Array, type = ''): Blob {
  return new Blob([bytes as Uint8Array<ArrayBuffer>], { type });
}

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function dataUri(contents: Blob): Promise<string> {
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(reader.error?.message));
    reader.readAsDataURL(contents);
  });
}
