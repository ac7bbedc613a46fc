import { Plus } from 'lucide-react';

export function AddButton({ noun, onClick }: { noun: string; onClick: () => void }) {
  return (
    <button type="button" className="add" onClick={onClick}>
      <Plus aria-hidden /> Add {noun}
    </button>
  );
}
