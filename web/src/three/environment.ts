// The engine's ambient light is one colour, so a scene's environment map counts as its mean.

import { Color, DataUtils, HalfFloatType, type Texture } from 'three';

/** The numbers of a picture, or of one face of a cube. A `DataTexture` has them. */
interface Texels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array;
}

/** A picture that the browser holds is shrunk to this many pixels a side. */
const SAMPLE_SIDE = 128;

const means = new WeakMap<Texture, { readonly version: number; readonly color: Color }>();

function texelsOf(image: object): Texels {
  if ('isDataTexture' in image) return (image as unknown as Texture).image as Texels;
  if ('data' in image) return image as Texels;
  const context = new OffscreenCanvas(SAMPLE_SIDE, SAMPLE_SIDE).getContext('2d', { willReadFrequently: true });
  context?.drawImage(image as CanvasImageSource, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
  return context?.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE) as Texels;
}

/** Reads every texel, since a sun may be only a few of them and hold most of the light. */
function measure(map: Texture, faces: readonly Texels[]): Color {
  const [sum, texel] = [new Color(0, 0, 0), new Color()];
  let area = 0;
  for (const { width, height, data } of faces) {
    const channels = data.length / (width * height);
    const unit = data.BYTES_PER_ELEMENT === 1 ? 255 : 1;
    const isHalf = map.type === HalfFloatType;
    const read = (at: number) => (isHalf ? DataUtils.fromHalfFloat(data[at] ?? 0) : (data[at] ?? 0) / unit);
    for (let row = 0; row < height; row++) {
      // The rows of a panorama cover less of the sphere toward its poles.
      const weight = faces.length > 1 ? 1 : Math.sin((Math.PI * (row + 0.5)) / height);
      for (let at = row * width * channels; at < (row + 1) * width * channels; at += channels) {
        texel.setRGB(read(at), read(at + 1), read(at + 2), map.colorSpace);
        if (Number.isFinite(texel.r + texel.g + texel.b)) sum.add(texel.multiplyScalar(weight));
      }
      area += weight * width;
    }
  }
  return sum.multiplyScalar(1 / area);
}

/** The mean of a panorama or a cube map, in linear light. One whose pixels are only on the GPU counts as white. @internal */
export function meanLightOf(map: Texture): Color {
  const known = means.get(map);
  if (known?.version === map.version) return known.color.clone();
  if (map.isRenderTargetTexture || 'isCompressedTexture' in map) return new Color(1, 1, 1);
  if (map.version === 0) return new Color(0, 0, 0); // it has not loaded yet
  const images = [map.image as { width: number }].flat();
  if (!images.every(({ width }) => width > 0)) return new Color(1, 1, 1); // such as a bitmap that was closed after its upload
  const color = measure(map, images.map(texelsOf));
  means.set(map, { version: map.version, color });
  return color.clone();
}
