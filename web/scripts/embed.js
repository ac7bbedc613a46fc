// Writes dist/embedded.js, for src/development.ts.

import { readFileSync, writeFileSync } from 'node:fs';

const url = `data:application/wasm;base64,${readFileSync('dist/mote.wasm', 'base64')}`;
writeFileSync('dist/embedded.js', `export const engineUrl = '${url}';\n`);
