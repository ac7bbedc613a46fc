import { GitBranchPlus, Plus, Settings2, Sparkles } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { type Json, startsWith } from '../model/json';
import { emitterNames } from '../model/family';
import { select, useEditor } from '../state/editor';
import { addEmitter, addSubEmitter } from '../state/itemEdits';
import { usePlayback } from '../state/playback';
import { IconButton } from '../widgets/IconButton';
import { MenuItem } from '../widgets/Menu';
import { Item } from './Item';
import { askToRemove } from './Removal';
import { Section } from './Section';

function Count({ index }: { index: number }) {
  return <span className="summary">{usePlayback(({ cost }) => cost.byEmitter[index])?.toLocaleString()}</span>;
}

/** Scrolls the list alone, where scrollIntoView would scroll the page around it too. */
function reveal(list: Element, item: Element | undefined): void {
  if (!item) return;
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0);
}

export function Emitters({ effect, current }: { effect: Json; current: number | undefined }) {
  const names = emitterNames(effect);
  const problems = useEditor((state) => state.problems);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (list.current) reveal(list.current, list.current.children[current ?? -1]);
  }, [current, names.length]);

  const actions = (
    <>
      <button type="button" className="button small" aria-pressed={current === undefined} onClick={() => select([])}>
        <Settings2 aria-hidden /> Effect settings
      </button>
      <IconButton icon={Plus} label="Add an emitter" onClick={addEmitter} />
    </>
  );
  return (
    <Section name="emitters" action={actions}>
      <div className="emitters" ref={list}>
        {names.map((name, index) => {
          const path = ['emitters', index];
          const severity = problems.find((problem) => startsWith(problem.path, path))?.severity ?? '';
          return (
            <Item
              key={index}
              {...{ name, path }}
              count={names.length}
              current={index === current}
              onActivate={() => select(path)}
              onRemove={() => askToRemove(name, path)}
              actions={
                <MenuItem icon={GitBranchPlus} label="Add a sub-emitter" onSelect={() => addSubEmitter(index)} />
              }
            >
              <Sparkles className={severity} aria-hidden />
              <span className="title">{name}</span>
              <Count index={index} />
            </Item>
          );
        })}
      </div>
    </Section>
  );
}
