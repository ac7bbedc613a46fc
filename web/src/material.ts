import { call } from './engine.js';
import { MoteError } from './error.js';
import type { BatchKind, Blend, MaterialMembers } from './tables.js';
import type { Pixels } from './types.js';

/** A texture, which is a grid of one or more equal cells. */
export interface Sheet {
  /** A hash of the content, by which to cache `readTexture`. */
  readonly id: bigint;
  readonly columns: number;
  readonly rows: number;
  /** True if it is premultiplied already, or holds data. Otherwise a renderer must multiply its colour by its alpha. */
  readonly asStored: boolean;
}

/** A texture, and how it is read. */
export interface TextureMap {
  readonly texture: Sheet;
  readonly repeats: boolean;
  readonly nearest: boolean;
}

/** What a draw's `shade` list compiles to. */
export interface Shader {
  /** A hash of its code, by which to cache `readShaders`. */
  readonly id: bigint;
  /** How many floats follow each record, as inputs of this shader. The batch's `stride` includes them. */
  readonly channels: number;
  readonly maps: readonly TextureMap[];
  readonly isLit: boolean;
  /** True if it reads the picture behind the particles. */
  readonly refracts: boolean;
}

/** How a batch is drawn. Each member is that of `mote_material` in the C header `mote/frame.h`. */
export interface Material extends MaterialMembers, TextureMap {
  readonly name: string;
  /** For meshes. `id` is a hash of the content, by which to cache `readMesh`. */
  readonly mesh: { readonly id: bigint } | null;
  readonly blend: Blend;
  readonly shader: Shader | null;
}

export interface MeshData {
  /** Eight numbers a vertex: position, normal, and uv from the cell's top left. */
  readonly vertices: Float32Array;
  /** Three a triangle. */
  readonly indices: Uint32Array;
}

/** In the order of `mote_language`. */
const LANGUAGES = ['glsl', 'glsl-es', 'vulkan', 'wgsl'] as const;

export interface ShaderOptions {
  readonly language: (typeof LANGUAGES)[number];
  /** Write linear light, not sRGB. */
  readonly linear?: boolean;
  /** A `mote_shader_variant`. @internal */
  readonly variant?: number;
  /** Leave out `main`: see `is_part` in mote/shader_text.h. @internal */
  readonly isPart?: boolean;
}

/** A material, and the kind of record that it draws. Its `read` methods make copies. */
export interface Drawing {
  /** Skip a kind that you do not know. `mote/frame.h` gives the record of each. */
  readonly kind: BatchKind;
  readonly material: Material;
  /** The quickest `mote_shader_variant` that is right for its frame, or else for daylight. @internal */
  readonly variant: number;
  /** The material's own texture, or the one at this index of its shader's `maps`. */
  readTexture(map?: number): Pixels;
  readMesh(): MeshData | null;
  /** The shaders that `mote shaders` writes. */
  readShaders(options: ShaderOptions): { readonly vertex: string; readonly fragment: string };
}

/** As wasm/material.c gives it, with the material's address. @internal */
export interface RawDrawing extends Pick<Drawing, 'kind' | 'material' | 'variant'> {
  readonly kindNumber: number;
  readonly source: number;
}

/** `check` passes an address on, or throws if it is no longer good. @internal */
export function wrapDrawing(raw: RawDrawing, check: (address: number) => number): Drawing {
  const { kind, kindNumber, material, source } = raw;
  return {
    kind,
    material,
    variant: raw.variant,
    readTexture: (map = -1) => call('material_texture', check(source), map) as Pixels,
    readMesh() {
      const mesh = call('material_mesh', check(source)) as Record<keyof MeshData, Uint8Array> | null;
      return (
        mesh && { vertices: new Float32Array(mesh.vertices.buffer), indices: new Uint32Array(mesh.indices.buffer) }
      );
    },
    readShaders({ language, linear = false, variant = 0, isPart = false }) {
      if (!LANGUAGES.includes(language)) throw new MoteError(`the language must be one of ${LANGUAGES.join(', ')}`);
      const form = [LANGUAGES.indexOf(language), variant, Number(linear), Number(isPart)];
      return call('material_shaders', check(source), kindNumber, ...form) as ReturnType<Drawing['readShaders']>;
    },
  };
}
