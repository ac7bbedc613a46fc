/** The form of any object, made from its definition in the schema. Only a new kind of field needs code here. */
import type { ComponentType } from 'react';
import { asList, at, textAt, title } from '../model/json';
import { memberOf } from '../model/schema';
import { lifelongOf, retyped, starter, starterValue } from '../model/starters';
import { quantityOf } from '../model/values';
import { insert, set } from '../state/edits';
import { varyOverLife } from '../state/formEdits';
import { schema } from '../state/schema';
import { AddButton } from '../widgets/AddButton';
import { Select } from '../widgets/Select';
import { AssetField } from './AssetField';
import { EventAdders, MomentField, ParentField, takesField } from './Events';
import { BackgroundField, PathField, PointsField, RemoveButton } from './listFields';
import { MapField, MapsField } from './mapFields';
import { ParametersField, VariablesField } from './namedFields';
import type { FieldProps, FieldsProps } from './props';
import { FieldRow, Row } from './Row';
import { ValueRow } from './ValueRow';
import { BooleanField, ChoiceField, ChoicesField, CodeField, ModelField, NameField, TextField } from './wordFields';

function NumericField({ field, owner, ...rest }: FieldProps) {
  // No swatch could show what leaving it out means.
  if (field.kind === 'color' && (rest.value ?? field.default) === undefined && !field.required) {
    return (
      <FieldRow {...{ field, owner }} {...rest}>
        <AddButton noun={field.key} onClick={() => set(rest.path, '#606878')} />
      </FieldRow>
    );
  }
  const lifelong = rest.path[2] === 'init' && field.key === 'value' ? lifelongOf(owner) : undefined;
  return (
    <ValueRow
      {...rest}
      name={title(field.key)}
      description={field.description}
      removable={!field.required}
      quantity={quantityOf(field, owner)}
      onOverLife={lifelong && (() => varyOverLife(rest.path.slice(0, -1), lifelong))}
    />
  );
}

function ObjectField(props: FieldProps) {
  const { field, path, value, label } = props;
  const definition = schema().definition(field.target);
  if (value !== undefined) return <FieldRow {...props} below={<Fields {...{ definition, path, value, label }} />} />;
  return (
    <FieldRow {...props}>
      <AddButton noun={field.key} onClick={() => set(path, starterValue(schema(), field))} />
    </FieldRow>
  );
}

/** One module in a field, as a zone or a collider's shape. Fields that two types share survive a change of type. */
function ModuleField(props: FieldProps) {
  const { field, path, value, label } = props;
  const family = schema().family(field.target);
  const member = memberOf(family, value);
  const onChange = (type: string) => set(path, retyped(schema(), family, value, type));
  return (
    <FieldRow {...props} below={member && <Fields definition={member} {...{ path, value, label }} />}>
      <Select
        label={label}
        options={family.members.map(({ type }) => type)}
        value={textAt(value, 'type')}
        onChange={onChange}
      />
    </FieldRow>
  );
}

function ListField({ field, path, value }: FieldProps) {
  const definition = schema().definition(field.target);
  const noun = field.key.replace(/s$/, '');
  const isEvents = field.target === 'event';
  return (
    <>
      {asList(value).map((item, index) => {
        const name = `${title(noun)} ${index + 1}`;
        const fields = definition.fields.filter(({ key }) => !isEvents || takesField(item, key));
        return (
          <Row
            key={index}
            name={name}
            description={field.description}
            action={<RemoveButton name={name} path={[...path, index]} />}
            below={<Fields definition={{ fields }} path={[...path, index]} value={item} label={name} />}
          />
        );
      })}
      {isEvents ? (
        <EventAdders path={path} />
      ) : (
        <AddButton noun={noun} onClick={() => insert(path, starter(schema(), definition, { time: 0, count: 30 }))} />
      )}
    </>
  );
}

const widgets: Record<string, ComponentType<FieldProps> | undefined> = {
  number: NumericField,
  vector: NumericField,
  size: NumericField,
  pair: NumericField,
  color: NumericField,
  boolean: BooleanField,
  choice: ChoiceField,
  choices: ChoicesField,
  text: TextField,
  code: CodeField,
  texture: AssetField,
  image: AssetField,
  mesh: AssetField,
  grid: AssetField,
  map: MapField,
  maps: (props) => <MapsField {...props} Fields={Fields} />,
  points: PointsField,
  path: PathField,
  background: BackgroundField,
  parameters: ParametersField,
  variables: VariablesField,
  object: ObjectField,
  list: ListField,
  module: ModuleField,
};

/** Fields that cannot change alone, by their kind and key. */
const entangled: typeof widgets = {
  'text name': NameField,
  'text of': ParentField,
  'choice on': MomentField,
  'choice model': ModelField,
};

export function Fields({ definition, path, value, label }: FieldsProps) {
  return definition.fields.map((field) => {
    const Widget = entangled[`${field.kind} ${field.key}`] ?? widgets[field.kind];
    return (
      Widget && (
        <Widget
          key={field.key}
          field={field}
          label={field.key === 'value' ? label : `${label} ${title(field.key).toLowerCase()}`}
          path={[...path, field.key]}
          value={at(value, field.key)}
          owner={value}
        />
      )
    );
  });
}
