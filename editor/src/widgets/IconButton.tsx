import type { LucideIcon } from 'lucide-react';
import { Tooltip } from 'radix-ui';
import type { ComponentProps, ReactElement } from 'react';

export function Hint({ text, side, children }: { text: string; side?: 'left'; children: ReactElement }) {
  if (!text) return children;
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="hint" side={side} sideOffset={6} collisionPadding={8}>
          {text}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

interface Props extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
  /** Makes it a toggle. */
  pressed?: boolean;
}

export function IconButton({ icon: Icon, label, pressed, className = '', ...rest }: Props) {
  return (
    <Hint text={label}>
      <button type="button" className={`icon-button ${className}`} aria-label={label} aria-pressed={pressed} {...rest}>
        <Icon aria-hidden />
      </button>
    </Hint>
  );
}
