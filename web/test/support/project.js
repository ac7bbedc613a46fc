// A user's project: a folder outside the checkout, into which the packed package is installed.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import * as vite from 'vite';

export const web = fileURLToPath(new URL('../..', import.meta.url));

export const pageWith = (script, head = '') =>
  `<!doctype html><link rel="icon" href="data:,">${head}<div id="root"></div><script type="module" src="${script}"></script>`;

/** The project lasts through the suite that calls this. It also gets the `others` of this checkout's packages. */
export function useProject(...others) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'mote-project-')));
  const run = (program, ...words) => execFileSync(program, words, { cwd: root, encoding: 'utf8' });

  function write(path, content) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }

  before(() => {
    // From a copy with no scripts, since some releases of npm would build again.
    const { scripts, ...manifest } = JSON.parse(readFileSync(join(web, 'package.json')));
    assert.equal(scripts.prepack, 'npm run build');
    write('source/package.json', JSON.stringify(manifest));
    for (const name of manifest.files) cpSync(join(web, name), join(root, 'source', name), { recursive: true });
    write('package.json', '{ "type": "module" }');
    const packed = `./${run('npm', 'pack', '--silent', './source').trim()}`;
    const dependencies = Object.keys(manifest.dependencies).map((name) => join(web, 'node_modules', name));
    run('npm', 'install', '--offline', '--silent', '--ignore-scripts', packed, ...dependencies);
    rmSync(join(root, 'source'), { recursive: true });
    for (const name of others) symlinkSync(join(web, 'node_modules', name), join(root, 'node_modules', name));
  });
  after(() => rmSync(root, { recursive: true }));

  /** Has TypeScript check one file as a strict project would, and gives its complaints. */
  function typeErrors(file, options = {}) {
    const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', types: [], ...options };
    write('tsconfig.json', JSON.stringify({ compilerOptions, files: [file] }));
    try {
      return run(process.execPath, join(web, 'node_modules/typescript/bin/tsc'));
    } catch (error) {
      return error.stdout;
    } finally {
      rmSync(join(root, 'tsconfig.json'));
    }
  }

  // Vite sets NODE_ENV only if nothing has, so one process would otherwise keep the mode of its first call.
  function build(options = {}) {
    process.env.NODE_ENV = 'production';
    return vite.build({ root, logLevel: 'error', ...options });
  }

  async function develop(options = {}) {
    process.env.NODE_ENV = 'development';
    const server = await vite.createServer({
      root,
      logLevel: 'error',
      server: { host: '127.0.0.1', port: 0 },
      ...options,
    });
    await server.listen();
    return { url: server.resolvedUrls.local[0], close: () => server.close() };
  }

  return { root, run, write, typeErrors, build, develop };
}
