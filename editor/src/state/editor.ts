/** The project being edited. Its text is the one truth, which the forms, the text pane and the view all follow. */
import { create } from 'zustand';
import { parse, type Parsed } from '../model/document';
import { follow } from '../model/follow';
import { Gesture, type History, type Project, record, stepBack, stepForward } from '../model/history';
import { type Path, samePath } from '../model/json';
import type { PlacedProblem } from '../model/problems';
import type { Visibility } from '../model/visibility';

interface EditorState extends History, Visibility {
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
  project: { id: '', name: '', text: '', lineEnd: '\n', files: new Map() },
  future: [],
  parsed: undefined,
  selection: [],
  expanded: [],
  hidden: [],
  soloed: [],
  problems: [],
}));

export const gesture = new Gesture();

/** Whether the forms show the text as it is now, and so may change it. */
export function isInStep({ parsed, project }: EditorState): boolean {
  return parsed?.text === project.text;
}

export function show(history: History): void {
  const state = useEditor.getState();
  const fresh = parse(history.project.text);
  if (history.project.id !== state.project.id) {
    const selection = ['emitters', 0];
    useEditor.setState({ ...history, parsed: fresh, selection, expanded: [], hidden: [], soloed: [], problems: [] });
    return;
  }
  const parsed = fresh ?? state.parsed;
  const find = (path: Path) => follow(state.parsed?.value, parsed?.value, path);
  const findAll = (paths: readonly Path[]) => paths.map(find).filter((path) => path !== undefined);
  useEditor.setState({
    ...history,
    parsed,
    selection: find(state.selection) ?? find(state.selection.slice(0, 2)) ?? ['emitters', 0],
    expanded: findAll(state.expanded),
    hidden: findAll(state.hidden),
    soloed: findAll(state.soloed),
  });
}

/** Quick changes to one `place` are undone together. */
export function change(changes: Partial<Project>, place?: string): void {
  const state = useEditor.getState();
  show(record(state, { ...state.project, ...changes }, gesture.continues(place)));
}

function travel(step: (history: History) => History | undefined): void {
  const history = step(useEditor.getState());
  gesture.end();
  if (history) show(history);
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

export function setMark(mark: Mark, path: Path, on: boolean): void {
  const others = useEditor.getState()[mark].filter((other) => !samePath(other, path));
  useEditor.setState({ [mark]: on ? [...others, path] : others });
}
