/** Fields that hold a short list of constants. */
import { Plus, X } from 'lucide-react';
import { asList, at, isNumberList, type Json, numberAt, type Path } from '../model/json';
import { spread } from '../model/values';
import { insert, remove, set } from '../state/edits';
import { AddButton } from '../widgets/AddButton';
import { IconButton } from '../widgets/IconButton';
import { Constant } from './Constant';
import type { FieldProps } from './props';
import { FieldRow, Row } from './Row';
import { ValueRow } from './ValueRow';

export function RemoveButton({ name, path }: { name: string; path: Path }) {
  return <IconButton icon={X} label={`Remove ${name}`} onClick={() => remove(path)} />;
}

/** One unit along x from the last point, so that a new one shows. */
function beyond(point: Json | undefined): Json {
  const [x = 0, ...rest] = spread(point, 3);
  return [point === undefined ? 0 : x + 1, ...rest];
}

export function PointsField(props: FieldProps) {
  const { label, path, value } = props;
  const rows = asList(value).map((point, index) => {
    const name = `Point ${index + 1}`;
    const place = { path: [...path, index], value: point, label: `${label} ${index + 1}` };
    return (
      <ValueRow
        key={index}
        {...place}
        name={name}
        quantity={{ kind: 'vector' }}
        action={<RemoveButton name={name} path={place.path} />}
      />
    );
  });
  return (
    <FieldRow {...props} below={rows.length > 0 && rows}>
      <AddButton noun="point" onClick={() => insert(path, beyond(asList(value).at(-1)))} />
    </FieldRow>
  );
}

export function PathField(props: FieldProps) {
  const { label, path, value } = props;
  const last = asList(value).at(-1);
  const rows = asList(value).map((stop, index) => {
    const name = `Stop ${index + 1}`;
    const part = (step: number) => ({ path: [...path, index, step], value: at(stop, step) });
    return (
      <div key={index}>
        <Row name={name} action={<RemoveButton name={name} path={[...path, index]} />}>
          <Constant
            {...part(0)}
            label={`${label} time ${index + 1}`}
            quantity={{ kind: 'number', unit: 's', min: 0 }}
          />
        </Row>
        <ValueRow {...part(1)} name="" label={`${label} place ${index + 1}`} quantity={{ kind: 'vector' }} />
      </div>
    );
  });
  return (
    <FieldRow {...props} below={rows.length > 0 && rows}>
      <AddButton noun="stop" onClick={() => insert(path, [(numberAt(last, 0) ?? -1) + 1, beyond(at(last, 1))])} />
    </FieldRow>
  );
}

/** One colour, or one for the top and one for the bottom. */
export function BackgroundField(props: FieldProps) {
  const { label, path, field, value = field.default ?? '#000000' } = props;
  const quantity = { kind: 'color' };
  const isPair = Array.isArray(value) && !isNumberList(value);
  return (
    <FieldRow {...props}>
      {isPair ? (
        ['top', 'bottom'].map((name, index) => (
          <Constant
            key={name}
            label={`${label} ${name}`}
            path={[...path, index]}
            value={value[index]}
            quantity={quantity}
          />
        ))
      ) : (
        <>
          <Constant {...{ label, path, value, quantity }} />
          <IconButton icon={Plus} label="Make it a gradient" onClick={() => set(path, [value, value])} />
        </>
      )}
    </FieldRow>
  );
}
