// three.js textures and geometries, as the assets that an effect names.

import { RGBAFormat, RedFormat, type BufferGeometry, type Texture } from 'three';
import type { BoundAsset, MeshSource } from '../bindings.js';
import { MoteError } from '../error.js';
import { readPixels } from '../image.js';
import type { Pixels } from '../types.js';

/** A texture must have loaded, and is copied with the way up that it has on a `PlaneGeometry`. */
export type Asset = Texture | BufferGeometry | BoundAsset;

function turnOver({ width, height, data }: Pixels): Pixels {
  const turned = new Uint8Array(data.length);
  for (let row = 0; row < height; row++)
    turned.set(data.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
  return { width, height, data: turned };
}

function pixelsOf(texture: Texture): Pixels {
  const image = texture.image as Partial<Pixels> | null;
  if ('isCompressedTexture' in texture || texture.isRenderTargetTexture)
    throw new Error('its pixels are only on the GPU');
  if (!image || ('complete' in image && !image.complete))
    throw new Error("it has not loaded yet: await its loader's loadAsync first");
  const { width = 0, height = 0, data } = image;
  if (!data) return readPixels(image as TexImageSource & Pick<Pixels, 'width' | 'height'>);
  if (data.BYTES_PER_ELEMENT === 1 && texture.format === RGBAFormat) return { width, height, data };
  if (data.BYTES_PER_ELEMENT !== 1 || texture.format !== RedFormat)
    throw new Error('its data must be bytes, in RGBAFormat or RedFormat');
  return {
    width,
    height,
    data: new Uint8Array(4 * data.length).map((_, at) => (at % 4 === 3 ? 255 : (data[at >> 2] ?? 0))),
  };
}

function meshOf({ attributes, index }: BufferGeometry): MeshSource {
  const read = (name: string, size: number) => {
    const attribute = attributes[name];
    return (
      attribute &&
      new Float32Array(attribute.count * size).map((_, at) => attribute.getComponent(Math.floor(at / size), at % size))
    );
  };
  const positions = read('position', 3);
  if (!positions) throw new Error('it has no position attribute');
  // In three.js, v grows upward.
  const uvs = read('uv', 2)?.map((value, at) => (at % 2 ? 1 - value : value));
  return { positions, indices: index?.array, normals: read('normal', 3), uvs };
}

function convert(asset: Asset): BoundAsset {
  if ('isBufferGeometry' in asset) return meshOf(asset);
  if (!('isTexture' in asset)) return asset;
  // With flipY, the first row is the top. An ImageBitmap ignores that.
  const isBitmap = typeof ImageBitmap !== 'undefined' && asset.image instanceof ImageBitmap;
  return asset.flipY && !isBitmap ? pixelsOf(asset) : turnOver(pixelsOf(asset));
}

/** @internal */
export function convertAssets(assets: Readonly<Record<string, Asset>>): Record<string, BoundAsset> {
  const entries = Object.entries(assets).map(([name, asset]) => {
    try {
      return [name, convert(asset)] as const;
    } catch (error) {
      throw new MoteError(`cannot use the asset "${name}": ${(error as Error).message}`);
    }
  });
  return Object.fromEntries(entries);
}
