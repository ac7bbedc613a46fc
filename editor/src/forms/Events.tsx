/** What makes one emitter's particles the children of another's. */
import { emitterNames, possibleParents } from '../model/family';
import { at, type Json, sameWord, textAt } from '../model/json';
import { eventStarter } from '../model/starters';
import { useEditor } from '../state/editor';
import { insert, set } from '../state/edits';
import { addSubEmitter } from '../state/itemEdits';
import { AddButton } from '../widgets/AddButton';
import { Select } from '../widgets/Select';
import type { FieldProps, Place } from './props';
import { FieldRow } from './Row';

const useEffectValue = () => useEditor(({ parsed }) => parsed?.value);

export function ParentField(props: FieldProps) {
  const { label, path, value } = props;
  const effect = useEffectValue();
  const names = emitterNames(effect);
  return (
    <FieldRow {...props}>
      <Select
        label={label}
        options={possibleParents(effect, Number(path[1])).map((index) => names[index] ?? '')}
        describe={String}
        value={textAt(value)}
        onChange={(name) => set(path, name)}
      />
    </FieldRow>
  );
}

/** A living parent bears children at a rate, and anything else bears a count of them. */
export function MomentField(props: FieldProps) {
  const { label, path, value, field, owner } = props;
  const onChange = (on: string) => {
    const amount = at(owner, 'count') ?? at(owner, 'rate');
    const kept = on === 'alive' ? at(owner, 'rate') : at(owner, 'count');
    const size = kept ?? (typeof amount === 'number' && amount >= 1 ? Math.round(amount) : on === 'alive' ? 10 : 1);
    set(path.slice(0, -1), { on, of: at(owner, 'of') ?? '', [on === 'alive' ? 'rate' : 'count']: size });
  };
  return (
    <FieldRow {...props}>
      <Select label={label} options={field.choices ?? []} value={textAt(value)} onChange={onChange} />
    </FieldRow>
  );
}

/** Of `count` and `rate`, an event takes only one. */
export function takesField(event: Json, key: string): boolean {
  const unused = sameWord(textAt(event, 'on'), 'alive') ? 'count' : 'rate';
  return key !== unused || at(event, key) !== undefined;
}

export function EventAdders({ path }: Pick<Place, 'path'>) {
  const effect = useEffectValue();
  const emitter = Number(path[1]);
  const [parent] = possibleParents(effect, emitter);
  return (
    <>
      <AddButton
        noun="event"
        title={parent === undefined ? 'No other emitter can be the parent of this one' : 'Be born of another emitter'}
        disabled={parent === undefined}
        onClick={() => insert(path, eventStarter(effect, parent ?? 0))}
      />
      <AddButton noun="a sub-emitter" title="A new emitter, born of this one" onClick={() => addSubEmitter(emitter)} />
    </>
  );
}
