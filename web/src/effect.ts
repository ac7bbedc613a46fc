import { Assets, type FileReader, type ImageDecoder } from './assets.js';
import { flattenBindings, type BoundAsset } from './bindings.js';
import { call, Handle, init, withHost } from './engine.js';
import type { Problem } from './error.js';
import { encodeText } from './flatten.js';
import { followEdits } from './hot.js';
import { decodeInBrowser } from './image.js';
import type { Lighting } from './lighting.js';
import { wrapDrawing, type Drawing, type RawDrawing } from './material.js';
import { isBundled, openSource, type EffectSource } from './source.js';
import type { Camera, Vector } from './types.js';

export interface LoadOptions {
  /** The folder that textures and meshes must lie under, as a path like the effect's own. Default: the effect's folder. */
  readonly assetRoot?: string;
  /** Decodes an image file, or the bytes of a `data:` URI. A browser has decoders of its own, but Node needs this. */
  readonly decodeImage?: ImageDecoder;
  /** Your own images, meshes and grids, by name. Where the effect names one of them as a file, it gets a copy of it. */
  readonly assets?: Readonly<Record<string, BoundAsset>>;
}

export interface CompileOptions extends LoadOptions {
  /** The effect's path. It appears in messages, and textures and meshes are found from its folder. Default: `effect`. */
  readonly name?: string;
  /** Gives the bytes of a texture or mesh, or throws. Without it an effect can name no file. */
  readonly readFile?: FileReader;
}

/** A value that may be changed on a playing instance. A number has the same value in all three components. */
export interface Parameter {
  readonly name: string;
  readonly description: string;
  readonly type: 'number' | 'vector' | 'color';
  readonly default: Vector;
  /** Infinite where the file sets no limit. */
  readonly min: Vector;
  readonly max: Vector;
}

/** How linear light becomes a picture: exposure, then bloom, and then a tone map. The tone maps are those of three.js. */
export interface Finish {
  readonly exposure: number;
  readonly toneMap: 'none' | 'aces' | 'agx' | 'neutral';
  /** A strength of 0 is no bloom. The radius is in picture heights. */
  readonly bloom: { readonly strength: number; readonly radius: number; readonly threshold: number };
}

/** How to show an effect by itself: the file's `preview`, with what that leaves out chosen by playing the effect. */
export interface Preview {
  readonly camera: Camera;
  /** The moment for a still, in seconds. */
  readonly time: number;
  /** The length of a clip, in seconds. */
  readonly duration: number;
  readonly background: { readonly top: Vector; readonly bottom: Vector };
  /** Where the instance should be at each time, in order; it moves in straight lines between. */
  readonly path: readonly { readonly time: number; readonly position: Vector }[];
  /** A `Player` gives this to its world. */
  readonly lighting: Lighting;
  /** Present if the effect is to be drawn in linear light. */
  readonly finish?: Finish;
  /** Whether it has a `scene`. A `Player` gives that to its world, and puts it in the frames. */
  readonly hasScene: boolean;
}

type Compile = (warn?: (warning: Problem) => void) => Handle;
type Description = Pick<Effect, 'name' | 'description' | 'emitters' | 'parameters'>;

/** A checked and compiled effect, with its textures and meshes. It never changes, and any world may play it. */
export class Effect {
  /** Empty when the file has none. */
  readonly name: string;
  readonly description: string;
  /** The emitters' names, in the file's order. */
  readonly emitters: readonly string[];
  readonly parameters: readonly Parameter[];
  readonly warnings: readonly Problem[];
  #compile: Compile;
  #handle: Handle;

  private constructor(compile: Compile) {
    const warnings: Problem[] = [];
    this.#compile = compile;
    this.#handle = compile((warning) => warnings.push(warning));
    const described = call('effect_describe', this.#handle.address) as Description;
    this.name = described.name;
    this.description = described.description;
    this.emitters = described.emitters;
    this.parameters = described.parameters;
    this.warnings = warnings;
  }

  /** Fetches and compiles an effect and the files that it names, from a URL or from what the Vite plugin imports. */
  static async load(source: EffectSource, options: LoadOptions = {}): Promise<Effect> {
    const load = async () => {
      const [{ text, ...place }] = await Promise.all([openSource(source, options.assetRoot), init()]);
      return Effect.compile(text, { ...options, ...place });
    };
    const effect = await load();
    if (isBundled(source)) followEdits(effect, source, load);
    return effect;
  }

  /** Compiles an effect's text. It rejects with a `MoteError`, whose `problems` holds every error and warning. */
  static async compile(source: string | Uint8Array, options: CompileOptions = {}): Promise<Effect> {
    await init();
    const bytes = new Uint8Array(encodeText(source)); // a copy, since it is compiled again after `dispose`
    const { name = 'effect', assetRoot = 0 } = options;
    const assets = new Assets(options.readFile, options.decodeImage ?? decodeInBrowser);
    const bound = flattenBindings(options.assets);
    const compile: Compile = (warn) => {
      const address = withHost({ assets, warn }, () =>
        call('effect_compile', bytes, bytes.length, name, assetRoot, ...bound),
      );
      return new Handle('effect', address as number);
    };

    // The engine cannot await. An attempt that lacks a file or an image asks for it, and is repeated when that has come.
    for (;;) {
      try {
        return new Effect(compile);
      } catch (error) {
        if (!(await assets.arrive())) throw error;
      }
    }
  }

  /**
   * How to show it in a picture of this width over height. If the file's `preview` has no camera, time or duration, the
   * effect is played to choose them. Needs `mote-tools.wasm`: see `init`.
   */
  preview(aspect = 16 / 9): Preview {
    return call('effect_preview', this.handle.address, aspect) as Preview;
  }

  /** Each draw's material, for a renderer to compile its shaders and upload its textures before the first frame. */
  drawings(): Drawing[] {
    const { handle } = this;
    const check = (address: number): number => handle.address && address; // it throws once the effect is disposed of
    return (call('effect_drawings', handle.address) as RawDrawing[]).map((raw) => wrapDrawing(raw, check));
  }

  /**
   * Frees the engine's copy now, where the garbage collector would later. Instances that play it go on, and it is
   * compiled again if it is used again.
   */
  dispose(): void {
    this.#handle.release();
  }

  /** Takes over an edited effect, under Vite's development server: see hot.ts. @internal */
  become(edited: Effect): void {
    this.#compile = edited.#compile;
    this.#handle = edited.#handle;
    Object.assign(this, edited);
  }

  /** @internal */
  get handle(): Handle {
    if (this.#handle.released) this.#handle = this.#compile();
    return this.#handle;
  }
}

/** The JSON Schema of an effect file, with each field's range, default and help. Needs `mote-tools.wasm`: see `init`. */
export function schema(): Record<string, unknown> {
  return JSON.parse(call('schema') as string) as Record<string, unknown>;
}

/**
 * Plans a preview's bloom for a picture this many pixels high. Bloom blurs a chain of levels: level 0 is the picture, and
 * each next one has half the size. Number `i` of the result is the share of level i's glow that comes from level i + 1,
 * which is `u_from_next` in Mote's `finish.glsl`. Needs `mote-tools.wasm`: see `init`.
 */
export function planBloom({ strength, radius }: Finish['bloom'], height: number): number[] {
  return call('plan_bloom', strength, radius, Math.round(height)) as number[];
}
