import { type KeyboardEvent, type PointerEvent, useState } from 'react';
import { clamp, type Limits, snap, stepFor, tidy } from '../model/numbers';
import { drag } from './drag';

interface Props extends Limits {
  label: string;
  value: number | undefined;
  onChange: (value: number) => void;
  prefix?: string;
  unit?: string;
  whole?: boolean;
}

/** A number to type, to drag sideways, or to nudge with the arrow keys. */
export function NumberInput({ label, value, onChange, prefix, unit, whole, min, max }: Props) {
  // What is being typed, such as "0.", stays as it is until the field is left or something else changes the value.
  const [draft, setDraft] = useState<{ text: string; value: number | undefined }>();
  const step = Math.max(stepFor(Math.max(Math.abs(value ?? 1), 0.1)), whole ? 1 : value ? 0 : 0.01);
  const change = (wanted: number) => {
    const allowed = clamp(whole ? Math.round(wanted) : wanted, { min, max });
    onChange(allowed);
    return allowed;
  };

  const onPointerDown = (event: PointerEvent<HTMLInputElement>) => {
    const input = event.currentTarget;
    if (document.activeElement === input) return;
    event.preventDefault();
    drag(
      event,
      ({ x }) => change(snap((value ?? 0) + x * step, step)),
      (moved) => {
        if (moved) return;
        input.focus();
        input.select();
      },
    );
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const direction = { ArrowUp: 1, ArrowDown: -1, Enter: 0 }[event.key];
    if (direction === undefined || event.altKey) return;
    setDraft(undefined);
    if (direction === 0) return;
    event.preventDefault();
    change(tidy((value ?? 0) + direction * step * (event.shiftKey || whole ? 1 : 10)));
  };

  const shown = value === undefined ? '' : String(tidy(value, 7));
  return (
    <label className="input number">
      {prefix && <span className={`prefix prefix-${prefix}`}>{prefix}</span>}
      <input
        role="spinbutton"
        inputMode="decimal"
        aria-label={label}
        aria-valuenow={value}
        aria-valuemin={min}
        aria-valuemax={max}
        placeholder="none"
        value={draft && draft.value === value ? draft.text : shown}
        onChange={({ target: { value: text } }) => {
          const typed = text.trim() === '' ? NaN : Number(text.replace(',', '.'));
          setDraft({ text, value: Number.isFinite(typed) ? change(typed) : value });
        }}
        onBlur={() => setDraft(undefined)}
        onPointerDown={onPointerDown}
        onKeyDown={onKeyDown}
      />
      {unit && <span className="unit">{unit}</span>}
    </label>
  );
}
