import { Plus } from 'lucide-react';
import type { ComponentProps } from 'react';

export function AddButton({ noun, ...rest }: ComponentProps<'button'> & { noun: string }) {
  return (
    <button type="button" className="add" {...rest}>
      <Plus aria-hidden /> Add {noun}
    </button>
  );
}
