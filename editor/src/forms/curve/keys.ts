/** What the graph and the gradient share: adding, moving and removing a curve's keys. */
import type { KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { hasSlopes, keyAt } from '../../model/curves';
import { write } from '../../model/document';
import { type Json, pathText, spell } from '../../model/json';
import { allowed, type Limits, snap, stepFor, tidy } from '../../model/numbers';
import type { Key } from '../../model/values';
import { edit, insert, remove, set } from '../../state/edits';
import type { ValueProps } from '../props';

export interface Axis {
  low: number;
  high: number;
}

export interface KeysProps extends ValueProps {
  keys: Key[];
  ease: string;
  selected: number;
  onSelect: (index: number) => void;
}

export function shareOf({ low, high }: Axis, value: number): number {
  return (value - low) / (high - low);
}

export function percent(share: number): string {
  return `${tidy(share * 100, 5)}%`;
}

/** From 0 to 1, as progress runs, unless the keys go further. */
export function timeAxis(keys: Key[]): Axis {
  return { low: Math.min(0, keys[0]?.[0] ?? 0), high: Math.max(1, keys.at(-1)?.[0] ?? 1) };
}

/** The value `shift` of the axis away from `start`, in few digits. */
export function shifted(start: number, shift: number, axis: Axis, rules: Limits & { whole?: boolean }): number {
  const span = axis.high - axis.low;
  return shift === 0 ? start : allowed(snap(start + shift * span, stepFor(span)), rules);
}

/** A key may meet its neighbours, which makes a jump, but not pass them. */
export function timeLimits(keys: Key[], index: number, axis?: Axis): Limits {
  return { min: keys[index - 1]?.[0] ?? axis?.low, max: keys[index + 1]?.[0] ?? axis?.high };
}

/** Adds a key that leaves the curve much as it is. */
export function addKey({ path, keys, ease, quantity, onSelect }: KeysProps, time: number): void {
  const index = keys.filter(([other]) => other <= time).length;
  insert([...path, 'keys'], keyAt(keys, index, time, ease, quantity), index);
  onSelect(index);
}

/** Halves the stretch after the selected key, or before it if it is the last. */
export function addKeyBeside(props: KeysProps): void {
  const { keys, selected } = props;
  const time = keys[selected]?.[0] ?? 0;
  const neighbour = (keys[selected + 1] ?? keys[selected - 1])?.[0] ?? time + 1;
  addKey(props, tidy((time + neighbour) / 2, 3));
}

export function removeKey({ path, keys, selected, onSelect }: KeysProps): void {
  if (keys.length < 2) return;
  remove([...path, 'keys', selected]);
  onSelect(Math.max(selected - 1, 0));
}

/** Gives the selected key these slopes. */
export function setSlopes({ path, selected }: KeysProps, ...slopes: [Json, Json]): void {
  const key = [...path, 'keys', selected];
  edit((document) => {
    for (const [side, slope] of slopes.entries()) {
      if (document.find(pathText([...key, 2 + side]))) write(document, [...key, 2 + side], slope);
      else document.insert(pathText(key), spell(slope));
    }
  }, key);
}

/** Only a cubic's keys may have slopes. With `only`, the ease stays and that one key loses them. */
export function setEase({ path, keys }: KeysProps, ease: string, only?: number): void {
  edit((document) => {
    write(document, [...path, 'ease'], ease);
    for (const [index, key] of keys.entries()) {
      if (!hasSlopes(key) || (ease === 'cubic' && index !== only)) continue;
      for (const place of [3, 2]) document.remove(pathText([...path, 'keys', index, place]));
    }
  });
}

/** The keyboard of a key's handle. `onRaise` hears the up and down arrows, as a share of the axis. */
export function onHandleKeyDown(event: KeyboardEvent, props: KeysProps, onRaise?: (shift: number) => void): void {
  const { keys, selected, path } = props;
  const axis = timeAxis(keys);
  const stride = event.shiftKey ? 0.1 : 0.01;
  const slide = (shift: number) =>
    set(
      [...path, 'keys', selected, 0],
      shifted(keys[selected]?.[0] ?? 0, shift, axis, timeLimits(keys, selected, axis)),
    );
  // The keys are renumbered, and the focus must go with the selection for all four arrows to move one key.
  const thenFocus = (change: (props: KeysProps) => void) => () => {
    const handles = event.currentTarget.parentElement;
    flushSync(() => change(props));
    handles?.querySelector<HTMLElement>('[data-selected="true"]')?.focus();
  };
  const action = {
    ArrowLeft: () => slide(-stride),
    ArrowRight: () => slide(stride),
    ArrowUp: () => onRaise?.(stride),
    ArrowDown: () => onRaise?.(-stride),
    Delete: thenFocus(removeKey),
    Backspace: thenFocus(removeKey),
    Enter: thenFocus(addKeyBeside),
  }[event.key];
  if (!action || event.altKey) return;
  event.preventDefault();
  action();
}
