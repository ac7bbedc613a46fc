// mote.wasm as a data: URL. scripts/embed.js writes this module.

export const engineUrl: string;
