/** A curve of numbers, with a line for each component and for each end of a range. */
import { type MouseEvent, type PointerEvent, useRef, useState } from 'react';
import { asList, at, isObject, type Json, numberAt, type Path, pathText } from '../../model/json';
import { mix, roundUp, tidy } from '../../model/numbers';
import { componentsOf, type Key, type Quantity, spread, typical } from '../../model/values';
import { edit, set } from '../../state/edits';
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

/** The paths to the numbers inside a key's value. A spread is a width, which has no place on the graph. */
function numbersIn(value: Json | undefined): Path[] {
  if (typeof value === 'number') return [[]];
  const steps = isObject(value) ? Object.keys(value).map((key) => key.toLowerCase()) : [...asList(value).keys()];
  return steps
    .filter((step) => step !== 'spread' && step !== 'extras')
    .flatMap((step) => numbersIn(at(value, step)).map((rest) => [step, ...rest]));
}

/** Where a line passes at a key, whose value may have another form than its neighbours'. */
function heightOf(value: Json, line: Path, quantity: Quantity): number {
  const component = line.at(-1);
  const constant = spread(typical(value, quantity), componentsOf(quantity));
  return numberAt(value, ...line) ?? constant[typeof component === 'number' ? component : 0] ?? 0;
}

function linesOf(keys: Key[]): Path[] {
  const lines = [
    ...new Map(keys.flatMap(([, value]) => numbersIn(value)).map((line) => [pathText(line), line])).values(),
  ];
  return lines.length > 1 ? lines.filter((line) => line.length > 0) : [lines[0] ?? []];
}

function valueAxis(heights: number[]): Axis {
  const least = Math.min(0, ...heights);
  const most = Math.max(0, ...heights);
  const low = least < 0 ? -roundUp(-least) : 0;
  return { low, high: most > 0 ? roundUp(most) : low < 0 ? 0 : 1 };
}

/** An SVG path in a unit square. Smoothstep is exactly a cubic with level handles a third of the way along. */
function trace(points: [number, number][], ease: string): string {
  const segments = points.map(([x, y], index) => {
    const [lastX, lastY] = points[index - 1] ?? [0, y];
    if (ease === 'step') return `H${x}V${y}`;
    if (ease === 'smooth') return `C${mix(lastX, x, 1 / 3)} ${lastY} ${mix(lastX, x, 2 / 3)} ${y} ${x} ${y}`;
    return `L${x} ${y}`;
  });
  return `M0 ${points[0]?.[1] ?? 0}${segments.join('')}H1`;
}

function channelOf(line: Path): string | undefined {
  return typeof line.at(-1) === 'number' ? 'xyz'[Number(line.at(-1))] : undefined;
}

export function Graph(props: KeysProps) {
  const { label, path, keys, quantity, ease, selected, onSelect } = props;
  const plot = useRef<HTMLDivElement>(null);
  // The scale holds still under a drag, and fits the curve again afterwards.
  const [held, setHeld] = useState<[Axis, Axis]>();
  const lines = linesOf(keys);
  const heights = lines.flatMap((line) => keys.map(([, value]) => heightOf(value, line, quantity)));
  const [across, up] = held ?? [timeAxis(keys), valueAxis(heights)];
  const traces = lines.map((line) =>
    trace(
      keys.map(([time, value]) => [shareOf(across, time), 1 - shareOf(up, heightOf(value, line, quantity))]),
      ease,
    ),
  );

  const onDoubleClick = (event: MouseEvent) => {
    const box = plot.current?.getBoundingClientRect();
    if (box)
      addKey(
        props,
        shifted(across.low, (event.clientX - box.left) / box.width, across, { min: across.low, max: across.high }),
      );
  };

  const handle = ([time, value]: Key, index: number, line: Path) => {
    const height = heightOf(value, line, quantity);
    const target = numberAt(value, ...line) === undefined ? undefined : [...path, 'keys', index, 1, ...line];
    const raise = (shift: number) => {
      const least = quantity.whole ? 1 / (up.high - up.low) : 0;
      if (target) set(target, shifted(height, Math.sign(shift) * Math.max(Math.abs(shift), least), up, quantity));
    };
    const onPointerDown = (event: PointerEvent) => {
      const { width = 1, height: pixels = 1 } = plot.current?.getBoundingClientRect() ?? {};
      drag(
        event,
        ({ x, y }) => {
          setHeld([across, up]);
          edit((document) => {
            const moved = shifted(time, x / width, across, timeLimits(keys, index, across));
            document.set(pathText([...path, 'keys', index, 0]), String(moved));
            if (target) document.set(pathText(target), String(shifted(height, -y / pixels, up, quantity)));
          });
        },
        () => setHeld(undefined),
      );
    };
    return (
      <div
        key={`${index}.${pathText(line)}`}
        className="handle"
        role="slider"
        tabIndex={0}
        aria-label={[label, 'key', index + 1, ...line.map((step) => channelOf([step]) ?? step)].join(' ')}
        aria-valuenow={height}
        aria-valuetext={`${height} at ${time}`}
        data-channel={channelOf(line)}
        data-selected={index === selected}
        style={{
          left: percent(shareOf(across, time)),
          bottom: percent(Math.min(Math.max(shareOf(up, height), -0.1), 1.1)),
        }}
        onFocus={() => onSelect(index)}
        onPointerDown={onPointerDown}
        onDoubleClick={(event) => event.stopPropagation()}
        onKeyDown={(event) => onHandleKeyDown(event, props, raise)}
      />
    );
  };

  return (
    <div className="graph" onDoubleClick={onDoubleClick}>
      <div className="plot" ref={plot}>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
          <path className="grid" d="M0 0H1M0 .5H1M0 1H1M0 0V1M.25 0V1M.5 0V1M.75 0V1M1 0V1" />
          {traces.length === 1 && <path className="area" d={`${traces.join('')}V${1 - shareOf(up, 0)}H0Z`} />}
          {lines.map((line, index) => (
            <path key={index} className="line" data-channel={channelOf(line)} d={traces[index]} />
          ))}
        </svg>
        <span className="tick high">{tidy(up.high, 3)}</span>
        <span className="tick low">{tidy(up.low, 3)}</span>
        {keys.flatMap((key, index) => {
          const numbers = numbersIn(key[1]);
          return (numbers.length > 0 ? numbers : [[]]).map((line) => handle(key, index, line));
        })}
      </div>
    </div>
  );
}
