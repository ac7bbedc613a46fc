// By the package's name, so that a development server takes the entry that carries the engine: see ../development.ts.
import { Effect, type EffectSource, type LoadOptions } from 'mote-particles';
import { use, useSyncExternalStore } from 'react';

const loads = new Map<unknown, Promise<Effect>>();

const keyOf = (source: EffectSource) => (source instanceof URL ? source.href : source);
const hasNoPage = () => typeof document === 'undefined';
const neverChanges = () => () => undefined;

function load(source: EffectSource, options?: LoadOptions): Promise<Effect> {
  const loading = loads.get(keyOf(source)) ?? Effect.load(source, options);
  loads.set(keyOf(source), loading);
  return loading;
}

/**
 * Loads an effect, and suspends until it is there. A failure goes to the nearest error boundary. Each source is loaded
 * once, with the options of its first use, and shared. An `Effect` is given back as it is.
 *
 * A server loads nothing: it sends the nearest `Suspense` fallback, and the browser renders the rest.
 */
export function useParticleEffect(source: EffectSource | Effect, options?: LoadOptions): Effect {
  const isOnServer = useSyncExternalStore(neverChanges, () => false, hasNoPage);
  if (source instanceof Effect) return source;
  if (isOnServer) throw new Error('useParticleEffect loads only in a browser: use it inside a Canvas or a Suspense');
  return use(load(source, options));
}

/** Starts loading now. On a server it does nothing. A failure is told when the effect is used. */
useParticleEffect.preload = (source: EffectSource, options?: LoadOptions): void => {
  if (!hasNoPage()) load(source, options).catch(() => undefined);
};

/** Forgets an effect, or a failure to load it, so that its next use loads it again. */
useParticleEffect.clear = (source: EffectSource): void => {
  loads.delete(keyOf(source));
};
