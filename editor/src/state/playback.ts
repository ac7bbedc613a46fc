/** What is playing, and where. None of this is in the file. */
import type { Camera, Effect, Preview, Vector } from 'mote-particles';
import { create } from 'zustand';
import { notify } from './notices';

export type ParameterValues = Readonly<Record<string, number | Vector>>;

export interface Cost {
  particles: number;
  byEmitter: readonly number[];
  dropped: number;
  /** For a step and its draw calls, on the processor; undefined until a frame has been played. */
  milliseconds: number | undefined;
  bytes: number;
}

/** The latest text that compiled, without what is hidden. */
export interface Show {
  projectId: string;
  effect: Effect;
  preview: Preview;
  /** The file's own camera, as text. The view goes to the preview's camera when this changes. */
  cameraText: string;
  /** Seconds that the timeline needs. */
  length: number;
}

interface PlaybackState {
  show: Show | undefined;
  playing: boolean;
  looping: boolean;
  time: number;
  /** The user's own length for the timeline. */
  length: number | undefined;
  /** Parameters whose sliders have been moved. */
  parameters: ParameterValues;
  cost: Cost;
  /** The view is still playing its way to `time`. */
  catchingUp: boolean;
  grid: boolean;
  /** Where the view simulates. Exports are always the CPU's. */
  simulate: 'cpu' | 'gpu';
  /** The type of the shape that the view outlines. */
  outlined: string | undefined;
}

export const usePlayback = create<PlaybackState>(() => ({
  show: undefined,
  playing: !matchMedia('(prefers-reduced-motion: reduce)').matches,
  looping: true,
  time: 0,
  length: undefined,
  parameters: {},
  cost: { particles: 0, byEmitter: [], dropped: 0, milliseconds: undefined, bytes: 0 },
  catchingUp: false,
  grid: false,
  simulate: 'cpu',
  outlined: undefined,
}));

/** Goes back to the CPU, and says why. */
export function leaveGpu(reason: string): void {
  if (usePlayback.getState().simulate === 'cpu') return;
  usePlayback.setState({ simulate: 'cpu' });
  notify(`It cannot play on the GPU, so it plays on the CPU: ${reason}`, true);
}

export function lengthOf({ length, show }: PlaybackState): number {
  return length ?? show?.length ?? 1;
}

export function previewCamera(): Camera {
  return usePlayback.getState().show?.preview.camera ?? { position: [0, 0, 10], target: [0, 0, 0] };
}

export function seek(time: number): void {
  usePlayback.setState((state) => ({ time: Math.min(Math.max(time, 0), lengthOf(state)), playing: false }));
}

export function togglePlaying(): void {
  usePlayback.setState((state) => ({ playing: !state.playing, time: state.time < lengthOf(state) ? state.time : 0 }));
}

/** An undefined value gives the parameter its default again. */
export function setParameter(name: string, value: number | Vector | undefined): void {
  const others = Object.entries(usePlayback.getState().parameters).filter(([other]) => other !== name);
  usePlayback.setState({ parameters: Object.fromEntries(value === undefined ? others : [...others, [name, value]]) });
}
