// Shows the renderer a buffer that the world has made on its device.

import { IndirectStorageBufferAttribute, type Renderer } from 'three/webgpu';
import { MoteError } from '../../error.js';
import type { GpuRecords } from '../../frame.js';

/** What the type declarations of three.js leave out. */
interface Backend {
  readonly device?: GPUDevice;
  get(attribute: object): { buffer?: GPUBuffer };
}

const attributes = new WeakMap<GPUBuffer, IndirectStorageBufferAttribute>();

/** What stands for the buffer, both as the records and as the indirect command. Its own array is never uploaded. @internal */
export function attributeOf({ buffer }: GpuRecords): IndirectStorageBufferAttribute {
  const attribute = attributes.get(buffer) ?? new IndirectStorageBufferAttribute(new Uint32Array(4), 4);
  attributes.set(buffer, attribute);
  return attribute;
}

/** The renderer makes a buffer only for an attribute that has none. @internal */
export function lend(records: GpuRecords, renderer: Renderer): void {
  const backend = renderer.backend as unknown as Backend;
  if (backend.device !== records.device) {
    throw new MoteError("these particles are on another GPU device: give this renderer as their world's gpu option");
  }
  backend.get(attributeOf(records)).buffer = records.buffer;
}
