// Writes src/tables.ts from the engine's tables, with the compiler that wasm/toolchain.cmake uses.

import { execFileSync } from 'node:child_process';

const options = ['-E', '-P', '-x', 'c', '-I', '../src', 'src/tables.ts.in', '-o', 'src/tables.ts'];
execFileSync(process.env.WASI_CC ?? 'clang', options, { stdio: 'inherit' });
