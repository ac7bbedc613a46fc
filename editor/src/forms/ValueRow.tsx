/** A numeric value in whichever form it has. The parts of a range, a vector or a key are values again. */
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { asList, at, type Path, textAt, title } from '../model/json';
import { fitted, type Quantity, shapeOf, typical } from '../model/values';
import { insert, remove, set, tentatively } from '../state/edits';
import { AddButton } from '../widgets/AddButton';
import { readColor } from '../widgets/ColorInput';
import { IconButton } from '../widgets/IconButton';
import { Select } from '../widgets/Select';
import { TypedInput } from '../widgets/TypedInput';
import { componentNames, Constant } from './Constant';
import { Curve } from './curve/Curve';
import type { ValueProps, ValueRowProps } from './props';
import { Row } from './Row';
import { shapeLabel, ShapeMenu } from './ShapeMenu';

const spellsColor = (text: string) => text.trimStart().startsWith('#');

/** In a file, "#" begins a colour. So such a text waits until it is finished, and then stops being a formula. */
function Formula({ label, path, value, quantity }: ValueProps) {
  const read = (text: string) => {
    if (!spellsColor(text)) return () => set(path, text);
    if (quantity.kind !== 'color') return 'This takes no colour.';
    return readColor(text, quantity.alpha, (hex) => set(path, hex));
  };
  return (
    <label className="input formula">
      <span className="prefix">=</span>
      <TypedInput
        aria-label={`${label} formula`}
        value={textAt(value) ?? ''}
        read={read}
        trial={(change, text) => (spellsColor(text) ? undefined : tentatively(change))}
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
  const width = { ...of.quantity, min: undefined, max: undefined, whole: false, forms: undefined };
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
      <AddButton
        noun="a choice"
        onClick={() => insert(list, fitted(typical(choices.at(-1), of.quantity), of.quantity))}
      />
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
      return componentNames(of.quantity)
        .slice(0, asList(of.value).length)
        .map((name, index) => (
          <Part
            key={name}
            of={of}
            name={title(name)}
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

export function ValueRow({ name, description, removable, action, onOverLife, ...of }: ValueRowProps) {
  const value = of.value ?? of.quantity.default;
  const parts = partsOf({ ...of, value });
  const isMisleading = onOverLife && shapeOf(value) === 'curve' && at(value, 'over') === undefined;
  const advice = isMisleading && (
    <p className="advice">
      Each particle reads this curve once, at its birth.{' '}
      <button type="button" onClick={onOverLife}>
        Run it over its life
      </button>
    </p>
  );
  const Editor = shapeOf(value) === 'formula' ? Formula : Constant;
  return (
    <Row
      name={name}
      description={description}
      unset={of.value === undefined}
      action={action ?? <ShapeMenu {...of} {...{ removable, onOverLife }} />}
      below={
        parts && (
          <>
            {advice}
            {parts}
          </>
        )
      }
    >
      {parts ? <span className="shape-name">{shapeLabel(value)}</span> : <Editor {...of} value={value} />}
    </Row>
  );
}
