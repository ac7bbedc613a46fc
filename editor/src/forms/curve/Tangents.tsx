/** The two handles that set a cubic key's slopes. They are a fixed length on the screen, whatever the slope. */
import type { KeyboardEvent, PointerEvent } from 'react';
import { hasSlopes, type Knot, knotsByAxis, spellAxes } from '../../model/curves';
import { tidy } from '../../model/numbers';
import { drag } from '../../widgets/drag';
import { type KeysProps, setSlopes } from './keys';

const reachPixels = 30;
const turnRadians = Math.PI / 36;
/** A handle stops just short of upright. */
const steepest = 0.49 * Math.PI;

interface Props extends KeysProps {
  knot: Knot;
  /** The component that it is for, or undefined for all of them. */
  axis: number | undefined;
  /** The key's place in the graph. */
  place: { left: string; bottom: string };
  /** How steep a slope of 1 looks. */
  steepness: number;
  onHold: (held: boolean) => void;
}

export function Tangents({ knot, axis, place, steepness, onHold, ...of }: Props) {
  const { label, keys, selected, quantity } = of;
  const isSmooth = !hasSlopes(keys[selected]) || knot.slopes[0] === knot.slopes[1];
  const sides = ([0, 1] as const).filter((side) => keys[selected + 2 * side - 1]);
  return sides.map((side) => {
    const name = side ? 'out' : 'in';
    const way = side ? 1 : -1;
    const angle = Math.atan(knot.slopes[side] * steepness);
    const turn = (to: number, alone: boolean) => {
      const slope = tidy(Math.tan(Math.min(Math.max(to, -steepest), steepest)) / steepness, 3);
      const slopesOn = (which: 0 | 1) =>
        knotsByAxis(keys, quantity).map((knots, each) => {
          const moves = (axis ?? each) === each && (which === side || (isSmooth && !alone));
          return moves ? slope : (knots[selected]?.slopes[which] ?? 0);
        });
      setSlopes(of, spellAxes(slopesOn(0)), spellAxes(slopesOn(1)));
    };
    const onPointerDown = (event: PointerEvent) =>
      drag(
        event,
        ({ x, y }) => {
          onHold(true);
          const [across, up] = [reachPixels * Math.cos(angle) + way * x, reachPixels * Math.sin(angle) - way * y];
          turn(Math.abs(up) < 2 ? 0 : Math.atan2(up, across), event.altKey);
        },
        () => onHold(false),
      );
    const onKeyDown = (event: KeyboardEvent) => {
      const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (direction === undefined) return;
      event.preventDefault();
      turn(angle + direction * turnRadians * (event.shiftKey ? 3 : 1), event.altKey);
    };
    return (
      <div
        key={side}
        className="tangent"
        data-channel={axis === undefined ? undefined : 'xyz'[axis]}
        data-natural={!hasSlopes(keys[selected])}
        style={{ ...place, width: reachPixels, rotate: `${(side ? 0 : Math.PI) - angle}rad` }}
      >
        <div
          className="handle"
          role="slider"
          tabIndex={0}
          aria-label={[label, 'tangent', name, ...(axis === undefined ? [] : ['xyz'[axis]])].join(' ')}
          aria-valuenow={tidy(knot.slopes[side], 3)}
          title="Hold Alt to move one side alone"
          {...{ onPointerDown, onKeyDown }}
          onDoubleClick={(event) => event.stopPropagation()}
        />
      </div>
    );
  });
}
