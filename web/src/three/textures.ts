import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, Vector3 } from 'three';
import type { Batch } from '../frame.js';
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
  /** For the shader's `u_stack`. */
  readonly stack: Vector3;

  constructor(batch: Batch) {
    const { columns, rows } = batch.material.texture;
    const sheet = batch.readTexture();
    const [width, height] = [sheet.width / columns, sheet.height / rows];
    const stacked = Math.ceil((columns * rows) / MOST_LAYERS);
    const layers = Math.ceil((columns * rows) / stacked);
    const pitch = stacked > 1 ? MathUtils.ceilPowerOfTwo(height) : height;
    const texels = new Uint8Array(4 * width * pitch * stacked * layers);
    stackCells(sheet, columns, rows, pitch, texels);

    super(texels, width, pitch * stacked, layers);
    this.stack = new Vector3(stacked, height, Math.floor(Math.log2(Math.min(pitch, Math.max(width, height)))));
    if (!batch.material.nearest) {
      this.magFilter = LinearFilter;
      this.minFilter = LinearMipmapLinearFilter;
      this.generateMipmaps = true;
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

  get(batch: Batch): SheetTexture {
    const key = batch.material.texture.id * 2n + BigInt(batch.material.nearest);
    const entry = this.#entries.get(key) ?? { texture: new SheetTexture(batch), lastUsed: 0 };
    this.#entries.set(key, entry);
    entry.lastUsed = this.#frame;
    return entry.texture;
  }

  dispose(): void {
    for (const { texture } of this.#entries.values()) texture.dispose();
    this.#entries.clear();
  }
}

/** Lays the cells out one after another, premultiplied. Each takes `pitch` rows, and its last row fills the spare ones. */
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
  for (let at = 0; at < layers.length; at++) {
    if (at % 4 !== 3) layers[at] = Math.round(((layers[at] ?? 0) * (layers[at | 3] ?? 0)) / 255);
  }
}
