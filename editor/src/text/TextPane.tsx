import type { EditorView } from '@codemirror/view';
import { CircleCheck } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { useEditor } from '../state/editor';
import { createPane } from './pane';

export function TextPane() {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const problems = useEditor((state) => state.problems);
  useEffect(() => {
    const pane = parent.current && createPane(parent.current);
    editor.current = pane?.view;
    return pane?.dispose;
  }, []);

  const goTo = (offset: number) => {
    const anchor = Math.min(offset, editor.current?.state.doc.length ?? 0);
    editor.current?.focus();
    editor.current?.dispatch({ selection: { anchor }, scrollIntoView: true });
  };
  return (
    <section className="text-pane" aria-label="Text">
      <div className="code-view" ref={parent} />
      <footer role="group" aria-label="Problems">
        {problems.length === 0 && (
          <p className="fine">
            <CircleCheck aria-hidden /> No problems
          </p>
        )}
        {problems.map(({ severity, line, column, reason, from }, index) => (
          <button key={index} type="button" className={`problem ${severity}`} onClick={() => goTo(from)}>
            <b>
              {line}:{column}
            </b>{' '}
            {reason}
          </button>
        ))}
      </footer>
    </section>
  );
}
