import { type Path, startsWith } from '../model/json';
import { useEditor } from '../state/editor';

/** The compiler's words on whatever lies under `path`, beside the form that can mend it. */
export function Problems({ path, except }: { path: Path; except?: (place: Path) => boolean }) {
  return useEditor(({ problems }) => problems)
    .filter((problem) => startsWith(problem.path, path) && !except?.(problem.path))
    .map(({ severity, reason }, index) => (
      <p key={index} className={`problem ${severity}`}>
        {reason}
      </p>
    ));
}
