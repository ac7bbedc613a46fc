// The buffers that the engine knows by name.
//
// The engine writes each frame's records over those of the last. But a renderer may draw the world for a mirror or a
// shadow before it has submitted its draws for the main camera. So a frame's buffers are held until the script yields
// or the world steps, and a frame that is made in the meantime gets other buffers under the same names.

import { USAGE } from './device.js';

const usage = USAGE.storage | USAGE.copySource | USAGE.copyTarget | USAGE.vertex | USAGE.indirect;

/** How many frames a stand-in that nobody wants is kept for. */
const SPARE_FRAMES = 8;

/** @internal */
export class Buffers {
  readonly #device: GPUDevice;
  readonly #named = new Map<number, GPUBuffer>();
  /** The names that the latest frame is drawn from, while they are held. */
  readonly #held = new Set<number>();
  /** Held, and no longer named. */
  readonly #retired: GPUBuffer[] = [];
  /** With the frame from which each has been spare. */
  readonly #spares = new Map<GPUBuffer, number>();
  #frames = 0;

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  get(name: number): GPUBuffer {
    return this.#named.get(name) as GPUBuffer;
  }

  make(name: number, size: number): void {
    const spare = [...this.#spares.keys()].find((buffer) => buffer.size === size);
    if (spare) this.#spares.delete(spare);
    this.#named.set(name, spare ?? this.#device.createBuffer({ label: 'mote', size, usage }));
  }

  free(name: number): void {
    this.#named.get(name)?.destroy();
    this.#named.delete(name);
    this.#held.delete(name);
  }

  hold(name: number): GPUBuffer {
    if (!this.#held.size) queueMicrotask(() => this.letGo());
    this.#held.add(name);
    return this.get(name);
  }

  get areHeld(): boolean {
    return this.#held.size > 0;
  }

  /** Puts stand-ins in place of those that are held. */
  replaceHeld(): void {
    const names = [...this.#held];
    this.#held.clear();
    for (const name of names) {
      this.#retired.push(this.get(name));
      this.make(name, this.get(name).size);
    }
  }

  letGo(): void {
    if (!this.#held.size && !this.#retired.length) return;
    this.#held.clear();
    this.#frames++;
    for (const buffer of this.#retired.splice(0)) this.#spares.set(buffer, this.#frames);
    this.#freeSpares(this.#frames - SPARE_FRAMES);
  }

  dispose(): void {
    this.letGo();
    this.#freeSpares(Infinity);
    for (const name of this.#named.keys()) this.free(name);
  }

  #freeSpares(before: number): void {
    for (const [buffer, since] of this.#spares) {
      if (since >= before) continue;
      buffer.destroy();
      this.#spares.delete(buffer);
    }
  }
}
