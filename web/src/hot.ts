// Reloading in place, under Vite's development server. A built site never gets here.

import type { Effect } from './effect.js';
import type { BundledEffect } from './source.js';
import type { World } from './world.js';

/** For each effect that may be edited, the worlds that have played it since its last edit. */
const worldsOf = new WeakMap<Effect, WeakRef<World>[]>();

/** @internal */
export function noteWorld(effect: Effect, world: World): void {
  worldsOf.get(effect)?.push(new WeakRef(world));
}

/** Each time that the source is saved, `effect` becomes what `load` then gives, wherever it plays. @internal */
export function followEdits(effect: Effect, source: BundledEffect, load: () => Promise<Effect>): void {
  if (!source.listeners) return;
  worldsOf.set(effect, []);

  async function update(): Promise<void> {
    const { files } = source;
    const edited = await load();
    if (files !== source.files) return; // a later save has overtaken this one
    effect.become(edited);
    // Reloading notes each world again.
    const worlds = worldsOf.get(effect)?.splice(0) ?? [];
    for (const world of new Set(worlds.map((each) => each.deref()))) world?.reload(effect, effect);
  }
  source.listeners.add(() => void update().catch(reportError));
}
