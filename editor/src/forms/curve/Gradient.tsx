/** A curve of colours. */
import { type MouseEvent, type PointerEvent, useRef, useState } from 'react';
import { type Color, parseColor, toHex } from '../../model/color';
import { mix } from '../../model/numbers';
import { typical } from '../../model/values';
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

function eased(share: number, ease: string): number {
  return ease === 'step' ? 0 : ease === 'smooth' ? share * share * (3 - 2 * share) : share;
}

export function Gradient(props: KeysProps) {
  const { label, path, keys, quantity, ease, selected, onSelect } = props;
  const bar = useRef<HTMLDivElement>(null);
  const [held, setHeld] = useState<Axis>();
  const axis = held ?? timeAxis(keys);
  const stops = keys.map(([time, value]) => ({ time, color: parseColor(typical(value, quantity), quantity.hsl) }));
  const css = stops.flatMap((stop, index) => {
    const next = stops[index + 1] ?? stop;
    return shares.map((share) => {
      const color = stop.color.map((x, channel) => mix(x, next.color[channel] ?? x, eased(share, ease))) as Color;
      return `${toHex(color, quantity.hsl)} ${percent(shareOf(axis, mix(stop.time, next.time, share)))}`;
    });
  });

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
      style={{ backgroundImage: `linear-gradient(90deg, ${css.join()})` }}
      onDoubleClick={onDoubleClick}
    >
      {stops.map(({ time, color }, index) => (
        <div
          key={index}
          className="handle"
          role="slider"
          tabIndex={0}
          aria-label={`${label} key ${index + 1}`}
          aria-valuenow={time}
          aria-valuetext={`${toHex(color, quantity.hsl)} at ${time}`}
          data-selected={index === selected}
          style={{ left: percent(shareOf(axis, time)), backgroundColor: toHex(color, quantity.hsl) }}
          onFocus={() => onSelect(index)}
          onPointerDown={(event) => onPointerDown(event, time, index)}
          onKeyDown={(event) => onHandleKeyDown(event, props)}
        />
      ))}
    </div>
  );
}
