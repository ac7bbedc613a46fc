/** Fields whose keys are the user's own names: parameters and variables. */
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { at, isName, isObject, type Json, type Path, textAt } from '../model/json';
import type { Quantity } from '../model/values';
import { set } from '../state/edits';
import { AddButton } from '../widgets/AddButton';
import { IconButton } from '../widgets/IconButton';
import { Select } from '../widgets/Select';
import { RemoveButton } from './listFields';
import type { FieldProps, Place } from './props';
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
  const isFree = isName(name) && at(value, name) === undefined;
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

function membersOf({ path, value }: Place): { name: string; path: Path; value: Json }[] {
  return Object.entries(isObject(value) ? value : {}).map(([name, member]) => ({
    name,
    path: [...path, name],
    value: member,
  }));
}

function Parameter({ name, path, value }: Place & { name: string }) {
  const remover = <RemoveButton name={name} path={path} />;
  if (!isObject(value)) {
    const addRange = (
      <AddButton noun={`limits and help to ${name}`} onClick={() => set(path, { default: value ?? 0 })} />
    );
    return (
      <>
        <ValueRow
          {...{ name, path, value }}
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
            quantity={{ kind }}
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
  return <Row name={name} action={remover} below={rows} />;
}

export function ParametersField({ path, value }: FieldProps) {
  const starters = {
    number: { default: 1, min: 0, max: 2 },
    vector: { default: [0, 0, 0] },
    color: { default: '#ffffff' },
  };
  return (
    <>
      {membersOf({ path, value }).map((member) => (
        <Parameter key={member.name} {...member} />
      ))}
      <Adder noun="parameter" {...{ starters, path, value }} />
    </>
  );
}

export function VariablesField({ path, value }: FieldProps) {
  return (
    <>
      {membersOf({ path, value }).map((member) => {
        const quantity: Quantity = { kind: kindOf(member.value), forms: ['constant', 'random', 'curve', 'formula'] };
        const variable = { ...member, label: member.name, quantity };
        const actions = (
          <>
            <RemoveButton {...member} />
            <ShapeMenu {...variable} />
          </>
        );
        return <ValueRow key={member.name} {...variable} action={actions} />;
      })}
      <Adder noun="variable" starters={{ number: 0, vector: [0, 0, 0] }} {...{ path, value }} />
    </>
  );
}
