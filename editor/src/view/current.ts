import type { Viewport } from './viewport';

/** The one live view, for the parts of the page that need its camera. */
export const view: { current?: Viewport } = {};
