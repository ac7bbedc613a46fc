/** A browser reads many kinds of picture that some hosts do not. They leave the editor as PNG. */
import { blobOf, bytesOf } from './browser';

const signatures = { 'image/png': [0x89, 0x50, 0x4e, 0x47], 'image/jpeg': [0xff, 0xd8, 0xff] };

/** The media type, if it is one that every host reads. A file's name may lie about that. */
export function portableType(bytes: Uint8Array): string | undefined {
  return Object.entries(signatures).find(([, start]) => start.every((byte, index) => bytes[index] === byte))?.[0];
}

export async function decodePicture(bytes: Uint8Array): Promise<ImageBitmap> {
  try {
    return await createImageBitmap(blobOf(bytes), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  } catch (cause) {
    throw new Error('it is not a picture that this browser can read', { cause });
  }
}

export async function toPng(bytes: Uint8Array): Promise<Uint8Array> {
  const picture = await decodePicture(bytes);
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  // A 2D canvas would premultiply, and lose the colour of faint pixels.
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(picture);
  return bytesOf(await canvas.convertToBlob());
}
