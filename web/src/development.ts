// The entry that a bundler's development server takes. Vite's moves this package's code away from mote.wasm, so here
// the engine comes as text, which goes wherever the code does.
//
// It is the larger engine, which can reload an effect in place. The rest of what that adds stays hidden, so that nothing
// works here which would fail in the built site.

import { engineUrl, playerEntries } from './embedded.js';
import { defaults } from './engine.js';

defaults.source = new URL(engineUrl);
defaults.entries = [...playerEntries, 'world_costs', 'world_reload'];

export * from './index.js';
