import {
  Braces,
  Download,
  FolderOpen,
  ImageDown,
  Keyboard,
  LayoutGrid,
  Link,
  type LucideIcon,
  Redo2,
  Undo2,
} from 'lucide-react';
import type { MouseEvent } from 'react';
import { askToOpen } from '../files/open';
import { save } from '../files/save';
import { redo, rename, undo, useEditor } from '../state/editor';
import { openDialog, toggleText, useLayout } from '../state/layout';
import { IconButton } from '../widgets/IconButton';
import logo from './logo.svg';

function Action({
  icon: Icon,
  label,
  className = '',
  onClick,
}: {
  icon: LucideIcon;
  label: string;
  className?: string;
  onClick: () => void;
}) {
  return (
    <button type="button" className={`button ${className}`} aria-label={label} onClick={onClick}>
      <Icon aria-hidden /> <span>{label}</span>
    </button>
  );
}

/** A button that is clicked gives up the focus, so that Space then plays and pauses instead of pressing it again. */
function dropFocus({ detail, target }: MouseEvent): void {
  if (detail > 0 && target instanceof Element) target.closest('button')?.blur();
}

export function Toolbar() {
  const name = useEditor(({ project }) => project.name);
  const canUndo = useEditor(({ past }) => past.length > 0);
  const canRedo = useEditor(({ future }) => future.length > 0);
  const showsText = useLayout((state) => state.showsText);
  return (
    <header className="toolbar" onClick={dropFocus}>
      <h1>
        <img src={logo} alt="" /> <span>Mote</span>
      </h1>
      <Action icon={LayoutGrid} label="Gallery" onClick={() => openDialog('gallery')} />
      <Action icon={FolderOpen} label="Open" onClick={askToOpen} />
      <span className="divider" />
      <IconButton icon={Undo2} label="Undo" disabled={!canUndo} onClick={undo} />
      <IconButton icon={Redo2} label="Redo" disabled={!canRedo} onClick={redo} />
      <input
        className="file-name"
        aria-label="File name"
        spellCheck={false}
        value={name}
        onChange={({ target }) => rename(target.value)}
      />
      <IconButton icon={Keyboard} label="Keys" className="for-keyboards" onClick={() => openDialog('keys')} />
      <IconButton icon={Braces} label="Show the text" pressed={showsText} onClick={toggleText} />
      <span className="divider" />
      <Action icon={Link} label="Share" onClick={() => openDialog('link')} />
      <Action icon={ImageDown} label="Export" onClick={() => openDialog('export')} />
      <Action icon={Download} label="Save" className="primary" onClick={save} />
    </header>
  );
}
