import {
  ArrowLeftRight,
  Axis3d,
  Blend,
  Dices,
  Diff,
  Hash,
  type LucideIcon,
  RotateCcw,
  Spline,
  SquareFunction,
} from 'lucide-react';
import { parse } from '../model/document';
import { at, type Json } from '../model/json';
import { reshape, type Shape, shapeOf, shapesFor } from '../model/values';
import { useEditor } from '../state/editor';
import { remove, set } from '../state/edits';
import { IconButton } from '../widgets/IconButton';
import { Menu, MenuItem, MenuSeparator } from '../widgets/Menu';
import type { Place, ValueProps } from './props';

const shapes: Record<Shape, { label: string; description: string; icon: LucideIcon }> = {
  constant: { label: 'Constant', description: 'The same for every particle', icon: Hash },
  range: { label: 'Range', description: 'At random, from a least to a most', icon: ArrowLeftRight },
  spread: { label: 'Spread', description: 'At random, about a middle', icon: Diff },
  between: { label: 'Between', description: 'At random, on the line between two', icon: Blend },
  choose: { label: 'Choice', description: 'At random, one of a few', icon: Dices },
  curve: { label: 'Curve', description: 'Changing with time, or anything else', icon: Spline },
  formula: { label: 'Formula', description: 'A parameter, or arithmetic', icon: SquareFunction },
  components: { label: 'By axis', description: 'Each component in a form of its own', icon: Axis3d },
};

export function shapeLabel(value: Json | undefined): string {
  return shapes[shapeOf(value)].label;
}

/** A formula that is only a parameter's name, or only numbers, keeps that value when it takes another form. */
function unwrapped(value: Json | undefined): Json | undefined {
  if (typeof value !== 'string' || shapeOf(value) !== 'formula') return value;
  const parameter = at(useEditor.getState().parsed?.value, 'parameters', value.trim());
  return at(parameter, 'default') ?? parameter ?? parse(value)?.value ?? value;
}

export function ResetButton({ label, path, value }: Place & { label: string }) {
  if (value === undefined) return null;
  return <IconButton icon={RotateCcw} className="quiet" label={`Reset ${label}`} onClick={() => remove(path)} />;
}

export function ShapeMenu({ label, path, value, quantity, removable }: ValueProps & { removable?: boolean }) {
  const current = shapeOf(value ?? quantity.default);
  const offered = shapesFor(quantity);
  if (offered.every((shape) => shape === current)) return removable && <ResetButton {...{ label, path, value }} />;
  return (
    <Menu
      trigger={
        <IconButton icon={shapes[current].icon} className={`shape shape-${current}`} label={`Form of ${label}`} />
      }
    >
      {offered.map((shape) => (
        <MenuItem
          key={shape}
          {...shapes[shape]}
          current={shape === current}
          onSelect={() => {
            if (shape !== current) set(path, reshape(unwrapped(value), shape, quantity));
          }}
        />
      ))}
      {removable && value !== undefined && (
        <>
          <MenuSeparator />
          <MenuItem icon={RotateCcw} label="Reset to the default" onSelect={() => remove(path)} />
        </>
      )}
    </Menu>
  );
}
