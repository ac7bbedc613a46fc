import { Plus, Settings2, Sparkles } from 'lucide-react';
import { type Json, startsWith } from '../model/json';
import { emitterNames } from '../model/starters';
import { select, useEditor } from '../state/editor';
import { addEmitter, remove } from '../state/edits';
import { usePlayback } from '../state/playback';
import { IconButton } from '../widgets/IconButton';
import { Item } from './Item';
import { Section } from './Section';

function Count({ index }: { index: number }) {
  return <span className="summary">{usePlayback(({ cost }) => cost.byEmitter[index])?.toLocaleString()}</span>;
}

export function Emitters({ effect, current }: { effect: Json; current: number | undefined }) {
  const names = emitterNames(effect);
  const problems = useEditor((state) => state.problems);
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
      <div className="emitters">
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
              onRemove={() => remove(path)}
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
