/** A texture, image or mesh: a built-in one, or a file of the user's. A texture may be a list to pick from. */
import { FolderOpen, Plus } from 'lucide-react';
import { chooseFiles, incoming } from '../files/browser';
import { setTexture, uriOf } from '../files/embed';
import { asList, type Json, sameWord, textAt, title } from '../model/json';
import { builtinsOf } from '../model/starters';
import { edit, insert, set } from '../state/edits';
import { attempt } from '../state/notices';
import { IconButton } from '../widgets/IconButton';
import { Select } from '../widgets/Select';
import { RemoveButton } from './listFields';
import type { FieldProps } from './props';
import { FieldRow, Row } from './Row';

/** The built-in textures that are sheets of frames. */
const sheets: Record<string, Json | undefined> = {
  'builtin:flames': { columns: 4, rows: 4 },
  'builtin:puffs': { columns: 4, rows: 4 },
};

/** What is drawn where the file gives no texture, which depends on the way of drawing. */
function defaultOf({ field, owner }: FieldProps): Json | undefined {
  if (field.kind !== 'texture') return field.default;
  const type = textAt(owner, 'type') ?? 'sprite';
  return sameWord(type, 'sprite') || sameWord(type, 'point') ? 'builtin:soft' : 'builtin:square';
}

function Asset({ field, label, path, value = field.default }: FieldProps) {
  const source = textAt(value) ?? 'Default';
  // The textures of a list share one sheet, which stays when one of them changes.
  const assign = (next: string) =>
    sameWord(path.at(-1), 'texture')
      ? edit((document) => setTexture(document, path.slice(0, -1), next, sheets[next]))
      : set(path, next);
  const choose = async () => {
    const [file] = await chooseFiles(field.kind === 'mesh' ? '.obj' : 'image/*');
    if (file) assign(await uriOf({ ...incoming(file), kind: field.kind === 'mesh' ? 'mesh' : 'image' }));
  };
  return (
    <>
      {source.startsWith('data:image/') && <img className="thumbnail" src={source} alt="" />}
      <Select
        label={label}
        options={builtinsOf(field)}
        describe={(option) => title(option.replace('builtin:', ''))}
        value={source.startsWith('data:') ? 'Embedded file' : source}
        onChange={assign}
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
  // The new texture starts as a copy of the last, so that the look stays until it is changed.
  const last = (Array.isArray(value) ? value.at(-1) : value) ?? defaultOf(props) ?? '';
  const add = () => (Array.isArray(value) ? insert(path, last) : set(path, [last, last]));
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
