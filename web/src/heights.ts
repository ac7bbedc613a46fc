import type { Pixels } from './types.js';

const PNG_SIGNATURE = '137,80,78,71';
/** Where a PNG file's header gives the bits of each channel. */
const DEPTH_OFFSET = 24;

/** An image's red, from 0 to 1. `pixels` is the file as it was decoded for a texture. @internal */
export async function decodeHeights(file: Uint8Array, pixels: Pixels): Promise<Float32Array> {
  const heights = new Float32Array(pixels.width * pixels.height);
  const has16Bits = file.subarray(0, 4).join() === PNG_SIGNATURE && file[DEPTH_OFFSET] === 16;
  if (!has16Bits) return heights.map((_, at) => (pixels.data[4 * at] as number) / 255);

  // A browser's decoder keeps 8 bits, which would turn a slope into steps. Only such files cost this download.
  const { decode } = await import('fast-png');
  try {
    const { data, channels } = decode(file);
    return heights.map((_, at) => (data[channels * at] as number) / 65535);
  } catch (cause) {
    throw new Error('the PNG image is damaged or cut short; save it again', { cause });
  }
}
