// The entry that a bundler's development server takes. Vite's moves this package's code away from mote.wasm, so here
// the engine comes as text, which goes wherever the code does.

import { engineUrl } from './embedded.js';
import { defaults } from './engine.js';

defaults.source = new URL(engineUrl);

export * from './index.js';
