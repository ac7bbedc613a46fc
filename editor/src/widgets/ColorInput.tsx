import { Popover } from 'radix-ui';
import { HexColorInput, HexColorPicker } from 'react-colorful';

interface Props {
  label: string;
  /** As "#rrggbb". */
  value: string;
  onChange: (value: string) => void;
}

export function ColorInput({ label, value, onChange }: Props) {
  return (
    <Popover.Root>
      <Popover.Trigger className="input color" aria-label={label}>
        <span className="swatch" style={{ backgroundColor: value }} />
        {value}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="floating picker" aria-label={label} sideOffset={6} collisionPadding={8}>
          <HexColorPicker color={value} onChange={onChange} />
          <HexColorInput className="input" aria-label="Hex colour" prefixed color={value} onChange={onChange} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
