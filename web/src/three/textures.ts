import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter } from 'three';
import type { Batch } from '../frame.js';
import type { Pixels } from '../types.js';

/** How many frames a texture is kept for after its last use. */
const PATIENCE = 600;

/** The GPU's copies of the textures that batches have lately used. @internal */
export class Textures {
  readonly #entries = new Map<bigint, { texture: DataArrayTexture; lastUsed: number }>();
  #frame = 0;

  beginFrame(): void {
    this.#frame++;
    for (const [key, { texture, lastUsed }] of this.#entries) {
      if (this.#frame - lastUsed <= PATIENCE) continue;
      texture.dispose();
      this.#entries.delete(key);
    }
  }

  get(batch: Batch): DataArrayTexture {
    const key = batch.material.texture.id * 2n + BigInt(batch.material.nearest);
    const entry = this.#entries.get(key) ?? { texture: makeTexture(batch), lastUsed: 0 };
    this.#entries.set(key, entry);
    entry.lastUsed = this.#frame;
    return entry.texture;
  }

  dispose(): void {
    for (const { texture } of this.#entries.values()) texture.dispose();
    this.#entries.clear();
  }
}

function makeTexture(batch: Batch): DataArrayTexture {
  const { columns, rows } = batch.material.texture;
  const sheet = batch.readTexture();
  const layers = stackCells(sheet, columns, rows);
  const texture = new DataArrayTexture(layers, sheet.width / columns, sheet.height / rows, columns * rows);
  if (!batch.material.nearest) {
    texture.magFilter = LinearFilter;
    texture.minFilter = LinearMipmapLinearFilter;
    texture.generateMipmaps = true;
  }
  texture.needsUpdate = true;
  return texture;
}

/** Lays the cells out one after another, premultiplied, so that filtering never crosses from one to the next. */
function stackCells({ width, height, data }: Pixels, columns: number, rows: number): Uint8Array {
  const layers = new Uint8Array(data.length);
  const [cellWidth, cellHeight] = [width / columns, height / rows];
  let out = 0;
  for (let cell = 0; cell < columns * rows; cell++) {
    const [left, top] = [(cell % columns) * cellWidth, Math.floor(cell / columns) * cellHeight];
    for (let y = top; y < top + cellHeight; y++) {
      const start = 4 * (y * width + left);
      layers.set(data.subarray(start, start + 4 * cellWidth), out);
      out += 4 * cellWidth;
    }
  }
  for (let at = 0; at < layers.length; at++) {
    if (at % 4 !== 3) layers[at] = Math.round(((layers[at] ?? 0) * (layers[at | 3] ?? 0)) / 255);
  }
  return layers;
}
