/** Asks before an emitter, a parameter or a variable is removed, if anything depends on it. */
import { create } from 'zustand';
import type { Path } from '../model/json';
import { dependentsOf } from '../model/renaming';
import { useEditor } from '../state/editor';
import { removeItem } from '../state/itemEdits';
import { schema } from '../state/schema';
import { Modal } from '../widgets/Modal';

interface Question {
  name: string;
  path: Path;
  dependents: string[];
}

const useQuestion = create<{ question?: Question }>(() => ({}));
const close = () => useQuestion.setState({ question: undefined });

// The question is about one text.
useEditor.subscribe((state, last) => {
  if (state.parsed !== last.parsed) close();
});

export function askToRemove(name: string, path: Path): void {
  const dependents = dependentsOf(schema(), useEditor.getState().parsed?.value ?? null, path);
  if (dependents.length === 0) removeItem(path);
  else useQuestion.setState({ question: { name, path, dependents } });
}

export function RemovalDialog() {
  const { question } = useQuestion();
  if (!question) return null;
  const { name, path, dependents } = question;
  return (
    <Modal title={`Remove ${name}?`} description="These depend on it, and will need mending." onClose={close}>
      <ul className="dependents">
        {dependents.map((place) => (
          <li key={place}>{place}</li>
        ))}
      </ul>
      <div className="answers">
        <button type="button" className="button" onClick={close}>
          Keep it
        </button>
        <button type="button" className="button danger" onClick={() => removeItem(path)}>
          Remove it
        </button>
      </div>
    </Modal>
  );
}
