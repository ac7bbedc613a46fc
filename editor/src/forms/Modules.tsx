/** A list of modules, an emitter's or a draw's, each on a card that opens into its form. */
import { ChevronRight, Plus } from 'lucide-react';
import { Fragment, useEffect, useRef, useState } from 'react';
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
import type { FieldsProps, Place } from './props';
import { Row } from './Row';
import { Section } from './Section';
import { Summary } from './Summary';

/** Every module takes a `space`, which is only clutter on one that has no place or direction. */
function fieldsToShow({ fields }: Definition, module: Json | undefined): Field[] {
  const isSpatial =
    at(module, 'space') !== undefined || fields.some(({ kind }) => ['vector', 'module', 'code'].includes(kind));
  return fields.filter(({ key }) => key !== 'space' || isSpatial);
}

/** A draw has many fields, and these are the ones that are seldom needed. */
const seldom = ['size', 'color', 'opacity', 'wrap', 'premultiplied', 'filter', 'depth_test', 'cull', 'name'];

/** Those of the seldom needed that the file leaves out wait behind a button. */
function DrawFields({ definition: { fields }, ...rest }: FieldsProps) {
  const [isOpen, setIsOpen] = useState(false);
  const more = fields.filter(({ key }) => seldom.includes(key) && fields.length > seldom.length);
  const unused = more.filter(({ key }) => at(rest.value, key) === undefined);
  const maps = fields.filter(({ kind }) => kind === 'maps');
  const shown = [...fields.filter((field) => ![...more, ...maps].includes(field)), ...maps, ...more];
  return (
    <>
      <Fields {...rest} definition={{ fields: shown.filter((field) => isOpen || !unused.includes(field)) }} />
      {unused.length > 0 && !isOpen && (
        <button
          type="button"
          className="more"
          aria-label={`More fields of ${rest.label}`}
          onClick={() => setIsOpen(true)}
        >
          <ChevronRight aria-hidden />
          <span>More: {unused.map(({ key }) => title(key).toLowerCase()).join(', ')}</span>
        </button>
      )}
    </>
  );
}

function Card({ family, count, path, value }: Place & { family: Family; count: number }) {
  const expanded = useMark('expanded', path);
  const card = useRef<HTMLDivElement>(null);
  const definition = memberOf(family, value);
  const lists = (definition?.fields ?? []).filter(({ kind }) => kind === 'modules');
  const inInner = (place: Path) =>
    lists.some(({ key }) => startsWith(place, [...path, key]) && place.length > path.length + 1);
  const selected = useEditor(({ selection }) => startsWith(selection, path) && !inInner(selection));
  const Form = family.implied ? DrawFields : Fields;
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
          <Form definition={{ fields: fieldsToShow(definition, value) }} {...{ path, value }} label={name} />
        </div>
      )}
      <Problems path={path} except={inInner} />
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
        <Fragment key={index}>
          <Card family={family} count={paths.length} path={path} value={at(effect, ...path)} />
          {memberOf(family, at(effect, ...path))?.fields.map(
            (inner) =>
              inner.kind === 'modules' && (
                <Modules key={inner.key} field={inner} list={[...path, inner.key]} effect={effect} />
              ),
          )}
        </Fragment>
      ))}
    </Section>
  );
}
