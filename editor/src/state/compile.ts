/** Compiles the text after each change, for its problems and for the view. */
import { Effect, MoteError, type Problem } from 'mote-particles';
import { fileAt } from '../model/assets';
import type { Parsed } from '../model/document';
import type { Project } from '../model/history';
import { asList, at, type Json, spell } from '../model/json';
import { place } from '../model/problems';
import { visibleText } from '../model/visibility';
import { isInStep, useEditor } from './editor';
import { latestOnly } from './notices';
import { type Show, usePlayback } from './playback';

/** Long enough that an effect with no end is seldom seen to start again. */
const endlessSeconds = 10;
const settleMilliseconds = 500;

export function compile(text: string, files: Project['files'] = new Map()): Promise<Effect> {
  const readFile = (path: string) => {
    const bytes = fileAt(files, path);
    if (!bytes) throw new Error('drop that file on the editor');
    return bytes;
  };
  return Effect.compile(text, { readFile });
}

/** Compiles the text as it is now, without what is hidden, and with the warnings of the whole. */
export async function compileVisible(): Promise<{ effect: Effect; warnings: readonly Problem[]; isWhole: boolean }> {
  const state = useEditor.getState();
  const { text, files } = state.project;
  const whole = await compile(text, files);
  const visible = state.parsed ? visibleText(state.parsed, state) : text;
  if (visible === text) return { effect: whole, warnings: whole.warnings, isWhole: true };
  whole.dispose();
  return { effect: await compile(visible, files), warnings: whole.warnings, isWhole: false };
}

function isEndless(emitter: Json): boolean {
  const emit = at(emitter, 'emit');
  return at(emit, 'rate') !== undefined && at(emit, 'duration') === undefined;
}

function frame(effect: Effect, { value }: Parsed): Pick<Show, 'preview' | 'length'> {
  const preview = effect.preview();
  const endless = preview.path.length === 0 && asList(at(value, 'emitters')).some(isEndless);
  return { preview, length: Math.max(preview.duration, preview.time, endless ? endlessSeconds : 0.1) };
}

/** Framing may play the whole effect, so it waits for a pause in the editing unless the `preview` itself changed. */
let framed = { previewText: '', timer: 0 };

function present(effect: Effect, projectId: string, parsed: Parsed, isWhole: boolean): void {
  const { show: last, parameters, playing } = usePlayback.getState();
  const previewText = spell(at(parsed.value, 'preview') ?? null);
  const cameraText = spell(at(parsed.value, 'preview', 'camera') ?? null);
  const isNew = last?.projectId !== projectId;
  const isFramed = !isNew && previewText === framed.previewText;
  const show = { ...(isFramed ? last : frame(effect, parsed)), projectId, effect, cameraText };
  const reframe = () => usePlayback.setState({ show: { ...show, ...frame(effect, parsed) } });
  clearTimeout(framed.timer);
  framed = { previewText, timer: isFramed && isWhole ? setTimeout(reframe, settleMilliseconds) : 0 };

  const kept = Object.entries(parameters).filter(([name, value]) =>
    effect.parameters.some((known) => known.name === name && (known.type === 'number') === (typeof value === 'number')),
  );
  const start = { time: playing ? 0 : show.preview.time, length: undefined, parameters: {} };
  usePlayback.setState({ show, ...(isNew ? start : { parameters: Object.fromEntries(kept) }) });
  last?.effect.dispose();
}

async function compileProject(): Promise<void> {
  const state = useEditor.getState();
  const { id, text } = state.project;
  const parsed = isInStep(state) ? state.parsed : undefined;
  let problems: readonly Problem[];
  try {
    const { effect, warnings, isWhole } = await compileVisible();
    problems = warnings;
    if (parsed) present(effect, id, parsed, isWhole);
  } catch (error) {
    if (!(error instanceof MoteError)) throw error;
    problems = error.problems;
    // The last good state of this effect plays on, but another effect must not stand in for it.
    if (usePlayback.getState().show?.projectId !== id) {
      clearTimeout(framed.timer);
      usePlayback.setState({ show: undefined });
    }
  }
  if (useEditor.getState().project.text === text) useEditor.setState({ problems: place(problems, text, parsed) });
}

export function compileOnChange(): void {
  const compileLatest = latestOnly('The effect could not be played', compileProject);
  useEditor.subscribe((state, last) => {
    if (state.project !== last.project || state.hidden !== last.hidden || state.soloed !== last.soloed) compileLatest();
  });
}
