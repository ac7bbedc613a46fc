/** Fields that hold words, text or a switch. */
import { Switch } from 'radix-ui';
import { asList, textAt } from '../model/json';
import { emitterNames } from '../model/starters';
import { useEditor } from '../state/editor';
import { remove, set } from '../state/edits';
import { Select } from '../widgets/Select';
import type { FieldProps } from './props';
import { FieldRow } from './Row';

export function BooleanField(props: FieldProps) {
  const { label, path, value, field } = props;
  return (
    <FieldRow {...props}>
      <Switch.Root
        className="switch"
        aria-label={label}
        checked={(value ?? field.default) === true}
        onCheckedChange={(on) => set(path, on)}
      >
        <Switch.Thumb />
      </Switch.Root>
    </FieldRow>
  );
}

export function ChoiceField(props: FieldProps) {
  const { label, path, value, field } = props;
  return (
    <FieldRow {...props}>
      <Select
        label={label}
        options={field.choices ?? []}
        value={textAt(value ?? field.default)}
        onChange={(word) => set(path, word)}
      />
    </FieldRow>
  );
}

/** A word for each axis, written as one when they agree. */
export function ChoicesField(props: FieldProps) {
  const { label, path, field, value = field.default } = props;
  const words = [0, 1, 2].map((axis) => textAt(asList(value)[axis] ?? value) ?? '');
  const change = (next: string[]) => set(path, new Set(next).size === 1 ? (next[0] ?? '') : next);
  return (
    <FieldRow {...props}>
      {words.map((word, axis) => (
        <Select
          key={axis}
          label={`${label} ${'xyz'.charAt(axis)}`}
          options={field.choices ?? []}
          value={word}
          onChange={(next) => change(words.with(axis, next))}
        />
      ))}
    </FieldRow>
  );
}

function EmitterChoice({ label, path, value }: FieldProps) {
  const names = emitterNames(useEditor(({ parsed }) => parsed?.value));
  return (
    <Select
      label={label}
      options={names}
      describe={String}
      value={textAt(value)}
      onChange={(name) => set(path, name)}
    />
  );
}

export function TextField(props: FieldProps) {
  const { label, path, value, field } = props;
  const Input = field.key === 'description' ? 'textarea' : 'input';
  return (
    <FieldRow {...props}>
      {field.key === 'of' ? (
        <EmitterChoice {...props} />
      ) : (
        <Input
          className="input"
          aria-label={label}
          value={textAt(value) ?? ''}
          onChange={({ target }) => (target.value || field.required ? set : remove)(path, target.value)}
        />
      )}
    </FieldRow>
  );
}

export function CodeField({ label, path, value, field }: FieldProps) {
  return (
    <textarea
      className="input formula code"
      aria-label={label}
      placeholder={field.description}
      spellCheck={false}
      value={textAt(value) ?? ''}
      onChange={({ target }) => set(path, target.value)}
    />
  );
}
