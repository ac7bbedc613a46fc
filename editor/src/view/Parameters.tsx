/** Sliders that try the parameters as a host would set them, without changing the file. */
import { Check, RotateCcw } from 'lucide-react';
import type { Parameter, Vector } from 'mote-particles';
import { parseColor, toHex } from '../model/color';
import { at, isObject, title } from '../model/json';
import { roundUp, stepFor, tidy } from '../model/numbers';
import { useEditor } from '../state/editor';
import { set } from '../state/edits';
import { setParameter, usePlayback } from '../state/playback';
import { ColorInput } from '../widgets/ColorInput';
import { Hint, IconButton } from '../widgets/IconButton';
import { NumberInput } from '../widgets/NumberInput';
import { Slider } from '../widgets/Slider';
import type { Trial } from '../widgets/TypedInput';

/** The engine holds floats, so 0.1 comes back as 0.10000000149. */
const asWritten = (number: number) => tidy(number, 7);

/** The file's limits, or else room on either side of the default. */
function rangeOf({ default: [value], min: [least], max: [most] }: Parameter) {
  const reach = roundUp(Math.abs(value) * 2 || 1);
  const min = Number.isFinite(least) ? asWritten(least) : value > 0 ? 0 : -reach;
  const max = Number.isFinite(most) ? asWritten(most) : reach;
  return { min, max, step: stepFor(max - min) };
}

function Control({ parameter, value }: { parameter: Parameter; value: number[] }) {
  const { name, type, min, max } = parameter;
  const [x = 0, y = 0, z = 0] = value;
  const limits = (axis: number) => ({ min: asWritten(min[axis] ?? -Infinity), max: asWritten(max[axis] ?? Infinity) });
  const trial: Trial = (change) => {
    const { parameters } = usePlayback.getState();
    change();
    return () => usePlayback.setState({ parameters });
  };
  if (type === 'color')
    return (
      <ColorInput
        label={name}
        value={toHex([x, y, z])}
        trial={trial}
        onChange={(hex) => setParameter(name, parseColor(hex))}
      />
    );
  if (type === 'vector') {
    return ['x', 'y', 'z'].map((axis, index) => (
      <NumberInput
        key={axis}
        label={`${name} ${axis}`}
        prefix={axis}
        value={value[index]}
        trial={trial}
        {...limits(index)}
        onChange={(next) => setParameter(name, Object.assign<[...Vector], object>([x, y, z], { [index]: next }))}
      />
    ));
  }
  const onChange = (next: number) => setParameter(name, next);
  return (
    <>
      <Slider label={name} value={x} onChange={onChange} {...rangeOf(parameter)} />
      <NumberInput label={`${name} value`} value={x} {...{ onChange, trial }} {...limits(0)} />
    </>
  );
}

function ParameterRow({ parameter }: { parameter: Parameter }) {
  const { name, type, description } = parameter;
  const tried = usePlayback(({ parameters }) => (Object.hasOwn(parameters, name) ? parameters[name] : undefined));
  const value = [tried ?? parameter.default].flat().map(asWritten);
  const reset = () => setParameter(name, undefined);
  const keep = () => {
    const path = ['parameters', name];
    const hasLimits = isObject(at(useEditor.getState().parsed?.value, ...path));
    set(
      hasLimits ? [...path, 'default'] : path,
      { number: value[0] ?? 0, vector: value, color: toHex(parseColor(value)) }[type],
    );
    reset();
  };
  return (
    <div className={`parameter ${type}-parameter`} data-tried={tried !== undefined}>
      <Hint text={description}>
        <span className="name">{title(name)}</span>
      </Hint>
      <Control parameter={parameter} value={value} />
      <IconButton icon={RotateCcw} label={`Reset ${name}`} disabled={tried === undefined} onClick={reset} />
      <IconButton icon={Check} label={`Keep as the default of ${name}`} disabled={tried === undefined} onClick={keep} />
    </div>
  );
}

export function Parameters() {
  const parameters = usePlayback(({ show }) => show?.effect.parameters) ?? [];
  if (parameters.length === 0) return null;
  return (
    <div className="parameters" role="group" aria-label="Parameters">
      {parameters.map((parameter) => (
        <ParameterRow key={parameter.name} parameter={parameter} />
      ))}
    </div>
  );
}
