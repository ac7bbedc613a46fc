// Writes dist/embedded.js, for src/development.ts.

import { readFileSync, writeFileSync } from 'node:fs';

const url = `data:application/wasm;base64,${readFileSync('dist/mote-tools.wasm', 'base64')}`;
const entries = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync('dist/mote.wasm'))).map(
  ({ name }) => name,
);
writeFileSync(
  'dist/embedded.js',
  `export const engineUrl = '${url}';\nexport const playerEntries = ${JSON.stringify(entries)};\n`,
);
