/** One of an emitter's lists of modules, each on a card that opens into its form. */
import { ChevronRight, Plus } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { at, type Json, type Path, startsWith, textAt, title } from '../model/json';
import { type Definition, type Family, type Field, memberOf } from '../model/schema';
import { modulePaths } from '../model/visibility';
import { select, setMark, useEditor, useMark } from '../state/editor';
import { addModule, setDrawType } from '../state/formEdits';
import { removeItem } from '../state/itemEdits';
import { schema } from '../state/schema';
import { IconButton } from '../widgets/IconButton';
import { Menu, MenuItem } from '../widgets/Menu';
import { Select } from '../widgets/Select';
import { Fields } from './Fields';
import { focusItem, Item } from './Item';
import { Problems } from './Problems';
import type { Place } from './props';
import { Row } from './Row';
import { Section } from './Section';
import { Summary } from './Summary';

/** Every module takes a `space`, which is only clutter on one that has no place or direction. */
function fieldsToShow({ fields }: Definition, module: Json | undefined): Field[] {
  const isSpatial =
    at(module, 'space') !== undefined || fields.some(({ kind }) => ['vector', 'module', 'code'].includes(kind));
  return fields.filter(({ key }) => key !== 'space' || isSpatial);
}

function Card({ family, count, path, value }: Place & { family: Family; count: number }) {
  const expanded = useMark('expanded', path);
  const selected = useEditor(({ selection }) => startsWith(selection, path));
  const card = useRef<HTMLDivElement>(null);
  const definition = memberOf(family, value);
  const name = title(definition?.type ?? textAt(value, 'type') ?? 'unknown');
  const retype = (type: string) => setDrawType(path, family, type);
  useEffect(() => {
    if (selected && !card.current?.matches(':focus-within, :hover')) card.current?.scrollIntoView({ block: 'nearest' });
  }, [selected]);

  return (
    <div
      className="card"
      ref={card}
      role="group"
      aria-label={name}
      data-selected={selected}
      onFocus={() => select(path)}
      onPointerDown={() => select(path)}
    >
      <Item
        {...{ name, path, count, expanded }}
        onActivate={() => setMark('expanded', path, !expanded)}
        // An emitter with no `draw` draws sprites, so the last one gives way to "none".
        onRemove={() => (family.implied && count === 1 ? retype('none') : removeItem(path))}
      >
        <ChevronRight className="chevron" aria-hidden />
        <span className="title">{name}</span>
        {definition && !expanded && <Summary definition={definition} module={value} />}
      </Item>
      {expanded && definition && (
        <div className="body">
          {family.implied && (
            <Row name="Type" description={definition.description}>
              <Select
                label="Way of drawing"
                options={family.members.map(({ type }) => type)}
                value={definition.type}
                onChange={retype}
              />
            </Row>
          )}
          <Fields definition={{ fields: fieldsToShow(definition, value) }} {...{ path, value }} label={name} />
        </div>
      )}
      <Problems path={path} />
    </div>
  );
}

export function Modules({ field, list, effect }: { field: Field; list: Path; effect: Json }) {
  const family = schema().family(field.target);
  const isImplied = family.implied !== undefined && at(effect, ...list) === undefined;
  const paths = isImplied ? [list] : modulePaths(effect, list);
  const added = useRef<Path>(undefined);

  const add = (definition: Definition) => {
    added.current = addModule(list, definition);
  };
  const focusAdded = (event: Event) => {
    if (added.current && focusItem(added.current)) event.preventDefault();
    added.current = undefined;
  };
  const menu = (
    <Menu trigger={<IconButton icon={Plus} label={`Add to ${field.key}`} />} onCloseAutoFocus={focusAdded}>
      {family.members.map((member) => (
        <MenuItem
          key={member.type}
          label={title(member.type)}
          description={member.description}
          onSelect={() => add(member)}
        />
      ))}
    </Menu>
  );
  return (
    <Section name={field.key} description={field.description} action={menu}>
      {paths.map((path, index) => (
        <Card key={index} family={family} count={paths.length} path={path} value={at(effect, ...path)} />
      ))}
    </Section>
  );
}
