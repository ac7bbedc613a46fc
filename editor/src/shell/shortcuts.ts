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
}

const stepBy = (frames: number) => () => seek(usePlayback.getState().time + frames / 60);

export const shortcuts: Shortcut[] = [
  { keys: ['Ctrl Z'], does: 'Undo', run: undo },
  { keys: ['Ctrl Shift Z', 'Ctrl Y'], does: 'Redo', run: redo },
  { keys: ['Ctrl S'], does: 'Save', run: save },
  { keys: ['Ctrl O'], does: 'Open', run: askToOpen },
  { keys: ['Space', 'K'], does: 'Play or pause', run: togglePlaying },
  { keys: [','], does: 'A frame back', run: stepBy(-1) },
  { keys: ['.'], does: 'A frame on', run: stepBy(1) },
  { keys: ['F'], does: 'Reset the camera', run: () => view.current?.resetCamera() },
  { keys: ['G'], does: 'Gallery', run: () => openDialog('gallery') },
  { keys: ['E'], does: 'Export', run: () => openDialog('export') },
  { keys: ['T'], does: 'Show or hide the text', run: toggleText },
  { keys: ['?'], does: 'These keys', run: () => openDialog('keys') },
];

/** The keys as the table above spells them, unless they belong to whatever has the focus. */
function keysOf({ key, ctrlKey, metaKey, shiftKey, altKey, target }: KeyboardEvent): string | undefined {
  const isIn = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  if (altKey) return undefined;
  if (ctrlKey || metaKey) return `Ctrl ${shiftKey ? 'Shift ' : ''}${key.toUpperCase()}`;
  if (isIn('input, textarea, select, [contenteditable], [role=menu]')) return undefined;
  if (key === ' ') return isIn('button') ? undefined : 'Space';
  return key.toUpperCase();
}

export function onShortcut(event: KeyboardEvent): void {
  const keys = keysOf(event) ?? '';
  const shortcut = shortcuts.find((candidate) => candidate.keys.includes(keys));
  if (!shortcut || event.defaultPrevented || useLayout.getState().dialog) return;
  event.preventDefault();
  shortcut.run();
}
