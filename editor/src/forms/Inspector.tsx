/** The column of forms: the emitters, and under them the selected one or the effect's own settings. */
import { ChevronRight } from 'lucide-react';
import { ErrorBoundary } from 'react-error-boundary';
import { at, type Json, type Path, sameWord, title } from '../model/json';
import type { Definition, Field } from '../model/schema';
import { isInStep, setMark, useEditor, useMark } from '../state/editor';
import { schema } from '../state/schema';
import { Emitters } from './Emitters';
import { Fields } from './Fields';
import { Modules } from './Modules';
import { Problems } from './Problems';
import { RemovalDialog } from './Removal';
import { Section } from './Section';

interface Props {
  effect: Json;
  path: Path;
}

/** An emitter's name, space and so on, which are seldom touched and so start closed. */
function Settings({ effect, path, fields }: Props & { fields: Field[] }) {
  const expanded = useMark('expanded', path);
  return (
    <div className="card">
      <div className="item">
        <button
          type="button"
          className="heading"
          aria-expanded={expanded}
          onClick={() => setMark('expanded', path, !expanded)}
        >
          <ChevronRight className="chevron" aria-hidden />
          <span className="title">Emitter settings</span>
        </button>
      </div>
      {expanded && (
        <div className="body">
          <Fields definition={{ fields }} path={path} value={at(effect, ...path)} label="Emitter" />
        </div>
      )}
      {fields.map(({ key }) => (
        <Problems key={key} path={[...path, key]} />
      ))}
    </div>
  );
}

function Panel({
  name,
  description,
  definition,
  effect,
  path,
}: Props & { name: string; description?: string; definition: Pick<Definition, 'fields'> }) {
  return (
    <Section name={name} description={description}>
      <div className="card">
        <div className="body">
          <Fields definition={definition} path={path} value={at(effect, ...path)} label={title(name)} />
        </div>
        {definition.fields.map(({ key }) => (
          <Problems key={key} path={[...path, key]} />
        ))}
      </div>
    </Section>
  );
}

function isSection({ kind }: Field): boolean {
  return kind === 'object' || kind === 'modules' || kind === 'parameters';
}

function Sections({ fields, effect, path }: Props & { fields: Field[] }) {
  return fields.filter(isSection).map((field) => {
    const { key, kind, description } = field;
    if (kind === 'modules') return <Modules key={key} field={field} list={[...path, key]} effect={effect} />;
    const inside =
      kind === 'object'
        ? { definition: schema().definition(field.target), path: [...path, key] }
        : { definition: { fields: [field] }, path };
    return <Panel key={key} name={key} description={description} effect={effect} {...inside} />;
  });
}

function EmitterForm({ effect, path }: Props) {
  const { fields } = schema().definition('emitter');
  return (
    <>
      <Settings {...{ effect, path }} fields={fields.filter((field) => !isSection(field))} />
      <Sections {...{ effect, path, fields }} />
    </>
  );
}

function EffectForm({ effect }: { effect: Json }) {
  const fields = schema().root.fields.filter(({ key }) => !['mote', '$schema', 'emitters'].includes(key));
  return (
    <>
      <Panel
        name="effect"
        definition={{ fields: fields.filter((field) => !isSection(field)) }}
        effect={effect}
        path={[]}
      />
      <Sections fields={fields} effect={effect} path={[]} />
    </>
  );
}

export function Inspector() {
  const effect = useEditor(({ parsed }) => parsed?.value);
  const inStep = useEditor(isInStep);
  const projectId = useEditor(({ project }) => project.id);
  const emitter = useEditor(({ selection: [list, index] }) =>
    sameWord(list, 'emitters') && typeof index === 'number' && at(effect, 'emitters', index) ? index : undefined,
  );
  return (
    <aside className="inspector" aria-label="Forms">
      {!inStep && <p className="problem error">The forms wait while the text has a syntax error.</p>}
      {effect !== undefined && (
        <ErrorBoundary
          resetKeys={[effect]}
          fallback={<p className="problem error">The forms cannot show this. Mend it in the text.</p>}
        >
          <div className="forms" inert={!inStep}>
            <Emitters effect={effect} current={emitter} />
            <div className="stack" key={`${projectId} ${String(emitter)}`}>
              {emitter === undefined ? (
                <EffectForm effect={effect} />
              ) : (
                <EmitterForm effect={effect} path={['emitters', emitter]} />
              )}
            </div>
          </div>
        </ErrorBoundary>
      )}
      <RemovalDialog />
    </aside>
  );
}
