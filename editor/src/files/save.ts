import type { Project } from '../model/history';
import { useEditor } from '../state/editor';
import { notify } from '../state/notices';
import { download } from './browser';

/** "fire" for "fire.mote.json". */
export function stemOf(name: string): string {
  return name.replace(/(\.mote)?(\.json5?)?$/i, '') || 'untitled';
}

export function savedText({ text, lineEnd }: Project): string {
  return text.replaceAll('\n', lineEnd);
}

export function save(): void {
  const { project, problems } = useEditor.getState();
  const name = `${stemOf(project.name)}.mote.json`;
  const hasErrors = problems.some(({ severity }) => severity === 'error');
  download(name, new Blob([savedText(project)], { type: 'application/json' }));
  notify(hasErrors ? `Saved ${name}, which still has errors.` : `Saved ${name}`, hasErrors);
}
