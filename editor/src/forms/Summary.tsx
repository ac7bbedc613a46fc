/** A glance at a closed module: its curve, its colours or its numbers. */
import { alphaOf, parseColor, toHex, withAlpha } from '../model/color';
import { asList, at, type Json, textAt } from '../model/json';
import { tidy } from '../model/numbers';
import type { Definition, Field } from '../model/schema';
import { keysOf, type Quantity, quantityOf, shapeOf, spread, typical } from '../model/values';

function brief(value: Json | undefined): string {
  const type = textAt(value, 'type');
  if (type !== undefined) return type;
  if (typeof value === 'number') return String(tidy(value, 3));
  if (typeof value === 'string') return value.startsWith('data:') ? 'file' : value.replace('builtin:', '');
  if (Array.isArray(value)) return value.map(brief).join(', ');
  if (at(value, 'min') !== undefined) return `${brief(at(value, 'min'))} to ${brief(at(value, 'max'))}`;
  if (at(value, 'base') !== undefined) return `about ${brief(at(value, 'base'))}`;
  return asList(at(value, 'between') ?? at(value, 'choose'))
    .map(brief)
    .join(' or ');
}

function Colors({ value, quantity }: { value: Json; quantity: Quantity }) {
  const listed = [...keysOf(value).map(([, color]) => color), ...asList(at(value, 'between') ?? at(value, 'choose'))];
  const colors = (listed.length > 0 ? listed : [value])
    .map((color) => typical(color, quantity))
    .map((color) => withAlpha(toHex(parseColor(color, quantity.hsl), quantity.hsl), alphaOf(color)));
  return (
    <span className="strip" style={{ backgroundImage: `linear-gradient(90deg, ${[colors[0], ...colors].join()})` }} />
  );
}

function Sparkline({ value, quantity }: { value: Json; quantity: Quantity }) {
  const keys = keysOf(value).map(([time, key]) => ({ time, height: Math.hypot(...spread(typical(key, quantity), 3)) }));
  const most = Math.max(...keys.map(({ height }) => height)) || 1;
  const end = Math.max(1, keys.at(-1)?.time ?? 1);
  const points = keys.map(({ time, height }) => `${time / end},${1 - height / most}`);
  return (
    <svg className="sparkline" viewBox="0 0 1 1" preserveAspectRatio="none">
      <polyline points={points.join(' ')} />
    </svg>
  );
}

export function Summary({ definition, module }: { definition: Definition; module: Json | undefined }) {
  const field = definition.fields.find(({ key }: Field) => at(module, key) !== undefined);
  const value = field && at(module, field.key);
  if (!field || value === undefined) return null;
  const quantity = quantityOf(field, module);
  const shape = shapeOf(value);
  if (field.kind === 'color' && shape !== 'formula') return <Colors value={value} quantity={quantity} />;
  return shape === 'curve' ? (
    <Sparkline value={value} quantity={quantity} />
  ) : (
    <span className="summary">{brief(value)}</span>
  );
}
