/** A numeric value in whichever form it has. The parts of a range, a vector or a key are values again. */
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { asList, at, type Path, textAt, title } from '../model/json';
import { componentsOf, type Quantity, shapeOf, typical } from '../model/values';
import { insert, remove, set } from '../state/edits';
import { AddButton } from '../widgets/AddButton';
import { IconButton } from '../widgets/IconButton';
import { Select } from '../widgets/Select';
import { Constant } from './Constant';
import { Curve } from './curve/Curve';
import type { ValueProps, ValueRowProps } from './props';
import { Row } from './Row';
import { shapeLabel, ShapeMenu } from './ShapeMenu';

function Formula({ label, path, value }: ValueProps) {
  return (
    <label className="input formula">
      <span className="prefix">=</span>
      <input
        aria-label={`${label} formula`}
        spellCheck={false}
        value={textAt(value) ?? ''}
        onChange={({ target }) => set(path, target.value)}
      />
    </label>
  );
}

interface PartProps {
  of: ValueProps;
  name: string;
  steps: Path;
  quantity?: Quantity;
  action?: ReactNode;
}

function Part({ of, name, steps, quantity, action }: PartProps) {
  const part = {
    label: `${of.label} ${name.toLowerCase()}`,
    path: [...of.path, ...steps],
    value: at(of.value, ...steps),
    quantity: quantity ?? {
      ...of.quantity,
      forms: of.quantity.forms?.filter((form) => form !== 'curve' && form !== 'random'),
    },
  };
  return <ValueRow {...part} name={name} action={action} />;
}

function Bounds({ names, ...of }: ValueProps & { names: string[] }) {
  const width = { ...of.quantity, min: undefined, max: undefined, forms: undefined };
  return (
    <>
      {names.map((name) => (
        <Part key={name} of={of} name={title(name)} steps={[name]} quantity={name === 'spread' ? width : undefined} />
      ))}
      <Row name="Distribution">
        <Select
          label={`${of.label} distribution`}
          options={['uniform', 'peaked']}
          value={textAt(of.value, 'distribution') ?? 'uniform'}
          onChange={(word) => (word === 'peaked' ? set : remove)([...of.path, 'distribution'], word)}
        />
      </Row>
    </>
  );
}

function Choices(of: ValueProps) {
  const list = [...of.path, 'choose'];
  const choices = asList(at(of.value, 'choose'));
  const remover = (index: number) => (
    <IconButton icon={X} label={`Remove choice ${index + 1}`} onClick={() => remove([...list, index])} />
  );
  return (
    <>
      {choices.map((_, index) => (
        <Part
          key={index}
          of={of}
          name={`Choice ${index + 1}`}
          steps={['choose', index]}
          action={choices.length > 1 ? remover(index) : undefined}
        />
      ))}
      <AddButton noun="a choice" onClick={() => insert(list, typical(choices.at(-1), of.quantity))} />
    </>
  );
}

/** What goes under the field's name, for a form that takes more than one line. */
function partsOf(of: ValueProps): ReactNode {
  switch (shapeOf(of.value)) {
    case 'range':
      return <Bounds {...of} names={['min', 'max']} />;
    case 'spread':
      return <Bounds {...of} names={['base', 'spread']} />;
    case 'between':
      return ['From', 'To'].map((name, index) => <Part key={name} of={of} name={name} steps={['between', index]} />);
    case 'choose':
      return <Choices {...of} />;
    case 'components':
      return ['X', 'Y', 'Z']
        .slice(0, Math.min(componentsOf(of.quantity), asList(of.value).length))
        .map((name, index) => (
          <Part
            key={name}
            of={of}
            name={name}
            steps={[index]}
            quantity={{ ...of.quantity, kind: 'number', default: 0 }}
          />
        ));
    case 'curve':
      return <Curve {...of} Value={ValueRow} />;
    default:
      return undefined;
  }
}

export function ValueRow({ name, description, removable, action, ...of }: ValueRowProps) {
  const value = of.value ?? of.quantity.default;
  const parts = partsOf({ ...of, value });
  const Editor = shapeOf(value) === 'formula' ? Formula : Constant;
  return (
    <Row
      name={name}
      description={description}
      unset={of.value === undefined}
      action={action ?? <ShapeMenu {...of} removable={removable} />}
      below={parts}
    >
      {parts ? <span className="shape-name">{shapeLabel(value)}</span> : <Editor {...of} value={value} />}
    </Row>
  );
}
