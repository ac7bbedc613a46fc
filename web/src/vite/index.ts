// A Vite plugin, with which `import fire from './fire.mote.json'` gives something that `Effect.load` takes.

import { basename, resolve } from 'node:path';
import type { Plugin, ResolvedConfig } from 'vite';
import type { LoadOptions } from '../effect.js';
import { checkEffect, type CheckedEffect } from './check.js';

export interface PluginOptions {
  /** The folder that textures and meshes must lie under, from the project's root. Default: each effect's own folder. */
  readonly assetRoot?: string;
  /** If you give `assets` to `Effect.load`, give stand-ins of the same names here, or the build will look for files. */
  readonly assets?: LoadOptions['assets'];
}

/** `?effect` changes nothing here. It keeps TypeScript from reading the file as JSON. */
const IMPORT = /^([^?]*\.mote\.json)(\?effect)?$/;

// A module's id is its file's path between these. Vite's own plugin would parse any id that ends in .json.
const PREFIX = '\0mote:';
const SUFFIX = '.js';

/** A saved effect updates the object that its importers already hold, and tells whatever was loaded from that. */
const HOT_RELOAD = `
if (import.meta.hot) {
  effect = Object.assign((import.meta.hot.data.effect ??= { listeners: new Set() }), effect);
  for (const listener of effect.listeners) listener();
  import.meta.hot.accept();
}`;

function writeModule({ name, assetRoot, contents }: CheckedEffect, urlOf: (path: string, bytes: Uint8Array) => string) {
  const files = [...contents].map(([path, bytes]) => `[${JSON.stringify(path)}, ${urlOf(path, bytes)}]`);
  return `let effect = { name: ${JSON.stringify(name)}, assetRoot: ${JSON.stringify(assetRoot)}, files: new Map([${files.join(', ')}]) };`;
}

function inline(_path: string, bytes: Uint8Array): string {
  return `"data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}"`;
}

/**
 * Checks each imported effect when the site is built, ships the textures and meshes that it names, and under the
 * development server reloads it in place when one of them is saved.
 */
export default function mote(options: PluginOptions = {}): Plugin {
  let config: ResolvedConfig;
  /** The files that each module was last made from, or that were missing. */
  const inputs = new Map<string, ReadonlySet<string>>();

  return {
    name: 'mote',
    enforce: 'pre',

    configResolved(resolved) {
      config = resolved;
    },

    async resolveId(request, importer) {
      const path = IMPORT.exec(request)?.[1];
      const found = path && importer && !importer.endsWith('.html') && (await this.resolve(path, importer));
      if (!found || found.external) return null;
      const id = PREFIX + found.id.replace(/\?.*/, '') + SUFFIX;
      if (!inputs.has(id)) inputs.set(id, new Set());
      return id;
    },

    async load(id, { ssr = false } = {}) {
      // A browser may ask the server for any id, so only those that an import has led to are read.
      if (!inputs.has(id)) return null;
      const file = id.slice(PREFIX.length, -SUFFIX.length);
      const checked = await checkEffect(file, config.root, options);
      inputs.set(id, checked.inputs);
      for (const input of checked.inputs) this.addWatchFile(input);

      const errors = checked.problems.filter(({ severity }) => severity === 'error');
      for (const problem of checked.problems) if (!errors.includes(problem)) this.warn(problem.message);
      if (errors[0]) {
        const { line, column } = errors[0];
        const message = errors.map((error) => error.message).join('\n');
        this.error({ message, id: file, ...(line > 0 && { loc: { file, line, column } }) });
      }

      const emit = (path: string, source: Uint8Array) =>
        `import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'asset', name: basename(path), source })}`;
      const isServed = config.command === 'serve';
      return `${writeModule(checked, isServed || ssr ? inline : emit)}${isServed ? HOT_RELOAD : ''}\nexport default effect;\n`;
    },

    // Vite forgets a module's watched files when it fails, and a missing texture may yet be made.
    hotUpdate({ file, modules }) {
      const readers = [...inputs].filter(([, files]) => files.has(resolve(file)));
      return [
        ...new Set([...modules, ...readers.flatMap(([id]) => this.environment.moduleGraph.getModuleById(id) ?? [])]),
      ];
    },
  };
}
