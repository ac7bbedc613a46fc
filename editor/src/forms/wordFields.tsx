/** Fields that hold words, text or a switch. */
import { Switch } from 'radix-ui';
import { useState } from 'react';
import { emitterNames } from '../model/family';
import { asList, at, pathText, spell, textAt, title } from '../model/json';
import { renameEmitter } from '../model/renaming';
import { useEditor } from '../state/editor';
import { edit, remove, renaming, set, tentatively } from '../state/edits';
import { setColorModel } from '../state/formEdits';
import { Select } from '../widgets/Select';
import { TypedInput } from '../widgets/TypedInput';
import type { FieldProps } from './props';
import { FieldRow, Row } from './Row';

export function BooleanField(props: FieldProps) {
  const { label, path, value, field, owner } = props;
  const isImplied =
    field.key === 'linear' && ['exposure', 'tone_map', 'bloom'].some((key) => at(owner, key) !== undefined);
  return (
    <FieldRow {...props}>
      <Switch.Root
        className="switch"
        aria-label={label}
        checked={isImplied || (value ?? field.default) === true}
        disabled={isImplied}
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

export function ModelField({ label, path, value, field }: FieldProps) {
  return (
    <Row name={title(field.key)} description={field.description} unset={value === undefined}>
      <Select
        label={label}
        options={field.choices ?? []}
        value={textAt(value ?? field.default)}
        onChange={(model) => setColorModel(path.slice(0, -1), model)}
      />
    </Row>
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

export function TextField(props: FieldProps) {
  const { label, path, value, field } = props;
  const Input = field.key === 'description' ? 'textarea' : 'input';
  return (
    <FieldRow {...props}>
      <Input
        className="input"
        aria-label={label}
        value={textAt(value) ?? ''}
        onChange={({ target }) => (target.value || field.required ? set : remove)(path, target.value)}
      />
    </FieldRow>
  );
}

/** An emitter's name is changed in its children too. The effect's and a draw's are plain text. */
export function NameField(props: FieldProps) {
  const { label, path, value, field } = props;
  const [, emitter] = path;
  const name = useEditor(({ parsed }) => emitterNames(parsed?.value)[Number(emitter)]);
  if (typeof emitter !== 'number' || path.length > 3) return <TextField {...props} />;
  return (
    <Row name={title(field.key)} description={field.description} unset={value === undefined}>
      <TypedInput
        className="input"
        aria-label={label}
        value={name ?? ''}
        read={(text) => renaming((parsed) => renameEmitter(parsed, emitter, text.trim()))}
        trial={tentatively}
      />
    </Row>
  );
}

/** In the file, a line of code ends in a backslash and the next is indented, so the engine gets a run of spaces. */
const linesOf = (code: string) => code.trim().replace(/ {3,}/g, '\n');
const wordsOf = (code: string) => code.replace(/\s+/g, ' ').trim();

export function CodeField({ label, path, value, field }: FieldProps) {
  const code = textAt(value) ?? '';
  const [typed, setTyped] = useState('');
  const onChange = (text: string) => {
    setTyped(text);
    const lines = text.split('\n').map((line) => spell(line).slice(1, -1));
    edit((document) => document.set(pathText(path), `"${lines.join(' \\\n  ')}"`), path);
  };
  return (
    <textarea
      className="input formula code"
      aria-label={label}
      placeholder={field.description}
      spellCheck={false}
      value={wordsOf(typed) === wordsOf(code) ? typed : linesOf(code)}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
