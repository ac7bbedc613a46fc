import {
  ArrowLeftRight,
  Axis3d,
  Blend,
  Dices,
  Diff,
  Hash,
  Hourglass,
  type LucideIcon,
  RotateCcw,
  Spline,
  SquareFunction,
} from 'lucide-react';
import type { Json } from '../model/json';
import { type Shape, shapeOf, shapesFor } from '../model/values';
import { remove } from '../state/edits';
import { setShape } from '../state/formEdits';
import { IconButton } from '../widgets/IconButton';
import { Menu, MenuItem, MenuSeparator } from '../widgets/Menu';
import type { Place, ValueRowProps } from './props';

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

export function ResetButton({ label, path, value }: Place & { label: string }) {
  if (value === undefined) return null;
  return <IconButton icon={RotateCcw} className="quiet" label={`Reset ${label}`} onClick={() => remove(path)} />;
}

export function ShapeMenu({ label, path, value, quantity, removable, onOverLife }: Omit<ValueRowProps, 'name'>) {
  const current = shapeOf(value ?? quantity.default);
  // Left out, such a field means something that no value does, as "endless", so there is nothing to give a form to.
  const offered = (value ?? quantity.default ?? quantity.implied) === undefined ? [] : shapesFor(quantity);
  if (offered.every((shape) => shape === current)) return removable && <ResetButton {...{ label, path, value }} />;
  const atBirth = { description: 'From one birth to the next, as time passes' };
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
          {...(shape === 'curve' && path[2] === 'init' && atBirth)}
          current={shape === current}
          onSelect={() => {
            if (shape !== current) setShape(path, shape, quantity);
          }}
        />
      ))}
      {onOverLife && (
        <MenuItem
          icon={Hourglass}
          label="Over its life"
          description="Changing as each particle ages"
          onSelect={onOverLife}
        />
      )}
      {removable && value !== undefined && (
        <>
          <MenuSeparator />
          <MenuItem icon={RotateCcw} label="Reset to the default" onSelect={() => remove(path)} />
        </>
      )}
    </Menu>
  );
}
