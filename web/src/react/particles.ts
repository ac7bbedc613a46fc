import { useFrame, useThree, type ThreeElements } from '@react-three/fiber';
import { createElement, useEffect, useMemo, useRef, type ReactElement, type Ref } from 'react';
import type { Effect } from '../effect.js';
import type { Instance } from '../instance.js';
import type { EffectSource } from '../source.js';
import { Particles as ParticlesObject, type ParticlesOptions } from '../three/particles.js';
import { useParticleEffect } from './use-particle-effect.js';

type ParameterValues = NonNullable<ParticlesOptions['parameters']>;

/** It also takes the props of any object, such as `position`, `scale` and `visible`. */
export interface ParticlesProps extends Omit<ThreeElements['object3D'], 'args' | 'ref'> {
  /** The effect to play. The component suspends until it has loaded, and starts again if this changes. */
  readonly effect: EffectSource | Effect;
  /** Values by name. Changing them does not restart the effect, and one that you take away goes back to its default. */
  readonly parameters?: ParameterValues;
  /** A paused effect is still drawn. */
  readonly paused?: boolean;
  /** Multiplies each frame's time. Default: 1. */
  readonly timeScale?: number;
  /** Called once, when no particle lives and none can be born. */
  readonly onEnd?: () => void;
  /** What `new Particles` takes, such as `seed` and `obstacles`. They are read when the effect starts: change the `key` to start it again. */
  readonly options?: Omit<ParticlesOptions, 'parameters'>;
  /** The class of the object. For `WebGPURenderer`, give the `Particles` of `mote-particles/webgpu`. */
  readonly as?: typeof ParticlesObject;
  readonly ref?: Ref<ParticlesObject>;
}

function useParameters(object: ParticlesObject, effect: Effect, parameters: ParameterValues): void {
  const invalidate = useThree((state) => state.invalidate);
  const namesBefore = useRef<string[]>([]);
  useEffect(() => {
    for (const { name, type, default: value } of effect.parameters) {
      if (namesBefore.current.includes(name)) object.instance.set(name, type === 'number' ? value[0] : value);
    }
    for (const [name, value] of Object.entries(parameters)) object.instance.set(name, value);
    namesBefore.current = Object.keys(parameters);
    invalidate();
  }, [object, JSON.stringify(parameters)]); // by value, since each render makes a new object of them
}

/** Plays an effect in a react-three-fiber `Canvas`, and frees what it took when it is unmounted. */
export function Particles(props: ParticlesProps): ReactElement {
  const {
    effect: source,
    parameters = {},
    paused = false,
    timeScale = 1,
    onEnd,
    options,
    as: Class = ParticlesObject,
    ...rest
  } = props;
  const effect = useParticleEffect(source);
  const object = useMemo(() => new Class(effect, { ...options, parameters }), [Class, effect]);
  const invalidate = useThree((state) => state.invalidate);
  const ended = useRef<Instance>(undefined);

  // StrictMode disposes of it once straight away. It then starts again when it is next used.
  useEffect(() => () => object.dispose(), [object]);
  useParameters(object, effect, parameters);
  useEffect(() => invalidate(), [invalidate, paused]);

  useFrame(({ camera }, delta) => {
    if (paused) return;
    object.step(delta * timeScale, camera);
    if (object.world.stats().instances > 0) invalidate(); // keeps a canvas that draws on demand going
    if (object.instance.playing || ended.current === object.instance) return;
    ended.current = object.instance;
    onEnd?.();
  });

  return createElement('primitive', { ...rest, object, dispose: null });
}
