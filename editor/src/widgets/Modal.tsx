import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useState } from 'react';

interface Props {
  title: string;
  description: string;
  className?: string;
  /** Selects what gets the focus afterwards, if that is not what had it before. */
  focusAfter?: string;
  onClose: () => void;
  children: ReactNode;
}

export function Modal({ title, description, className = '', focusAfter, onClose, children }: Props) {
  // Shortcuts open these too, so there is no one trigger for the focus to go back to.
  const [opener] = useState(document.activeElement);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content
          className={`floating modal ${className}`}
          onCloseAutoFocus={() => {
            const next = focusAfter ? document.querySelector(focusAfter) : opener;
            if (next instanceof HTMLElement && document.activeElement === document.body) next.focus();
          }}
          // In a box that is marked so, Escape cancels the typing and no more.
          onEscapeKeyDown={(event) => {
            if (event.target instanceof Element && event.target.closest('[data-own-escape]')) event.preventDefault();
          }}
        >
          <Dialog.Title>{title}</Dialog.Title>
          <Dialog.Description>{description}</Dialog.Description>
          <div className="contents">{children}</div>
          <Dialog.Close className="icon-button close" aria-label="Close">
            <X aria-hidden />
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
