/** A texture, image, mesh or grid: a built-in one, or a file of the user's. A texture may be a list to pick from. */
import { FolderOpen, Plus } from 'lucide-react';
import { chooseAsset, setTexture } from '../files/embed';
import { isEmbedded } from '../model/assets';
import { asList, type Json, sameWord, textAt } from '../model/json';
import { builtinsOf } from '../model/starters';
import { edit, insert, set } from '../state/edits';
import { IconButton } from '../widgets/IconButton';
import { Select } from '../widgets/Select';
import { RemoveButton } from './listFields';
import type { FieldProps } from './props';
import { FieldRow, Row } from './Row';
import { nameOfAsset, Palette } from './Thumbnail';

/** The built-in textures that are sheets of frames. */
const sheets: Record<string, Json | undefined> = {
  'builtin:flames': { columns: 4, rows: 4 },
  'builtin:puffs': { columns: 4, rows: 4 },
};

/** What is drawn where the file gives no texture, which depends on the way of drawing. */
export function usualTexture(draw: Json | undefined): string {
  const type = textAt(draw, 'type') ?? 'sprite';
  return sameWord(type, 'sprite') || sameWord(type, 'point') ? 'builtin:soft' : 'builtin:square';
}

function defaultOf({ field, owner }: FieldProps): Json | undefined {
  return field.kind === 'texture' ? usualTexture(owner) : field.default;
}

export function Asset(props: FieldProps) {
  const { field, label, path, value = defaultOf(props) } = props;
  const source = textAt(value) ?? '';
  const kind = field.kind === 'mesh' || field.kind === 'grid' ? field.kind : 'image';
  const options = builtinsOf(field);
  // The textures of a list share one sheet, which stays when one of them changes.
  const onChange = (next: string) =>
    sameWord(path.at(-1), 'texture')
      ? edit((document) => setTexture(document, path.slice(0, -1), next, sheets[next]))
      : set(path, next);
  return (
    <>
      {kind === 'image' && (
        <Palette
          {...{ label, source, onChange }}
          value={source}
          choices={options.map((option) => ({ value: option, source: option }))}
        />
      )}
      <Select
        {...{ label, options, onChange }}
        describe={nameOfAsset}
        value={isEmbedded(source) ? 'Embedded file' : source || 'None'}
      />
      <IconButton icon={FolderOpen} label={`Choose a file for ${label}`} onClick={() => chooseAsset(kind, onChange)} />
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
