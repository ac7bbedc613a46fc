import { Popover } from 'radix-ui';
import { HexAlphaColorPicker, HexColorPicker } from 'react-colorful';
import { alphaOf, readHex } from '../model/color';
import { type Trial, TypedInput } from './TypedInput';

interface Props {
  label: string;
  /** As "#rrggbb" or "#rrggbbaa". */
  value: string;
  /** It may have an alpha. */
  alpha?: boolean;
  onChange: (value: string) => void;
  trial: Trial;
}

/** The change that a typed colour asks for, or else the reason why it is refused. */
export function readColor(text: string, alpha: boolean | undefined, onChange: (hex: string) => void) {
  const hex = readHex(text);
  if (hex === undefined) return `Type a colour as #1e90ff or #f80${alpha ? ', or with an alpha as #1e90ff80' : ''}.`;
  return alphaOf(hex) < 1 && !alpha ? 'This colour takes no alpha.' : () => onChange(hex);
}

export function ColorInput({ label, value, alpha, onChange, trial }: Props) {
  const read = (text: string) => readColor(text, alpha, onChange);
  const Picker = alpha ? HexAlphaColorPicker : HexColorPicker;
  return (
    <Popover.Root>
      <Popover.Trigger className="input color" aria-label={label}>
        <span className="swatch">
          <span style={{ backgroundColor: value }} />
        </span>
        {value}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="floating picker" aria-label={label} sideOffset={6} collisionPadding={8}>
          <Picker color={value} onChange={onChange} />
          <TypedInput className="input color" aria-label="Hex colour" {...{ value, read, trial }} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
