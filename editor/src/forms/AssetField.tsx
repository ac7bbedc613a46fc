/** A texture, image or mesh: a built-in one, or a file of the user's. A texture may be a list to pick from. */
import { FolderOpen, Plus } from 'lucide-react';
import { chooseFiles } from '../files/browser';
import { assignAsset } from '../files/open';
import { asList, textAt, title } from '../model/json';
import { builtinsOf } from '../model/starters';
import { insert, set } from '../state/edits';
import { attempt } from '../state/notices';
import { IconButton } from '../widgets/IconButton';
import { Select } from '../widgets/Select';
import { RemoveButton } from './listFields';
import type { FieldProps } from './props';
import { FieldRow, Row } from './Row';

function Asset({ field, label, path, value = field.default }: FieldProps) {
  const source = textAt(value) ?? 'Default';
  const choose = async () => {
    const [file] = await chooseFiles(field.kind === 'mesh' ? '.obj' : 'image/*');
    if (file) await assignAsset(file, path);
  };
  return (
    <>
      {source.startsWith('data:image/') && <img className="thumbnail" src={source} alt="" />}
      <Select
        label={label}
        options={builtinsOf(field)}
        describe={(option) => title(option.replace('builtin:', ''))}
        value={source.startsWith('data:') ? 'Embedded file' : source}
        onChange={(option) => set(path, option)}
      />
      <IconButton
        icon={FolderOpen}
        label={`Choose a file for ${label}`}
        onClick={() => attempt('The file was not used', choose)}
      />
    </>
  );
}

export function AssetField(props: FieldProps) {
  const { field, label, path, value } = props;
  const another = builtinsOf(field)[0] ?? '';
  const add = () =>
    Array.isArray(value) ? insert(path, another) : set(path, [value ?? field.default ?? another, another]);
  const rows = asList(value).map((item, index) => {
    const name = `${label} ${index + 1}`;
    return (
      <Row
        key={index}
        name={String(index + 1)}
        action={asList(value).length > 1 && <RemoveButton name={name} path={[...path, index]} />}
      >
        <Asset {...props} label={name} path={[...path, index]} value={item} />
      </Row>
    );
  });
  return (
    <FieldRow {...props} below={rows.length > 0 && rows}>
      {rows.length === 0 && <Asset {...props} />}
      {field.kind === 'texture' && (
        <IconButton icon={Plus} label="Add a texture for particles to pick from" onClick={add} />
      )}
    </FieldRow>
  );
}
