import type { KeyboardEvent, PointerEvent } from 'react';
import { allowed, snap, stepFor, tidy } from '../model/numbers';
import { type NumberRules, readNumber } from '../model/typedNumber';
import { drag } from './drag';
import { type Trial, TypedInput } from './TypedInput';

interface Props extends NumberRules {
  label: string;
  value: number | undefined;
  onChange: (value: number) => void;
  trial?: Trial;
  prefix?: string;
}

/** A box never shrinks below its number, up to this many characters. */
const mostKeptInSight = 9;

/** A number to type, to drag sideways, or to nudge with the arrow keys. */
export function NumberInput({ label, value, onChange, trial, prefix, ...rules }: Props) {
  const { unit, whole, min, max } = rules;
  const step = Math.max(stepFor(Math.max(Math.abs(value ?? 1), 0.1)), whole ? 1 : value ? 0 : 0.01);
  const read = (text: string) => {
    const typed = readNumber(text, rules);
    return typeof typed === 'string' ? typed : () => onChange(typed);
  };

  const onPointerDown = (event: PointerEvent<HTMLInputElement>) => {
    const input = event.currentTarget;
    if (document.activeElement === input) return;
    event.preventDefault();
    // That keeps the focus where it is, so typing in another box would go on unfinished.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    drag(
      event,
      ({ x }) => onChange(allowed(snap((value ?? 0) + x * step, step), rules)),
      (moved) => {
        if (moved) return;
        input.focus();
        input.select();
      },
    );
  };

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (direction === undefined || event.altKey) return;
    event.preventDefault();
    const typed = readNumber(event.currentTarget.value, rules);
    const start = typeof typed === 'number' ? typed : (value ?? 0);
    onChange(allowed(tidy(start + direction * step * (event.shiftKey || whole ? 1 : 10)), rules));
  };

  const shown = value === undefined ? '' : String(tidy(value));
  return (
    <label className="input number">
      {prefix && <span className={`prefix prefix-${prefix}`}>{prefix}</span>}
      <TypedInput
        role="spinbutton"
        // A phone's keypad for decimals has no minus sign.
        inputMode={min !== undefined && min >= 0 ? 'decimal' : 'text'}
        aria-label={label}
        aria-valuenow={value}
        aria-valuemin={min}
        aria-valuemax={max}
        placeholder="none"
        style={{ minWidth: `calc(${Math.min(shown.length || 4, mostKeptInSight)}ch + 3px)` }}
        value={shown}
        {...{ read, trial, onPointerDown, onKeyDown }}
      />
      {unit && <span className="unit">{unit}</span>}
    </label>
  );
}
