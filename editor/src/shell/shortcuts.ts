/** Keys that work anywhere on the page. */
import { askToOpen } from '../files/open';
import { save } from '../files/save';
import { redo, undo } from '../state/editor';
import { openDialog, toggleText, useLayout } from '../state/layout';
import { seek, togglePlaying, usePlayback } from '../state/playback';
import { view } from '../view/current';

interface Shortcut {
  /** "Ctrl" stands for the Command key too. */
  keys: string[];
  does: string;
  run: () => void;
  /** It works while a dialog is open, too. */
  inDialogs?: boolean;
}

const stepBy = (frames: number) => () => seek(usePlayback.getState().time + frames / 60);

export const shortcuts: Shortcut[] = [
  { keys: ['Ctrl Z'], does: 'Undo', run: undo },
  { keys: ['Ctrl Shift Z', 'Ctrl Y'], does: 'Redo', run: redo },
  { keys: ['Ctrl S'], does: 'Save', run: save, inDialogs: true },
  { keys: ['Ctrl O'], does: 'Open', run: askToOpen, inDialogs: true },
  { keys: ['Space', 'K'], does: 'Play or pause', run: togglePlaying },
  { keys: [','], does: 'A frame back', run: stepBy(-1) },
  { keys: ['.'], does: 'A frame on', run: stepBy(1) },
  { keys: ['F'], does: 'Reset the camera', run: () => view.current?.resetCamera() },
  { keys: ['G'], does: 'Gallery', run: () => openDialog('gallery') },
  { keys: ['E'], does: 'Export', run: () => openDialog('export') },
  { keys: ['T'], does: 'Show or hide the text', run: toggleText },
  { keys: ['?'], does: 'These keys', run: () => openDialog('keys') },
];

/** What is typed in these boxes is no change to the effect. */
const undoneByBrowser = '.cm-panel input, .modal input, .file-name';

/** A browser has one undo history for the page, and would go on from those boxes into the forms and the text. */
export function confineBrowserUndo(event: InputEvent): void {
  const { inputType, target } = event;
  if (inputType.startsWith('history') && !(target instanceof Element && target.matches(undoneByBrowser)))
    event.preventDefault();
}

/** The keys as the table above spells them, unless they belong to whatever has the focus. */
function keysOf({ key, ctrlKey, metaKey, shiftKey, altKey, target }: KeyboardEvent): string | undefined {
  const isIn = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  if (altKey) return undefined;
  if (/^[zy]$/i.test(key) && isIn(undoneByBrowser)) return undefined;
  if (ctrlKey || metaKey) return `Ctrl ${shiftKey ? 'Shift ' : ''}${key.toUpperCase()}`;
  if (isIn('input, textarea, select, [contenteditable], [role=menu]')) return undefined;
  if (key === ' ') return isIn('button') ? undefined : 'Space';
  return key.toUpperCase();
}

export function onShortcut(event: KeyboardEvent): void {
  const keys = keysOf(event) ?? '';
  const shortcut = shortcuts.find((candidate) => candidate.keys.includes(keys));
  if (!shortcut || event.defaultPrevented || (useLayout.getState().dialog && !shortcut.inDialogs)) return;
  event.preventDefault();
  shortcut.run();
}
