/** Fields whose keys are the user's own names: parameters and variables. */
import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { at, isObject, type Json, textAt } from '../model/json';
import { refuseName, renameDeclared } from '../model/renaming';
import { declaredIn } from '../model/uses';
import type { Quantity } from '../model/values';
import { renaming, set, tentatively } from '../state/edits';
import { schema } from '../state/schema';
import { AddButton } from '../widgets/AddButton';
import { IconButton } from '../widgets/IconButton';
import { Select } from '../widgets/Select';
import { TypedInput } from '../widgets/TypedInput';
import type { FieldProps, Place } from './props';
import { askToRemove } from './Removal';
import { Row } from './Row';
import { ShapeMenu } from './ShapeMenu';
import { ValueRow } from './ValueRow';

function kindOf(value: Json | undefined): string {
  if (typeof value === 'string') return value.startsWith('#') ? 'color' : 'number';
  if (Array.isArray(value)) return 'vector';
  if (!isObject(value)) return 'number';
  const parts = [['min'], ['base'], ['between', 0], ['choose', 0], ['keys', 0, 1]].map((steps) => at(value, ...steps));
  return kindOf(parts.find((part) => part !== undefined));
}

function Adder({ noun, starters, path, value }: Place & { noun: string; starters: Record<string, Json> }) {
  const [name, setName] = useState('');
  const [kind, setKind] = useState('number');
  const isFree = refuseName(name, declaredIn(value)) === undefined;
  return (
    <form
      className="adder"
      onSubmit={(event) => {
        event.preventDefault();
        set([...path, name], starters[kind] ?? 0);
        setName('');
      }}
    >
      <input
        className="input"
        aria-label={`New ${noun}`}
        placeholder={`New ${noun}`}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <Select label={`Kind of ${noun}`} options={Object.keys(starters)} value={kind} onChange={setKind} />
      <IconButton type="submit" icon={Plus} label={`Add ${noun}`} disabled={!isFree} />
    </form>
  );
}

type Member = Place & { name: string };

export function membersOf({ path, value }: Place): Member[] {
  return declaredIn(value).map((name) => ({ name, path: [...path, name], value: at(value, name) }));
}

export function Name({ name, path }: Member) {
  return (
    <TypedInput
      className="input declared"
      aria-label={`Name of ${String(path.at(-2)).slice(0, -1)}`}
      value={name}
      read={(text) => renaming((parsed) => renameDeclared(schema(), parsed, path, text.trim()))}
      trial={tentatively}
    />
  );
}

export function Remover({ name, path }: Member) {
  return <IconButton icon={X} label={`Remove ${name}`} onClick={() => askToRemove(name, path)} />;
}

/** A vector's limit needs a number for each axis. These hold an axis to nothing. */
const openEnds: Record<string, number | undefined> = { min: -1e30, max: 1e30 };

function Parameter(member: Member) {
  const { name, path, value } = member;
  const remover = <Remover {...member} />;
  if (!isObject(value)) {
    const addRange = (
      <AddButton noun={`limits and help to ${name}`} onClick={() => set(path, { default: value ?? 0 })} />
    );
    return (
      <>
        <ValueRow
          {...{ path, value }}
          name={<Name {...member} />}
          label={`${name} default`}
          quantity={{ kind: kindOf(value) }}
          action={remover}
        />
        <div className="parts">{addRange}</div>
      </>
    );
  }
  const kind = kindOf(at(value, 'default'));
  const rows = (
    <>
      {(kind === 'color' ? ['Default'] : ['Default', 'Min', 'Max']).map((part) => {
        const key = part.toLowerCase();
        return (
          <ValueRow
            key={key}
            name={part}
            label={`${name} ${key}`}
            path={[...path, key]}
            value={at(value, key)}
            quantity={{ kind, open: openEnds[key] }}
            removable={key !== 'default'}
          />
        );
      })}
      <Row name="Help">
        <input
          className="input"
          aria-label={`${name} description`}
          value={textAt(value, 'description') ?? ''}
          onChange={({ target }) => set([...path, 'description'], target.value)}
        />
      </Row>
    </>
  );
  return <Row name={<Name {...member} />} action={remover} below={rows} />;
}

export function ParametersField({ path, value }: FieldProps) {
  const starters = {
    number: { default: 1, min: 0, max: 2 },
    vector: { default: [0, 0, 0] },
    color: { default: '#ffffff' },
  };
  return (
    <>
      {membersOf({ path, value }).map((member, index) => (
        <Parameter key={index} {...member} />
      ))}
      <Adder noun="parameter" {...{ starters, path, value }} />
    </>
  );
}

export function VariablesField({ path, value }: FieldProps) {
  return (
    <>
      {membersOf({ path, value }).map((member, index) => {
        const quantity: Quantity = { kind: kindOf(member.value), forms: ['constant', 'random', 'curve', 'formula'] };
        const variable = { ...member, label: member.name, quantity };
        const actions = (
          <>
            <Remover {...member} />
            <ShapeMenu {...variable} />
          </>
        );
        return <ValueRow key={index} {...variable} name={<Name {...member} />} action={actions} />;
      })}
      <Adder noun="variable" starters={{ number: 0, vector: [0, 0, 0] }} {...{ path, value }} />
    </>
  );
}
