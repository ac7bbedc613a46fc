import { Popover } from 'radix-ui';
import { HexColorPicker } from 'react-colorful';
import { readHex } from '../model/color';
import { type Trial, TypedInput } from './TypedInput';

interface Props {
  label: string;
  /** As "#rrggbb". */
  value: string;
  onChange: (value: string) => void;
  trial: Trial;
}

export const notAColor = 'Type a colour as #1e90ff or #f80.';

export function ColorInput({ label, value, onChange, trial }: Props) {
  const read = (text: string) => {
    const hex = readHex(text);
    return hex === undefined ? notAColor : () => onChange(hex);
  };
  return (
    <Popover.Root>
      <Popover.Trigger className="input color" aria-label={label}>
        <span className="swatch" style={{ backgroundColor: value }} />
        {value}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="floating picker" aria-label={label} sideOffset={6} collisionPadding={8}>
          <HexColorPicker color={value} onChange={onChange} />
          <TypedInput className="input color" aria-label="Hex colour" {...{ value, read, trial }} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
