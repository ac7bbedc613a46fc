// The engine's ambient light is one colour, so a scene's environment map counts as its mean.

import { Color, DataUtils, HalfFloatType, type Scene, type Texture, type WebGLRenderer } from 'three';
import { probeMean } from './probe.js';

/** The numbers of a picture, or of one face of a cube. A `DataTexture` has them. */
interface Texels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array;
}

/** A picture that the browser holds is shrunk to this many pixels a side. */
const SAMPLE_SIDE = 128;

const means = new WeakMap<Texture, { readonly version: number; readonly color: Color }>();

/** The latest look at a scene's map on the GPU. Its colour stands until the next arrives, so a new map does not flicker. */
interface Reading {
  map?: Texture;
  version?: number;
  color: Color;
  pending?: Promise<void> | undefined;
}

const readings = new WeakMap<object, Reading>();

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

/** A bitmap that was closed after its upload has no width. */
function isOnlyOnGpu(map: Texture): boolean {
  if (map.isRenderTargetTexture || 'isCompressedTexture' in map) return true;
  return map.version > 0 && ![map.image as { width: number }].flat().every(({ width }) => width > 0);
}

/** A `CubeCamera` counts its renders in the second. */
const versionOnGpu = (map: Texture): number => map.version + map.pmremVersion;

/** The mean of a scene's panorama or cube map, in linear light. It is black until there is something to read. @internal */
export function meanLightOf(map: Texture, scene: object): Color {
  const known = means.get(map);
  if (known?.version === map.version) return known.color.clone();
  if (isOnlyOnGpu(map)) return readings.get(scene)?.color.clone() ?? new Color(0, 0, 0);
  if (map.version === 0) return new Color(0, 0, 0); // it has not loaded yet
  const color = measure(map, [map.image as object].flat().map(texelsOf));
  means.set(map, { version: map.version, color });
  return color.clone();
}

function mapToRead({ environment: map }: Partial<Scene>, reading: Reading | undefined): Texture | undefined {
  if (!map || means.get(map)?.version === map.version || !isOnlyOnGpu(map)) return undefined;
  return reading?.map === map && reading.version === versionOnGpu(map) ? undefined : map;
}

async function read(scene: Partial<Scene>, reading: Reading, renderer: WebGLRenderer): Promise<void> {
  await Promise.resolve(); // for any render that is under way to end
  const map = mapToRead(scene, reading);
  if (!map) return;
  Object.assign(reading, { map, version: versionOnGpu(map) });
  // A device that cannot read floats back, or that was lost meanwhile, still gets some light.
  reading.color = await probeMean(map, renderer).catch(() => new Color(1, 1, 1));
}

/** If the scene's map is only on the GPU, and has changed, has the renderer measure it for `meanLightOf`. @internal */
export function readEnvironment(scene: object, renderer: object): Promise<void> | undefined {
  if (!mapToRead(scene, readings.get(scene))) return readings.get(scene)?.pending;
  const reading = readings.get(scene) ?? { color: new Color(0, 0, 0) };
  readings.set(scene, reading);
  return (reading.pending ??= read(scene, reading, renderer as WebGLRenderer).finally(() => {
    reading.pending = undefined;
  }));
}
