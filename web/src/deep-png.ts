// The heights in a PNG with 16 bits. A browser's own decoder keeps only 8, which would turn a slope into steps.

/** The first column and row of each pass, and its steps along both. */
type Pass = readonly [number, number, number, number];

// prettier-ignore
const INTERLACED: readonly Pass[] = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
const CHANNELS: Record<number, number | undefined> = { 0: 1, 2: 3, 4: 2, 6: 4 };
const [PNG, IDAT] = [0x89504e47, 0x49444154];

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** @internal */
export function isDeepPng(bytes: Uint8Array): boolean {
  return bytes.length > 32 && viewOf(bytes).getUint32(0) === PNG && bytes[24] === 16;
}

/** Reads `size` bytes of the pixels' stream, and no more. */
async function inflate(bytes: Uint8Array<ArrayBuffer>, size: number): Promise<Uint8Array> {
  const file = viewOf(bytes);
  const chunks = [];
  for (let at = 8; at + 8 <= bytes.length; at += 12 + file.getUint32(at)) {
    if (file.getUint32(at + 4) === IDAT) chunks.push(bytes.subarray(at + 8, at + 8 + file.getUint32(at)));
  }
  const reader = new Blob(chunks).stream().pipeThrough<Uint8Array>(new DecompressionStream('deflate')).getReader();
  const result = new Uint8Array(size);
  for (let filled = 0; filled < size;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) throw new Error('the PNG image is damaged or cut short; save it again');
    result.set(value.subarray(0, size - filled), filled);
    filled += value.length;
  }
  await reader.cancel().catch(() => undefined);
  return result;
}

function predict(filter: number | undefined, left: number, above: number, corner: number): number {
  if (filter !== 4) return filter === 1 ? left : filter === 2 ? above : filter === 3 ? (left + above) >> 1 : 0;
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}

/** The red of each pixel, from 0 to 1. The engine has checked the size. @internal */
export async function decodeDeepPng(
  bytes: Uint8Array<ArrayBuffer>,
  width: number,
  height: number,
): Promise<Float32Array> {
  const pixelSize = 2 * (CHANNELS[bytes[25] as number] ?? 1);
  const passes = (bytes[28] ? INTERLACED : [[0, 0, 1, 1] as const])
    .map(([left, top, across, down]) => {
      const [columns, rows] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
      return { first: top * width + left, across, down, columns, rows, rowSize: 1 + columns * pixelSize };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);
  const data = await inflate(
    bytes,
    passes.reduce((size, { rows, rowSize }) => size + rows * rowSize, 0),
  );

  const heights = new Float32Array(width * height);
  const byte = (at: number, exists: number): number => (exists ? (data[at] as number) : 0);
  let start = 0;
  for (const { first, across, down, columns, rows, rowSize } of passes) {
    for (let y = 0; y < rows; y++, start += rowSize) {
      for (let x = 0; x < columns; x++) {
        // A filter works on each byte of a pixel apart, so only the two of the red are needed.
        const red = start + 1 + x * pixelSize;
        for (let at = red; at < red + 2; at++) {
          const corner = byte(at - pixelSize - rowSize, x && y);
          data[at] = byte(at, 1) + predict(data[start], byte(at - pixelSize, x), byte(at - rowSize, y), corner);
        }
        heights[first + y * down * width + x * across] = (byte(red, 1) * 256 + byte(red + 1, 1)) / 65535;
      }
    }
  }
  return heights;
}
