import {
  DataArrayTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  NearestMipmapNearestFilter,
  RepeatWrapping,
} from 'three';
import type { Drawing, TextureMap } from '../material.js';
import type { Pixels } from '../types.js';

/** How many frames a texture is kept for after its last use. */
const PATIENCE = 600;

/** The most layers that every WebGL 2 takes. */
const MOST_LAYERS = 256;

/**
 * A sheet with a layer for each cell, so that filtering never crosses from one to the next. If there are too many, several
 * share a layer, one above another. They start a power of two apart, so that they stay apart in every mipmap level.
 * @internal
 */
export class SheetTexture extends DataArrayTexture {
  /** Its row of the shader's `u_sheets`. */
  readonly sheet: readonly number[];

  constructor({ texture: { columns, rows, asStored }, nearest, repeats }: TextureMap, sheet: Pixels) {
    const [width, height] = [sheet.width / columns, sheet.height / rows];
    const stacked = Math.ceil((columns * rows) / MOST_LAYERS);
    const layers = Math.ceil((columns * rows) / stacked);
    const pitch = stacked > 1 ? MathUtils.ceilPowerOfTwo(height) : height;
    const texels = new Uint8Array(4 * width * pitch * stacked * layers);
    stackCells(sheet, columns, rows, pitch, texels);
    if (!asStored) premultiply(texels);

    super(texels, width, pitch * stacked, layers);
    const lastLevel = Math.floor(Math.log2(Math.min(stacked > 1 ? pitch : Infinity, Math.max(width, height))));
    this.sheet = [width, height, repeats ? -stacked : stacked, nearest ? 0 : lastLevel];
    if (repeats) this.wrapS = this.wrapT = RepeatWrapping;
    if (!nearest) {
      this.magFilter = LinearFilter;
      this.minFilter = LinearMipmapLinearFilter;
      this.generateMipmaps = true;
    } else {
      // With one level this is the nearest texel. WebGPURenderer would give plain NearestFilter no sampler.
      this.minFilter = NearestMipmapNearestFilter;
    }
    this.needsUpdate = true;
  }
}

/** The GPU's copies of the textures that batches have lately used. @internal */
export class Textures {
  readonly #entries = new Map<bigint, { texture: SheetTexture; lastUsed: number }>();
  #frame = 0;

  beginFrame(): void {
    this.#frame++;
    for (const [key, { texture, lastUsed }] of this.#entries) {
      if (this.#frame - lastUsed <= PATIENCE) continue;
      texture.dispose();
      this.#entries.delete(key);
    }
  }

  /** The material's own texture, and then its maps. */
  get(drawing: Drawing): SheetTexture[] {
    const { material } = drawing;
    return [material, ...(material.shader?.maps ?? [])].map((map, index) => {
      const key = map.texture.id * 4n + BigInt(2 * Number(map.repeats) + Number(map.nearest));
      const read = () => (index ? drawing.readTexture(index - 1) : drawing.readTexture());
      const entry = this.#entries.get(key) ?? { texture: new SheetTexture(map, read()), lastUsed: 0 };
      this.#entries.set(key, entry);
      entry.lastUsed = this.#frame;
      return entry.texture;
    });
  }

  dispose(): void {
    for (const { texture } of this.#entries.values()) texture.dispose();
    this.#entries.clear();
  }
}

/** Lays the cells out one after another. Each takes `pitch` rows, and its last row fills the spare ones. */
function stackCells(
  { width, height, data }: Pixels,
  columns: number,
  rows: number,
  pitch: number,
  layers: Uint8Array,
): void {
  const [cellWidth, cellHeight] = [width / columns, height / rows];
  let out = 0;
  for (let cell = 0; cell < columns * rows; cell++) {
    const [left, top] = [(cell % columns) * cellWidth, Math.floor(cell / columns) * cellHeight];
    for (let row = 0; row < pitch; row++) {
      const start = 4 * ((top + Math.min(row, cellHeight - 1)) * width + left);
      layers.set(data.subarray(start, start + 4 * cellWidth), out);
      out += 4 * cellWidth;
    }
  }
}

function premultiply(texels: Uint8Array): void {
  for (let at = 0; at < texels.length; at++) {
    if (at % 4 !== 3) texels[at] = Math.round(((texels[at] ?? 0) * (texels[at | 3] ?? 0)) / 255);
  }
}
