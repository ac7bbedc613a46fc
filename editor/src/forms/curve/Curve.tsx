import { Minus, Plus, RotateCcw } from 'lucide-react';
import { type ComponentType, useState } from 'react';
import { defaultOver } from '../../model/changeForm';
import { easeOf, hasSlopes, knotsByAxis, spellAxes } from '../../model/curves';
import { textAt } from '../../model/json';
import { keysOf } from '../../model/values';
import { useEditor } from '../../state/editor';
import { remove, set, tentatively } from '../../state/edits';
import { IconButton } from '../../widgets/IconButton';
import { NumberInput } from '../../widgets/NumberInput';
import { Select } from '../../widgets/Select';
import type { ValueProps, ValueRowProps } from '../props';
import { Row } from '../Row';
import { Gradient } from './Gradient';
import { Graph } from './Graph';
import { addKeyBeside, type KeysProps, removeKey, setEase, setSlopes, timeLimits } from './keys';

/** The selected key's slopes as numbers. Those of several components are set by their handles. */
function Slopes(props: KeysProps) {
  const { label, keys, selected, quantity } = props;
  const lines = knotsByAxis(keys, quantity);
  const slopes = ([0, 1] as const).map((side) => spellAxes(lines.map((knots) => knots[selected]?.slopes[side] ?? 0)));
  const [arriving = 0, leaving = 0] = slopes;
  const isOwn = hasSlopes(keys[selected]);
  const reset = () => setEase(props, 'cubic', selected);
  return (
    <Row
      name="Slopes"
      description="How steeply the curve comes into the key and leaves it. Left alone, they never overshoot."
      unset={!isOwn}
      action={
        isOwn && <IconButton icon={RotateCcw} className="quiet" label={`Reset ${label} slopes`} onClick={reset} />
      }
    >
      {slopes.map(
        (slope, side) =>
          typeof slope === 'number' && (
            <NumberInput
              key={side}
              label={`${label} slope ${side ? 'out' : 'in'}`}
              prefix={side ? 'out' : 'in'}
              value={slope}
              trial={tentatively}
              onChange={(next) => setSlopes(props, side ? arriving : next, side ? next : leaving)}
            />
          ),
      )}
    </Row>
  );
}

/** `Value` edits the selected key. It is passed in because it is also what shows this curve. */
export function Curve({ Value, ...of }: ValueProps & { Value: ComponentType<ValueRowProps> }) {
  const { label, path, value, quantity } = of;
  const [wanted, onSelect] = useState(0);
  const keys = keysOf(value);
  const selected = Math.min(wanted, keys.length - 1);
  const ease = easeOf(value);
  const over = useEditor(({ parsed }) => defaultOver(parsed?.value, path, quantity));
  const props = { ...of, keys, ease, selected, onSelect };
  const key = [...path, 'keys', selected];
  return (
    <>
      {quantity.kind === 'color' ? <Gradient {...props} /> : <Graph {...props} />}
      <Row name={`Key ${selected + 1} at`}>
        <NumberInput
          label={`${label} key time`}
          value={keys[selected]?.[0]}
          {...timeLimits(keys, selected)}
          trial={tentatively}
          onChange={(time) => set([...key, 0], time)}
        />
        <IconButton icon={Plus} label="Add a key" onClick={() => addKeyBeside(props)} />
        <IconButton icon={Minus} label="Remove the key" disabled={keys.length < 2} onClick={() => removeKey(props)} />
      </Row>
      <Value
        name={`Key ${selected + 1}`}
        label={`${label} key value`}
        path={[...key, 1]}
        value={keys[selected]?.[1]}
        quantity={{ ...quantity, forms: quantity.forms?.filter((form) => form !== 'curve') }}
      />
      {ease === 'cubic' && quantity.kind !== 'color' && <Slopes {...props} />}
      <Row name="Over" description="What the curve runs along: progress, age, speed, a parameter, or any formula.">
        <input
          className="input formula"
          aria-label={`${label} over`}
          spellCheck={false}
          placeholder={over}
          value={textAt(value, 'over') ?? ''}
          onChange={({ target }) => (target.value ? set : remove)([...path, 'over'], target.value)}
        />
        <Select
          label={`${label} ease`}
          options={['linear', 'smooth', 'cubic', 'step']}
          value={ease}
          onChange={(word) => setEase(props, word)}
        />
      </Row>
    </>
  );
}
