// Bytes on their way back from the GPU.

import { USAGE, type Watch } from './device.js';

interface Read {
  readonly buffer: GPUBuffer;
  readonly size: number;
  arrival?: Promise<void>;
}

/** Counts come back after every step, so small buffers are kept. */
const SPARE_BYTES = 1 << 16;
const MOST_SPARES = 16;

/** @internal */
export class Reads {
  readonly #device: GPUDevice;
  readonly #watch: Watch;
  /** Oldest first. */
  readonly #reads: Read[] = [];
  readonly #spares: GPUBuffer[] = [];

  constructor(device: GPUDevice, watch: Watch) {
    this.#device = device;
    this.#watch = watch;
  }

  get count(): number {
    return this.#reads.length;
  }

  add(encoder: GPUCommandEncoder, from: GPUBuffer, size: number): void {
    const buffer =
      (size <= SPARE_BYTES ? this.#spares.pop() : undefined) ??
      this.#device.createBuffer({ size: Math.max(size, SPARE_BYTES), usage: USAGE.mapRead | USAGE.copyTarget });
    encoder.copyBufferToBuffer(from, 0, buffer, 0, size);
    this.#reads.push({ buffer, size });
  }

  /** Call it when the copies have been submitted. */
  start(): void {
    for (const read of this.#reads) {
      read.arrival ??= read.buffer.mapAsync(USAGE.mapRead, 0, read.size).catch(async (error: unknown) => {
        await this.#watch.judged(); // which may know the cause
        this.#watch.fail(error, 'was lost');
      });
    }
  }

  /** Copies the oldest, and forgets it, if it has arrived. */
  collect(target: Uint8Array): boolean {
    const [read] = this.#reads;
    if (read?.buffer.mapState !== 'mapped') return false;
    const { buffer, size } = read;
    target.set(new Uint8Array(buffer.getMappedRange(0, size)));
    buffer.unmap();
    this.#reads.shift();
    if (buffer.size === SPARE_BYTES && this.#spares.length < MOST_SPARES) this.#spares.push(buffer);
    else buffer.destroy();
    return true;
  }

  /** Resolves once all have arrived, or failed. */
  async arrived(): Promise<void> {
    for (const { arrival } of [...this.#reads]) await arrival;
  }

  dispose(): void {
    for (const { buffer } of this.#reads.splice(0)) buffer.destroy();
    for (const buffer of this.#spares.splice(0)) buffer.destroy();
  }
}
