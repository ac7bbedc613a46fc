// By the package's name, so that a development server gives the entry that it gives to the program.
import { Effect, MoteError, type BoundAsset, type EffectSource, type LoadOptions } from 'mote-particles';
import { FileLoader, Loader, LoaderUtils } from 'three';

/**
 * Loads effects as three's loaders do: through its manager, with its `path`, `resourcePath`, `requestHeader` and
 * `withCredentials`, for the effect and for each file that it names.
 */
export class EffectLoader extends Loader<Effect, EffectSource> {
  /** Your own textures and meshes, by name. Where an effect names one of them as a file, it gets a copy of it. */
  assets: Readonly<Record<string, BoundAsset>> = {};
  /** The folder that an effect's files must lie under, relative to the effect's folder, such as `'..'`. Default: `'.'`. */
  assetRoot: string | undefined;
  readonly #requests = new Set<FileLoader>();

  setAssets(assets: Readonly<Record<string, BoundAsset>>): this {
    this.assets = assets;
    return this;
  }

  setAssetRoot(folder: string): this {
    this.assetRoot = folder;
    return this;
  }

  override load(
    source: EffectSource,
    onLoad: (effect: Effect) => void,
    onProgress?: (event: ProgressEvent) => void,
    onError: (error: unknown) => void = console.error,
  ): void {
    const isUrl = typeof source === 'string' || source instanceof URL;
    const url =
      typeof source === 'string' ? this.path + source : source instanceof URL ? source.href : 'a bundled effect';
    const load = async () => {
      const options = this.#options();
      // A bundler makes a data: URL of a small file. It has no folder, which Effect.load explains if one is needed.
      if (!isUrl || (url.startsWith('data:') && !this.resourcePath)) return Effect.load(isUrl ? url : source, options);
      const [path = url] = url.split(/[?#]/);
      const name = url.startsWith('data:') ? 'effect' : path.slice(path.lastIndexOf('/') + 1);
      return this.#compile(await this.#read(url, onProgress), this.resourcePath || LoaderUtils.extractUrlBase(path), {
        ...options,
        name,
      });
    };
    // The manager must not finish between the effect's file and its textures.
    this.manager.itemStart(url);
    const fail = (error: unknown) => {
      onError(error);
      this.manager.itemError(url);
    };
    void load()
      .then(onLoad)
      .catch(fail)
      .finally(() => this.manager.itemEnd(url));
  }

  /** Compiles an effect's text. The files that it names are under `folder`, which ends with a slash. */
  async parseAsync(text: string | ArrayBuffer, folder = this.resourcePath): Promise<Effect> {
    return this.#compile(typeof text === 'string' ? text : new Uint8Array(text), folder, this.#options());
  }

  override abort(): this {
    for (const request of this.#requests) request.abort();
    return this;
  }

  #options(): LoadOptions {
    return { assets: this.assets, assetRoot: this.assetRoot };
  }

  #compile(text: string | Uint8Array, folder: string, options: LoadOptions & { name?: string }): Promise<Effect> {
    const readFile = (path: string) => this.#read((folder || './') + path.split('/').map(encodeURIComponent).join('/'));
    return Effect.compile(text, { ...options, readFile });
  }

  async #read(url: string, onProgress?: (event: ProgressEvent) => void): Promise<Uint8Array> {
    const request = new FileLoader(this.manager).setResponseType('arraybuffer');
    this.#requests.add(request.setRequestHeader(this.requestHeader).setWithCredentials(this.withCredentials));
    try {
      return new Uint8Array((await request.loadAsync(url, onProgress)) as ArrayBuffer);
    } catch (error) {
      throw new MoteError(`cannot read ${url.startsWith('data:') ? 'a data: URL' : url}: ${(error as Error).message}`);
    } finally {
      this.#requests.delete(request);
    }
  }
}
