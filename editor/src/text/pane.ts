/** CodeMirror, kept in step with the project both ways. It has no history of its own: undo is the whole editor's. */
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintKeymap, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Transaction } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { json5 } from 'codemirror-json5';
import { difference, nodeAt, pathAt } from '../model/document';
import { change, isInStep, select, useEditor } from '../state/editor';
import { embeddedFiles, hangingIndents, markSelected, selectedLines } from './decorations';

const colors = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--code-key)' },
  { tag: tags.string, color: 'var(--code-string)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--code-number)' },
  { tag: tags.comment, color: 'var(--code-comment)' },
]);

/** The depth of a module: emitters, which emitter, which list, which module. */
const moduleDepth = 4;

function onUpdate({ docChanged, selectionSet, transactions, state }: ViewUpdate): void {
  if (transactions.some((transaction) => transaction.annotation(Transaction.remote))) return;
  if (docChanged) change({ text: state.doc.toString() }, 'the text');
  const editor = useEditor.getState();
  if (!selectionSet || !editor.parsed || !isInStep(editor)) return;
  const path = pathAt(editor.parsed.tree, state.selection.main.head);
  if (path.length > 0) select(path.slice(0, moduleDepth));
}

function showText(view: EditorView): void {
  const { text } = useEditor.getState().project;
  const shown = view.state.doc.toString();
  if (text === shown) return;
  const changes = difference(shown, text);
  const selection = view.hasFocus ? { anchor: changes.from + changes.insert.length } : undefined;
  view.dispatch({ changes, selection, annotations: Transaction.remote.of(true) });
  view.dispatch({ effects: EditorView.scrollIntoView(changes.from, { yMargin: 60 }) });
}

function showSelection(view: EditorView, reveal: boolean): void {
  const state = useEditor.getState();
  const node = isInStep(state) ? nodeAt(state.parsed?.tree, state.selection) : undefined;
  const isPart = node && state.selection.length > 2;
  view.dispatch({ effects: markSelected.of(isPart ? { from: node.keyStart, to: node.end } : undefined) });
  if (node && reveal && !view.hasFocus)
    view.dispatch({ effects: EditorView.scrollIntoView(node.keyStart, { yMargin: 120 }) });
}

function showProblems(view: EditorView): void {
  const end = view.state.doc.length;
  const diagnostics = useEditor.getState().problems.map(({ from, to, severity, reason }) => ({
    from: Math.min(from, end),
    to: Math.min(to, end),
    severity,
    message: reason,
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

const extensions = [
  lineNumbers(),
  highlightSpecialChars(),
  drawSelection(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  json5(),
  syntaxHighlighting(colors),
  embeddedFiles,
  selectedLines,
  hangingIndents,
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...lintKeymap]),
  EditorView.lineWrapping,
  EditorView.darkTheme.of(true),
  EditorView.contentAttributes.of({ 'aria-label': 'Text of the effect' }),
  // A dropped file is the page's to open, and must not also be pasted here.
  EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
  EditorView.updateListener.of(onUpdate),
];

export function createPane(parent: HTMLElement): { view: EditorView; dispose: () => void } {
  const view = new EditorView({ parent, extensions, doc: useEditor.getState().project.text });
  showSelection(view, true);
  showProblems(view);
  const unsubscribe = useEditor.subscribe((state, last) => {
    const isSameFile = state.project.id === last.project.id;
    const isSameText = state.project === last.project;
    if (!isSameText) showText(view);
    if (!isSameText || state.selection !== last.selection) showSelection(view, isSameFile && isSameText);
    if (state.problems !== last.problems) showProblems(view);
  });
  const dispose = () => {
    unsubscribe();
    view.destroy();
  };
  return { view, dispose };
}
