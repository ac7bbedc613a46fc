/** Keeps the work in the browser, so that it survives a reload. */
import { get, set } from 'idb-keyval';
import type { History, Project } from '../model/history';
import { show, useEditor } from '../state/editor';
import { latestOnly } from '../state/notices';

const keptSteps = 20;

/** Tells whether there was any work to bring back. */
export async function restore(): Promise<boolean> {
  const [project, steps] = await Promise.all([get<Project>('project'), get<Omit<History, 'project'>>('steps')]);
  if (project) show({ past: [], future: [], ...steps, project });
  return project !== undefined;
}

export function storeOnChange(): void {
  const failure = 'This browser is not keeping your work, so save it';
  const storeProject = latestOnly(failure, () => set('project', useEditor.getState().project));
  const storeSteps = latestOnly(failure, () => {
    const { past, future } = useEditor.getState();
    return set('steps', { past: past.slice(-keptSteps), future: future.slice(0, keptSteps) });
  });
  useEditor.subscribe((state, last) => {
    if (state.project !== last.project) storeProject();
    if (state.past !== last.past) storeSteps();
  });
}
