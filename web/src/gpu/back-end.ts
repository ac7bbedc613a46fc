// Carries out a world's passes with WebGPU. `mote/gpu.h` says what each means, and wasm/gpu.c hands them over.

import { call, gpus, type GpuCalls } from '../engine.js';
import type { GpuRecords } from '../frame.js';
import { Buffers } from './buffers.js';
import { USAGE, Watch } from './device.js';
import { Reads } from './reads.js';

/** `GPUShaderStage.COMPUTE`. */
const COMPUTE = 4;

/** Each dispatch reads its task from a slot of one uniform buffer. A list that needs more is submitted in parts. */
const TASK_SLOTS = 512;
const SLOT_WORDS = 64;

const MOST_BIND_GROUPS = 4096;

let lastName = 0;

/** @internal */
export class BackEnd implements GpuCalls {
  readonly name = ++lastName;
  readonly device: GPUDevice;
  readonly watch: Watch;
  readonly buffers: Buffers;
  readonly reads: Reads;
  readonly #groupLayout: GPUBindGroupLayout;
  readonly #layout: GPUPipelineLayout;
  readonly #pipelines = new Map<number, GPUComputePipeline>();
  /** By the names of their buffers. */
  readonly #groups = new Map<string, GPUBindGroup>();
  readonly #taskBuffer: GPUBuffer;
  readonly #tasks = new Uint32Array(TASK_SLOTS * SLOT_WORDS);
  #taskCount = 0;
  #names = 0;
  /** The list that is being handed over. */
  readonly #passes: (() => void)[] = [];
  readonly #unwanted: number[] = [];
  #encoder: GPUCommandEncoder | undefined;
  #pass: GPUComputePassEncoder | undefined;

  /** Why a device cannot simulate, if it cannot. */
  static findFault({ limits }: GPUDevice): string | undefined {
    const { length } = call('gpu_bindings') as unknown[];
    if (limits.maxStorageBuffersPerShaderStage >= length) return undefined;
    return `the device allows fewer than ${length} storage buffers in a shader`;
  }

  /** It lasts until `release`. */
  constructor(device: GPUDevice) {
    const types = call('gpu_bindings') as GPUBufferBindingType[];
    const bindings = [{ type: 'uniform', hasDynamicOffset: true } as const, ...types.map((type) => ({ type }))];
    this.device = device;
    this.watch = new Watch(device);
    this.buffers = new Buffers(device);
    this.reads = new Reads(device, this.watch);
    this.#groupLayout = device.createBindGroupLayout({
      entries: bindings.map((buffer, binding) => ({ binding, visibility: COMPUTE, buffer })),
    });
    this.#layout = device.createPipelineLayout({ bindGroupLayouts: [this.#groupLayout] });
    this.#taskBuffer = device.createBuffer({ size: this.#tasks.byteLength, usage: USAGE.uniform | USAGE.copyTarget });
    gpus.set(this.name, this);
  }

  get largestBuffer(): number {
    const { maxStorageBufferBindingSize, maxBufferSize } = this.device.limits;
    return Math.min(maxStorageBufferBindingSize, maxBufferSize, 2 ** 30);
  }

  makeBuffer(size: number): number {
    const name = ++this.#names;
    this.watch.try(() => this.buffers.make(name, size));
    return name;
  }

  makeShader(code: string): number {
    const name = ++this.#names;
    this.watch.try(() => {
      const compute = { module: this.device.createShaderModule({ label: 'mote', code }) };
      this.#pipelines.set(name, this.device.createComputePipeline({ label: 'mote', layout: this.#layout, compute }));
    });
    return name;
  }

  upload(buffer: number, offset: number, bytes: Uint8Array<ArrayBuffer>): void {
    this.#passes.push(() => this.device.queue.writeBuffer(this.buffers.get(buffer), offset, bytes));
  }

  copy(from: number, to: number, size: number): void {
    this.#passes.push(() =>
      this.#endPass().copyBufferToBuffer(this.buffers.get(from), 0, this.buffers.get(to), 0, size),
    );
  }

  dispatch(shader: number, groups: number, task: number, buffers: Uint32Array): void {
    this.#passes.push(() => {
      if (this.#taskCount === TASK_SLOTS) this.#flush();
      const slot = SLOT_WORDS * this.#taskCount++;
      const pass = (this.#pass ??= this.#endPass().beginComputePass({ label: 'mote' }));
      this.#tasks[slot] = task;
      pass.setPipeline(this.#pipelines.get(shader) as GPUComputePipeline);
      pass.setBindGroup(0, this.#groupOf(buffers), [4 * slot]);
      pass.dispatchWorkgroups(groups);
    });
  }

  read(buffer: number, size: number): void {
    this.#passes.push(() => this.reads.add(this.#endPass(), this.buffers.get(buffer), size));
  }

  free(name: number): void {
    this.#unwanted.push(name);
  }

  submit(): boolean {
    const passes = this.#passes.splice(0);
    if (passes.length) {
      this.watch.try(() => {
        for (const pass of passes) pass();
        this.#flush();
        this.reads.start();
      });
    }
    for (const name of this.#unwanted.splice(0)) {
      if (this.#pipelines.delete(name)) continue;
      this.buffers.free(name);
      this.#groups.clear();
    }
    return !this.watch.failure;
  }

  collect(target: Uint8Array): boolean {
    return !this.watch.failure && this.reads.collect(target);
  }

  /** Keeps the records of a frame that may not have been drawn yet from the next one. */
  beforeFrame(): void {
    if (!this.buffers.areHeld) return;
    this.watch.try(() => this.buffers.replaceHeld());
    this.#groups.clear();
  }

  hold(buffer: number, offset: number): GpuRecords {
    return { device: this.device, buffer: this.buffers.hold(buffer), offset };
  }

  /** Resolves once the GPU has done all that it has been given, or has failed. */
  async finished(): Promise<void> {
    await Promise.allSettled([this.device.queue.onSubmittedWorkDone(), this.reads.arrived(), this.watch.judged()]);
  }

  release(): void {
    gpus.delete(this.name);
    this.reads.dispose();
    this.buffers.dispose();
    this.#taskBuffer.destroy();
  }

  #groupOf(names: Uint32Array): GPUBindGroup {
    const key = names.join();
    const known = this.#groups.get(key);
    if (known) return known;
    const storage = Array.from(names, (name) => ({ buffer: this.buffers.get(name) }));
    const resources = [{ buffer: this.#taskBuffer, size: 4 * SLOT_WORDS }, ...storage];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const made = this.device.createBindGroup({ layout: this.#groupLayout, entries });
    if (this.#groups.size === MOST_BIND_GROUPS) this.#groups.clear();
    this.#groups.set(key, made);
    return made;
  }

  /** Returns the encoder, which is then free for a copy. */
  #endPass(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = undefined;
    return (this.#encoder ??= this.device.createCommandEncoder({ label: 'mote' }));
  }

  #flush(): void {
    const { queue } = this.device;
    queue.writeBuffer(this.#taskBuffer, 0, this.#tasks, 0, SLOT_WORDS * this.#taskCount);
    queue.submit([this.#endPass().finish()]);
    this.#encoder = undefined;
    this.#taskCount = 0;
  }
}
