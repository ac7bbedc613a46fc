import { Slider as Primitive } from 'radix-ui';

interface Props {
  label: string;
  value: number;
  min: number;
  max: number;
  step: number;
  className?: string;
  onChange: (value: number) => void;
}

export function Slider({ label, value, onChange, className = 'slider', ...range }: Props) {
  return (
    <Primitive.Root className={className} value={[value]} onValueChange={([next = 0]) => onChange(next)} {...range}>
      <Primitive.Track className="track">
        <Primitive.Range className="filled" />
      </Primitive.Track>
      <Primitive.Thumb className="thumb" aria-label={label} />
    </Primitive.Root>
  );
}
