/** A draw's maps, which are textures that hold data, and the fields of shading modules that name one. */
import { FolderOpen, Settings2 } from 'lucide-react';
import type { ComponentType } from 'react';
import { chooseAsset, setMap } from '../files/embed';
import { asList, at, isObject, type Json, sameWord, textAt } from '../model/json';
import { drawOf } from '../model/modules';
import { builtinsOf, unusedName } from '../model/starters';
import { declaredIn } from '../model/uses';
import { useEditor } from '../state/editor';
import { edit, set } from '../state/edits';
import { schema } from '../state/schema';
import { AddButton } from '../widgets/AddButton';
import { IconButton } from '../widgets/IconButton';
import { Select } from '../widgets/Select';
import { Asset, usualTexture } from './AssetField';
import { membersOf, Name, Remover } from './namedFields';
import type { FieldProps, FieldsProps } from './props';
import { FieldRow, Row } from './Row';
import { type Choice, nameOfAsset, Palette } from './Thumbnail';

const sourceOf = (map: Json | undefined) => textAt(map, 'texture') ?? textAt(map) ?? '';

/** `Fields` shows a map's options. It is passed in because it is also what shows this field. */
export function MapsField({ Fields, ...props }: FieldProps & { Fields: ComponentType<FieldsProps> }) {
  const { path, value } = props;
  const { fields } = schema().definition('map');
  const texture = fields.find(({ key }) => key === 'texture');
  const rows = membersOf(props).map((member, index) => {
    const label = `Map ${member.name}`;
    const hasOptions = isObject(member.value);
    const options = { fields: fields.filter((field) => field !== texture) };
    return (
      <Row
        key={index}
        name={<Name {...member} />}
        action={<Remover {...member} />}
        below={hasOptions && <Fields definition={options} path={member.path} value={member.value} label={label} />}
      >
        {texture && (
          <Asset
            field={texture}
            label={label}
            path={hasOptions ? [...member.path, 'texture'] : member.path}
            value={sourceOf(member.value)}
            owner={member.value}
          />
        )}
        {!hasOptions && (
          <IconButton
            icon={Settings2}
            label={`Options for ${label}`}
            onClick={() => set(member.path, { texture: sourceOf(member.value) })}
          />
        )}
      </Row>
    );
  });
  return (
    <Row name="Maps" description={props.field.description} below={rows.length > 0 && rows}>
      <AddButton noun="map" onClick={() => set([...path, unusedName('noise', declaredIn(value))], 'builtin:noise')} />
    </Row>
  );
}

export function MapField(props: FieldProps) {
  const { field, label, path, value } = props;
  const draw = useEditor(({ parsed }) => at(parsed?.value, ...drawOf(path)));
  const own = at(draw, 'texture');
  const choices: Choice[] = [
    ...declaredIn(at(draw, 'maps')).map((name) => ({ value: name, source: sourceOf(at(draw, 'maps', name)) })),
    { value: 'texture', source: textAt(asList(own)[0] ?? own) ?? usualTexture(draw) },
    ...builtinsOf(field).map((source) => ({ value: source, source })),
  ];
  const name = textAt(value) ?? 'None';
  const { source = '' } = choices.find((choice) => sameWord(choice.value, name)) ?? {};
  const onChange = (next: string) => set(path, next);
  return (
    <FieldRow {...props}>
      <Palette {...{ label, source, choices, onChange }} value={name} />
      <Select
        {...{ label, onChange }}
        options={choices.map((choice) => choice.value)}
        describe={(option) => (option === 'texture' ? 'Its texture' : nameOfAsset(option))}
        value={name}
      />
      <IconButton
        icon={FolderOpen}
        label={`Choose a file for ${label}`}
        onClick={() => chooseAsset('image', (uri) => edit((document) => setMap(document, path, uri)))}
      />
    </FieldRow>
  );
}
