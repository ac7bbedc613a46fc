import { Link2, Link2Off } from 'lucide-react';
import { alphaOf, type Color, parseColor, spellColor, toHex, withAlpha } from '../model/color';
import { asList, numberAt } from '../model/json';
import { componentsOf, type Quantity, spread } from '../model/values';
import { set, tentatively } from '../state/edits';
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
    <NumberInput
      {...{ label, min, max, whole, unit }}
      value={numberAt(value)}
      trial={tentatively}
      onChange={(next) => set(path, next)}
    />
  );
}

/** What the components of a quantity are called. */
export function componentNames({ kind, unit, hsl }: Quantity): string[] {
  if (kind === 'color') return hsl ? ['h', 's', 'l'] : ['r', 'g', 'b'];
  if (kind !== 'pair') return ['x', 'y', 'z'];
  return unit === 'degrees' ? ['from', 'to'] : unit === 'units' ? ['width', 'height'] : ['x', 'y'];
}

function Components({ label, path, value, quantity }: ValueProps) {
  const { min, max, open } = quantity;
  const numbers = spread(value ?? open, componentsOf(quantity));
  return componentNames(quantity).map((name, index) => (
    <NumberInput
      key={name}
      label={`${label} ${name}`}
      prefix={name}
      {...{ min, max }}
      value={value === undefined || numbers[index] === open ? undefined : numbers[index]}
      trial={tentatively}
      onChange={(next) => set(path, numbers.with(index, next).slice(0, Math.max(asList(value).length || 3, index + 1)))}
    />
  ));
}

function Size(props: ValueProps) {
  const linked = !Array.isArray(props.value);
  const numbers = spread(props.value, 3);
  return (
    <>
      {linked ? <Single {...props} /> : <Components {...props} />}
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

/** A colour that has no upper limit is a swatch times a brightness. */
function Swatch({ label, path, value, quantity }: ValueProps) {
  const color = parseColor(value);
  const isUnlimited = quantity.min === 0 && quantity.max === undefined;
  const brightness = isUnlimited ? Math.max(1, ...color) : 1;
  const hex = withAlpha(toHex(color.map((channel) => channel / brightness) as Color), alphaOf(value));
  const change = (next: string, times: number) =>
    set(path, times === 1 ? next : spellColor(parseColor(next).map((channel) => channel * times) as Color));
  return (
    <>
      <ColorInput
        label={label}
        value={hex}
        alpha={quantity.alpha === true && brightness === 1}
        trial={tentatively}
        onChange={(next) => change(next, brightness)}
      />
      {isUnlimited && alphaOf(value) === 1 && (
        <NumberInput
          label={`${label} brightness`}
          prefix="×"
          min={1}
          value={Number(brightness.toPrecision(4))}
          trial={tentatively}
          onChange={(times) => change(hex, times)}
        />
      )}
    </>
  );
}

export function Constant(props: ValueProps) {
  const { value, quantity } = props;
  const { kind, hsl } = quantity;
  if (kind === 'number') return <Single {...props} />;
  if (kind === 'size') return <Size {...props} />;
  if (kind !== 'color') return <Components {...props} />;
  if (hsl && typeof value !== 'string') return <Components {...props} />;
  return <Swatch {...props} />;
}
