/** The project being edited. Its text is the one truth, which the forms, the text pane and the view all follow. */
import { create } from 'zustand';
import { parse, type Parsed } from '../model/document';
import { follow } from '../model/follow';
import {
  Gesture,
  type History,
  newId,
  type Project,
  record,
  stepBack,
  stepForward,
  stepOf,
  textOf,
  type Work,
} from '../model/history';
import { type Path, samePath } from '../model/json';
import type { PlacedProblem } from '../model/problems';
import type { Visibility } from '../model/visibility';

interface EditorState extends History, Visibility {
  project: Project;
  /** The latest text that parsed, which is behind the project's while that has a syntax error. */
  parsed: Parsed | undefined;
  /** The effect as a whole (the empty path), an emitter, or something inside either. */
  selection: Path;
  /** Modules whose fields are showing. */
  expanded: readonly Path[];
  problems: readonly PlacedProblem[];
}

export const useEditor = create<EditorState>(() => ({
  past: [],
  present: stepOf({ text: '', files: new Map() }),
  future: [],
  project: { id: '', name: '', text: '', lineEnd: '\n', files: new Map() },
  parsed: undefined,
  selection: [],
  expanded: [],
  hidden: [],
  soloed: [],
  problems: [],
}));

export const gesture = new Gesture();

/** Whether the forms show the text as it is now, and so may change it. */
export function isInStep({ parsed, project }: Pick<EditorState, 'parsed' | 'project'>): boolean {
  return parsed?.text === project.text;
}

export function currentWork({ project: { name, lineEnd }, past, present, future } = useEditor.getState()): Work {
  return { name, lineEnd, past, present, future };
}

/** Puts another effect in the editor. It is the library that calls this, so that the one before is kept. */
export function load({ name, lineEnd, past, present, future }: Work): void {
  const { files, hidden, soloed } = present;
  const project = { id: newId(), name, lineEnd, text: textOf(present), files };
  const marks = { selection: ['emitters', 0], expanded: [], hidden, soloed };
  gesture.end();
  useEditor.setState({ past, present, future, project, parsed: parse(project.text), problems: [], ...marks });
}

/** The state with a changed project, and with each mark where its item now is. */
function changedBy(changes: Partial<Project>) {
  const state = useEditor.getState();
  const project = { ...state.project, ...changes };
  const parsed = parse(project.text) ?? state.parsed;
  const find = (path: Path) => follow(state.parsed?.value, parsed?.value, path);
  const findAll = (paths: readonly Path[]) => paths.map(find).filter((path) => path !== undefined);
  return {
    project,
    parsed,
    selection: find(state.selection) ?? find(state.selection.slice(0, 2)) ?? ['emitters', 0],
    expanded: findAll(state.expanded),
    hidden: findAll(state.hidden),
    soloed: findAll(state.soloed),
  };
}

/** Quick changes to one `place` are undone together. */
export function change(changes: Partial<Pick<Project, 'text' | 'files'>>, place?: string): void {
  const state = useEditor.getState();
  const next = changedBy(changes);
  const step = stepOf(next.project, next, state.present);
  useEditor.setState({ ...next, ...record(state, step, gesture.continues(place)) });
}

export function rename(name: string): void {
  useEditor.setState(({ project }) => ({ project: { ...project, name } }));
}

/** Goes to another version of the effect that is open. */
export function show({ name, past, present, future }: Work): void {
  const { files, hidden, soloed } = present;
  const next = changedBy({ name, text: textOf(present), files });
  // While the text has a syntax error the forms show an older one, which the step's marks may not fit.
  const marks = isInStep(next) && { hidden, soloed };
  gesture.end();
  useEditor.setState({ ...next, ...marks, past, present, future });
}

function travel(step: (history: History) => History | undefined): void {
  const work = currentWork();
  const history = step(work);
  if (history) show({ ...work, ...history });
}

export const undo = () => travel(stepBack);
export const redo = () => travel(stepForward);

export function select(selection: Path): void {
  if (!samePath(selection, useEditor.getState().selection)) useEditor.setState({ selection });
}

export type Mark = 'expanded' | 'hidden' | 'soloed';

export function useMark(mark: Mark, path: Path): boolean {
  return useEditor((state) => state[mark].some((other) => samePath(other, path)));
}

/** Hiding and soloing are steps of the history, though they leave the text as it is. */
export function setMark(mark: Mark, path: Path, on: boolean): void {
  const state = useEditor.getState();
  const others = state[mark].filter((other) => !samePath(other, path));
  const marks = { [mark]: on ? [...others, path] : others };
  const { hidden, soloed } = { ...state, ...marks };
  const history =
    mark !== 'expanded' && record(state, { ...state.present, hidden, soloed }, gesture.continues(undefined));
  useEditor.setState({ ...marks, ...history });
}
