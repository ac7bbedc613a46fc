// mote-tools.wasm as a data: URL. scripts/embed.js writes this module.

export const engineUrl: string;

/** What mote.wasm exports. */
export const playerEntries: readonly string[];
