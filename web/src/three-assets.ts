// three.js textures and geometries, as the assets that an effect names. They are known by their members, so that this
// entry point needs no three.js.

import type { BufferGeometry, Texture } from 'three';
import type { BoundAsset, MeshSource, PlainAsset } from './bindings.js';
import { MoteError } from './error.js';
import { readPixels } from './image.js';
import type { Pixels } from './types.js';

const isTexture = (asset: object): asset is Texture => 'isTexture' in asset;
const isGeometry = (asset: object): asset is BufferGeometry => 'isBufferGeometry' in asset;

function turnOver({ width, height, data }: Pixels): Pixels {
  const turned = new Uint8Array(data.length);
  for (let row = 0; row < height; row++) {
    turned.set(data.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
  }
  return { width, height, data: turned };
}

function pixelsOf(texture: Texture): Pixels {
  const image = texture.image as Partial<Pixels> | null;
  if ('isCompressedTexture' in texture || texture.isRenderTargetTexture) {
    throw new Error('its pixels are compressed, or only on the GPU');
  }
  if (!image || ('complete' in image && !image.complete)) {
    throw new Error("it has not loaded yet: await its loader's loadAsync first");
  }
  const { width = 0, height = 0, data } = image;
  if (!data) return readPixels(image as TexImageSource & Pick<Pixels, 'width' | 'height'>);
  const channels = data.BYTES_PER_ELEMENT === 1 ? data.length / (width * height) : 0;
  if (channels === 4) return { width, height, data };
  if (channels !== 1) throw new Error('its data must be one byte or four for each pixel');
  const grey = new Uint8Array(4 * data.length).map((_, at) => (at % 4 === 3 ? 255 : (data[at >> 2] ?? 0)));
  return { width, height, data: grey };
}

/** With `flipY`, an image's first row is the top of a plane. An ImageBitmap ignores that. */
function uprightPixelsOf(texture: Texture): Pixels {
  const isBitmap = typeof ImageBitmap !== 'undefined' && texture.image instanceof ImageBitmap;
  return texture.flipY && !isBitmap ? pixelsOf(texture) : turnOver(pixelsOf(texture));
}

function meshOf({ attributes, index }: BufferGeometry): MeshSource {
  const read = (name: string, size: number) => {
    const attribute = attributes[name];
    if (!attribute) return undefined;
    return new Float32Array(attribute.count * size).map((_, at) =>
      attribute.getComponent(Math.floor(at / size), at % size),
    );
  };
  const positions = read('position', 3);
  if (!positions) throw new Error('it has no position attribute');
  // In three.js, v grows upward.
  const uvs = read('uv', 2)?.map((value, at) => (at % 2 ? 1 - value : value));
  return { positions, indices: index?.array, normals: read('normal', 3), uvs };
}

/** @internal */
export function toPlainAsset(name: string, asset: BoundAsset): PlainAsset {
  try {
    if (isGeometry(asset)) return meshOf(asset);
    return isTexture(asset) ? uprightPixelsOf(asset) : (asset as PlainAsset);
  } catch (error) {
    throw new MoteError(`cannot use the asset "${name}": ${(error as Error).message}`);
  }
}
