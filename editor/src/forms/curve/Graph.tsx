/** A curve of numbers, with a line for each component and for each end of a range. */
import { type MouseEvent, type PointerEvent, useEffect, useRef, useState } from 'react';
import { heightAfter, type Knot, knotsOf } from '../../model/curves';
import { asList, at, isObject, type Json, numberAt, type Path, pathText } from '../../model/json';
import { clamp, mix, roundUp, tidy } from '../../model/numbers';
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
import { Tangents } from './Tangents';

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

/** The heights that a line reaches, which for a cubic may be between its keys. */
function heightsOf(knots: Knot[], ease: string): number[] {
  const shares = ease === 'cubic' ? [0, 0.2, 0.4, 0.6, 0.8] : [0];
  return knots.flatMap((_, index) => shares.map((share) => tidy(heightAfter(knots, index, share, ease))));
}

/** An SVG path in a unit square. A cubic has its handles a third of the way along, and smoothstep has them level. */
function trace(knots: Knot[], ease: string, across: Axis, up: Axis): string {
  const point = (time: number, height: number) => `${shareOf(across, time)} ${1 - shareOf(up, height)}`;
  const segments = knots.map((to, index) => {
    const from = knots[index - 1];
    const end = point(to.time, to.height);
    if (!from || ease === 'linear') return `L${end}`;
    if (ease === 'step') return `H${shareOf(across, to.time)}L${end}`;
    const third = ease === 'cubic' ? (to.time - from.time) / 3 : 0;
    const leaving = point(mix(from.time, to.time, 1 / 3), from.height + from.slopes[1] * third);
    return `C${leaving} ${point(mix(from.time, to.time, 2 / 3), to.height - to.slopes[0] * third)} ${end}`;
  });
  return `M${point(across.low, knots[0]?.height ?? 0)}${segments.join('')}H1`;
}

function axisOf(line: Path): number | undefined {
  const last = line.at(-1);
  return typeof last === 'number' ? last : undefined;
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
  const knots = lines.map((line) => knotsOf(keys, (value) => heightOf(value, line, quantity), axisOf(line)));
  const [across, up] = held ?? [timeAxis(keys), valueAxis(knots.flatMap((line) => heightsOf(line, ease)))];
  const traces = knots.map((line) => trace(line, ease, across, up));
  const placeOf = (time: number, height: number) => ({
    left: percent(shareOf(across, time)),
    bottom: percent(clamp(shareOf(up, height), { min: -0.1, max: 1.1 })),
  });

  const [tallness, setTallness] = useState(0.5);
  useEffect(() => {
    const box = plot.current;
    if (!box) return;
    const resizing = new ResizeObserver(() => setTallness(box.clientHeight / (box.clientWidth || 1)));
    resizing.observe(box);
    return () => resizing.disconnect();
  }, []);

  const tangents = (line: Path, index: number) => {
    const knot = knots[index]?.[selected];
    return (
      knot && (
        <Tangents
          key={pathText(line)}
          {...props}
          knot={knot}
          axis={axisOf(line)}
          place={placeOf(knot.time, knot.height)}
          steepness={(tallness * (across.high - across.low)) / (up.high - up.low)}
          onHold={(isHeld) => setHeld(isHeld ? [across, up] : undefined)}
        />
      )
    );
  };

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
        style={placeOf(time, height)}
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
        {ease === 'cubic' && lines.map(tangents)}
        {keys.flatMap((key, index) => {
          const numbers = numbersIn(key[1]);
          return (numbers.length > 0 ? numbers : [[]]).map((line) => handle(key, index, line));
        })}
      </div>
    </div>
  );
}
