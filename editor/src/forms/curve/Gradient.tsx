/** A curve of colours. */
import { type MouseEvent, type PointerEvent, useRef, useState } from 'react';
import { alphaOf, type Color, toHex, withAlpha } from '../../model/color';
import { heightAfter, type Knot, knotsByAxis, knotsOf } from '../../model/curves';
import { mix } from '../../model/numbers';
import { type Key, typical } from '../../model/values';
import { set } from '../../state/edits';
import { drag } from '../../widgets/drag';
import {
  addKey,
  type Axis,
  type KeysProps,
  onHandleKeyDown,
  percent,
  shareOf,
  shifted,
  timeAxis,
  timeLimits,
} from './keys';

/** CSS blends straight through red, green and blue, so easing and a turn of hue need stops between the keys. */
const shares = Array.from({ length: 9 }, (_, index) => index / 8);

export function Gradient(props: KeysProps) {
  const { label, path, keys, quantity, ease, selected, onSelect } = props;
  const bar = useRef<HTMLDivElement>(null);
  const [held, setHeld] = useState<Axis>();
  const axis = held ?? timeAxis(keys);
  const channels = knotsByAxis(keys, quantity);
  // The slopes are the colour's alone.
  const alphas = knotsOf(
    keys.map(([time, value]): Key => [time, value]),
    (value) => alphaOf(typical(value, quantity)),
  );
  const colorAfter = (index: number, share: number) => {
    const height = (knots: Knot[]) => heightAfter(knots, index, share, ease);
    return withAlpha(toHex(channels.map(height) as Color, quantity.hsl), height(alphas));
  };
  const css = keys.flatMap(([time], index) =>
    shares.map(
      (share) =>
        `${colorAfter(index, share)} ${percent(shareOf(axis, mix(time, keys[index + 1]?.[0] ?? time, share)))}`,
    ),
  );

  const onDoubleClick = (event: MouseEvent) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    if (event.target === event.currentTarget)
      addKey(props, shifted(axis.low, (event.clientX - left) / width, axis, {}));
  };

  const onPointerDown = (event: PointerEvent, time: number, index: number) => {
    const width = bar.current?.clientWidth ?? 1;
    drag(
      event,
      ({ x }) => {
        setHeld(axis);
        set([...path, 'keys', index, 0], shifted(time, x / width, axis, timeLimits(keys, index, axis)));
      },
      () => setHeld(undefined),
    );
  };

  return (
    <div
      className="gradient"
      ref={bar}
      style={{ backgroundImage: `linear-gradient(90deg, ${css.join()}), var(--checks)` }}
      onDoubleClick={onDoubleClick}
    >
      {keys.map(([time], index) => (
        <div
          key={index}
          className="handle"
          role="slider"
          tabIndex={0}
          aria-label={`${label} key ${index + 1}`}
          aria-valuenow={time}
          aria-valuetext={`${colorAfter(index, 0)} at ${time}`}
          data-selected={index === selected}
          style={{ left: percent(shareOf(axis, time)), backgroundColor: colorAfter(index, 0).slice(0, 7) }}
          onFocus={() => onSelect(index)}
          onPointerDown={(event) => onPointerDown(event, time, index)}
          onKeyDown={(event) => onHandleKeyDown(event, props)}
        />
      ))}
    </div>
  );
}
