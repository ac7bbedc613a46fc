// Finding a WebGPU device, and hearing of its failures, which all come late.

import { MoteError } from '../error.js';

/** A device of your own, or three.js's `WebGPURenderer`. */
export type Gpu = GPUDevice | { readonly backend: object };

/** The flags of `GPUBufferUsage`, which TypeScript does not declare. @internal */
export const USAGE = { mapRead: 1, copySource: 4, copyTarget: 8, vertex: 32, uniform: 64, storage: 128, indirect: 256 };

/** The device, or the reason that there is none. @internal */
export function findDevice(gpu: Gpu | undefined): GPUDevice | string {
  if (!gpu) return 'the world has no GPU: pass the gpu option to new World or new Particles';
  if ('queue' in gpu) return gpu;
  const { isWebGPUBackend, device } = (gpu.backend as { isWebGPUBackend?: true; device?: GPUDevice } | undefined) ?? {};
  if (!isWebGPUBackend) return 'the renderer draws with WebGL, which has no compute shaders';
  if (device) return device;
  throw new MoteError('the renderer has no device yet: await renderer.init() first');
}

/** One for each device, since a promise keeps whatever listens to it. */
const losses = new WeakMap<GPUDevice, { reason?: string }>();

const CAUSES = { validation: 'refused a command', internal: 'failed', 'out-of-memory': 'ran out of memory' } as const;

/** Runs work on a device inside error scopes, and remembers the first failure. @internal */
export class Watch {
  readonly #device: GPUDevice;
  readonly #loss: { reason?: string };
  #failure: string | undefined;
  #verdicts: Promise<unknown> = Promise.resolve();

  constructor(device: GPUDevice) {
    const known = losses.get(device);
    const loss = known ?? {};
    if (!known)
      void device.lost.then(({ reason, message }) => (loss.reason = `the GPU was lost (${message || reason})`));
    losses.set(device, loss);
    this.#device = device;
    this.#loss = loss;
  }

  get failure(): string | undefined {
    return (this.#failure ??= this.#loss.reason);
  }

  fail(error: unknown, cause: string = CAUSES.internal): void {
    this.#failure ??= this.#loss.reason ?? `the GPU ${cause} (${(error as Error).message.trim()})`;
  }

  /** Does nothing once it has failed. It never throws, since the engine is in the middle of a call. */
  try<Result>(work: () => Result): Result | undefined {
    if (this.failure) return undefined;
    const filters = Object.keys(CAUSES) as (keyof typeof CAUSES)[];
    for (const filter of filters) this.#device.pushErrorScope(filter);
    try {
      return work();
    } catch (error) {
      this.fail(error);
      return undefined;
    } finally {
      for (const filter of filters.reverse()) {
        const verdict = this.#device.popErrorScope().catch((error: unknown) => error as Error);
        // In order, so that the cause is kept, and not what followed from it.
        this.#verdicts = this.#verdicts.then(async () => {
          const error = await verdict;
          if (error) this.fail(error, CAUSES[filter]);
        });
      }
    }
  }

  /** Resolves once the device has reported on all the work so far. */
  judged(): Promise<unknown> {
    return this.#verdicts;
  }
}
