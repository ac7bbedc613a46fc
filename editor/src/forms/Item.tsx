/** The heading of an emitter or a module: what selects, hides, solos, moves, copies and removes it. */
import { ArrowDown, ArrowUp, Copy, Ellipsis, Eye, EyeOff, Focus, Trash2 } from 'lucide-react';
import { type DragEvent, type KeyboardEvent, type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { type Path, pathText } from '../model/json';
import { isSilenced } from '../model/visibility';
import { select, setMark, useEditor, useMark } from '../state/editor';
import { duplicateItem, moveItem } from '../state/itemEdits';
import { IconButton } from '../widgets/IconButton';
import { Menu, MenuItem, MenuSeparator } from '../widgets/Menu';

interface Props {
  name: string;
  path: Path;
  /** How many items its list has. */
  count: number;
  expanded?: boolean;
  current?: boolean;
  onActivate: () => void;
  onRemove: () => void;
  /** More items for its menu. */
  actions?: ReactNode;
  children: ReactNode;
}

/** Puts the focus on the heading of an item, and tells whether there is such an item. */
export function focusItem(path: Path): boolean {
  const heading = document.querySelector<HTMLElement>(`[data-item="${CSS.escape(pathText(path))}"]`);
  heading?.focus();
  return heading !== null;
}

/** Reordering by dragging. The list is in the data's type, which is all that can be read before the drop. */
function useReorder(list: Path, index: number) {
  const [isTarget, setIsTarget] = useState(false);
  const type = `application/x-mote.${pathText(list)}`.toLowerCase();
  const accept = (event: DragEvent) => {
    if (!event.dataTransfer.types.includes(type)) return false;
    event.preventDefault();
    return true;
  };
  return {
    draggable: true,
    'data-target': isTarget,
    onDragStart: (event: DragEvent) => event.dataTransfer.setData(type, String(index)),
    onDragOver: (event: DragEvent) => setIsTarget(accept(event)),
    onDragLeave: () => setIsTarget(false),
    onDrop: (event: DragEvent) => {
      setIsTarget(false);
      if (accept(event)) moveItem([...list, Number(event.dataTransfer.getData(type))], index);
    },
  };
}

export function Item({ name, path, count, expanded, current, onActivate, onRemove, actions, children }: Props) {
  const hidden = useMark('hidden', path);
  const soloed = useMark('soloed', path);
  const silenced = useEditor((state) => isSilenced(path, state));
  const last = path.at(-1);
  const isListed = typeof last === 'number';
  const index = isListed ? last : 0;
  const list = path.slice(0, -1);
  const reorder = useReorder(list, index);

  const moveBy = (offset: number) => {
    if (index + offset < 0 || index + offset >= count) return;
    select(path);
    flushSync(() => moveItem(path, index + offset));
    focusItem([...list, index + offset]);
  };
  const removeAndStay = () => {
    flushSync(onRemove);
    if (!focusItem(path)) focusItem([...list, index - 1]);
  };
  const hide = () => setMark('hidden', path, !hidden);
  const solo = () => setMark('soloed', path, !soloed);
  const onKeyDown = (event: KeyboardEvent) => {
    const step = (offset: number) => (event.altKey ? moveBy(offset) : focusItem([...list, index + offset]));
    const action = { ArrowUp: () => step(-1), ArrowDown: () => step(1), Delete: removeAndStay, h: hide, s: solo }[
      event.key
    ];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  };

  return (
    <div className="item" data-silenced={silenced} {...(isListed && reorder)}>
      <button
        type="button"
        className="heading"
        data-item={pathText(path)}
        aria-label={name}
        aria-expanded={expanded}
        aria-current={current}
        onClick={onActivate}
        onKeyDown={onKeyDown}
      >
        {children}
      </button>
      {isListed && <IconButton icon={Focus} className="quiet" label={`Solo ${name}`} pressed={soloed} onClick={solo} />}
      <IconButton
        icon={hidden ? EyeOff : Eye}
        className="quiet"
        label={`Hide ${name}`}
        pressed={hidden}
        onClick={hide}
      />
      <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${name}`} />}>
        <MenuItem icon={ArrowUp} label="Move up" keys="Alt ↑" disabled={index === 0} onSelect={() => moveBy(-1)} />
        <MenuItem
          icon={ArrowDown}
          label="Move down"
          keys="Alt ↓"
          disabled={index === count - 1}
          onSelect={() => moveBy(1)}
        />
        <MenuItem icon={Copy} label="Duplicate" disabled={!isListed} onSelect={() => duplicateItem(path)} />
        {actions}
        <MenuSeparator />
        <MenuItem icon={Trash2} label="Remove" keys="Del" onSelect={removeAndStay} />
      </Menu>
    </div>
  );
}
