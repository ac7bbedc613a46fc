import { Minus, Plus } from 'lucide-react';
import { type ComponentType, useState } from 'react';
import { defaultOver } from '../../model/changeForm';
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
import { addKeyBeside, removeKey, timeLimits } from './keys';

/** `Value` edits the selected key. It is passed in because it is also what shows this curve. */
export function Curve({ Value, ...of }: ValueProps & { Value: ComponentType<ValueRowProps> }) {
  const { label, path, value, quantity } = of;
  const [wanted, onSelect] = useState(0);
  const keys = keysOf(value);
  const selected = Math.min(wanted, keys.length - 1);
  const ease = textAt(value, 'ease')?.toLowerCase() ?? 'linear';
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
          options={['linear', 'smooth', 'step']}
          value={ease}
          onChange={(word) => set([...path, 'ease'], word)}
        />
      </Row>
    </>
  );
}
