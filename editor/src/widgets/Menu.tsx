import type { LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

interface MenuProps {
  trigger: ReactElement;
  children: ReactNode;
  onCloseAutoFocus?: (event: Event) => void;
}

export function Menu({ trigger, children, onCloseAutoFocus }: MenuProps) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="floating menu"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={onCloseAutoFocus}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ItemProps {
  label: string;
  onSelect: () => void;
  icon?: LucideIcon;
  description?: string;
  keys?: string;
  current?: boolean;
  disabled?: boolean;
}

export function MenuItem({ label, icon: Icon, description, keys, current, ...rest }: ItemProps) {
  return (
    <DropdownMenu.Item className="menu-item" textValue={label} aria-label={label} aria-current={current} {...rest}>
      {Icon && <Icon aria-hidden />}
      <span>
        {label}
        {description && <small>{description}</small>}
      </span>
      {keys && <kbd>{keys}</kbd>}
    </DropdownMenu.Item>
  );
}

export const MenuSeparator = DropdownMenu.Separator;
