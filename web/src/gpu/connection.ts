// A world's tie to its GPU, which is made when it is first needed.

import { MoteError } from '../error.js';
import { BackEnd } from './back-end.js';
import { findDevice, type Gpu } from './device.js';

/** In the order of `mote_simulate`. */
const PROCESSORS = ['cpu', 'gpu', 'auto'] as const;

/**
 * Which processor steps an instance's particles. `'gpu'` throws, with the reason, if it cannot. `'auto'` takes the GPU
 * if the effect can play there and has enough particles to gain from that.
 */
export type Simulate = (typeof PROCESSORS)[number];

/** What a world has asked of its GPU so far. */
export interface GpuStats {
  readonly dispatches: number;
  /** Bytes sent to the GPU. */
  readonly uploaded: number;
  /** Bytes fetched from the GPU. */
  readonly readBack: number;
  /** Compute shaders that it has had compiled. */
  readonly shaders: number;
  /** The size of the buffers that it holds now. */
  readonly bytes: number;
}

type Call = (name: string, ...parameters: number[]) => unknown;

/** A step's counts come back first, and they tell how many events to fetch. */
const ROUNDS_OF_READS = 3;

/** @internal */
export class Connection {
  backEnd: BackEnd | undefined;
  readonly #gpu: Gpu | undefined;
  readonly #call: Call;

  /** `call` is the world's own, which passes the world as the first argument. */
  constructor(gpu: Gpu | undefined, call: Call) {
    this.#gpu = gpu;
    this.#call = call;
  }

  /** Connects if that is needed, and returns the engine's number for the choice. */
  choose(simulate: Simulate = 'cpu'): number {
    if (!PROCESSORS.includes(simulate)) throw new MoteError(`simulate must be one of ${PROCESSORS.join(', ')}`);
    const fault = simulate === 'cpu' || this.backEnd ? undefined : this.#connect();
    if (fault && simulate === 'gpu') throw new MoteError(`the effect cannot play on the GPU: ${fault}`);
    return PROCESSORS.indexOf(simulate);
  }

  /** The engine knows only that its GPU has failed, and not why. */
  explain(error: unknown): unknown {
    const failure = this.backEnd?.watch.failure;
    const isLoss = error instanceof MoteError && /the GPU (was|has been) lost/.test(error.message);
    return failure && isLoss ? new MoteError(`${failure}, so nothing can play on it any more`) : error;
  }

  async wait(): Promise<void> {
    const { backEnd } = this;
    for (let round = 0; backEnd && backEnd === this.backEnd && round <= ROUNDS_OF_READS; round++) {
      if (round > 0) await backEnd.finished();
      try {
        if (backEnd === this.backEnd) this.#call('world_wait');
        if (round > 0) return;
      } catch (error) {
        if (backEnd.watch.failure !== undefined || !backEnd.reads.count) throw error;
      }
    }
  }

  /** Returns the reason if it cannot. */
  #connect(): string | undefined {
    const device = findDevice(this.#gpu);
    if (typeof device === 'string') return device;
    const fault = BackEnd.findFault(device);
    if (fault) return fault;
    const made = new BackEnd(device);
    try {
      this.#call('world_set_gpu', made.name, made.largestBuffer);
      this.backEnd = made;
      return undefined;
    } catch (error) {
      made.release();
      return made.watch.failure ?? (error as Error).message;
    }
  }
}
