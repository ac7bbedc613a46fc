import { Link2, Link2Off } from 'lucide-react';
import { parseColor, spellColor, toHex } from '../model/color';
import { isNumberList, numberAt } from '../model/json';
import { componentsOf, spread } from '../model/values';
import { set } from '../state/edits';
import { ColorInput } from '../widgets/ColorInput';
import { IconButton } from '../widgets/IconButton';
import { NumberInput } from '../widgets/NumberInput';
import type { ValueProps } from './props';

const shortUnits: Record<string, string> = {
  degrees: '°',
  seconds: 's',
  second: 's',
  units: 'u',
  unit: 'u',
  pixels: 'px',
};

function Single({ label, path, value, quantity }: ValueProps) {
  const { min, max, whole } = quantity;
  const unit = quantity.unit
    ?.replace(/[a-z]+/g, (word) => shortUnits[word] ?? word)
    .replace('^2', '²')
    .replace(/^1/, '');
  return (
    <NumberInput {...{ label, min, max, whole, unit }} value={numberAt(value)} onChange={(next) => set(path, next)} />
  );
}

function Components({ label, path, value, quantity, names }: ValueProps & { names: string }) {
  const numbers = spread(value, componentsOf(quantity));
  const change = (index: number, next: number) => {
    if (isNumberList(value) && index < value.length && value !== quantity.default) set([...path, index], next);
    else set(path, numbers.with(index, next));
  };
  return numbers.map((number, index) => (
    <NumberInput
      key={index}
      label={`${label} ${names.charAt(index)}`}
      prefix={names.charAt(index)}
      min={quantity.min}
      max={quantity.max}
      value={value === undefined ? undefined : number}
      onChange={(next) => change(index, next)}
    />
  ));
}

function Size(props: ValueProps) {
  const linked = !Array.isArray(props.value);
  const numbers = spread(props.value, 3);
  return (
    <>
      {linked ? <Single {...props} /> : <Components {...props} names="xyz" />}
      <IconButton
        icon={linked ? Link2 : Link2Off}
        label={`One ${props.label} for all axes`}
        pressed={linked}
        className="plain"
        onClick={() => set(props.path, linked ? numbers : (numbers[0] ?? 0))}
      />
    </>
  );
}

export function Constant(props: ValueProps) {
  const { label, path, value, quantity } = props;
  const { kind, hsl } = quantity;
  if (kind === 'number') return <Single {...props} />;
  if (kind === 'size') return <Size {...props} />;
  if (kind !== 'color') return <Components {...props} names={kind === 'pair' ? '12' : 'xyz'} />;
  if (hsl && typeof value !== 'string') return <Components {...props} names="hsl" />;
  return (
    <ColorInput
      label={label}
      value={toHex(parseColor(value))}
      onChange={(hex) => set(path, spellColor(parseColor(hex)))}
    />
  );
}
