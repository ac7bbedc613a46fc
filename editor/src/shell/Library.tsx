/** The user's own effects, beside the gallery. */
import { Copy, Pencil, Sparkles, Trash2 } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { stemOf, suffix } from '../files/save';
import { type Entry, onChange } from '../library/database';
import { copyEffect, deleteEffect, listEffects, openId, openKept, renameEffect } from '../library/library';
import { keysOfStep } from '../library/packing';
import { showThumbnail } from '../library/thumbnails';
import { closeDialog } from '../state/layout';
import { attempt, latestOnly } from '../state/notices';
import { IconButton } from '../widgets/IconButton';

const dates = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

function Thumbnail({ id, work }: Entry) {
  const [uri, setUri] = useState<string>();
  const look = keysOfStep(work.present).join();
  useEffect(() => {
    const wanted = new AbortController();
    // The effect is listed, and opens, without its picture.
    showThumbnail(id, look, wanted.signal, setUri).catch(() => undefined);
    return () => wanted.abort();
  }, [id, look]);
  return <span className="picture">{uri ? <img src={uri} alt="" /> : <Sparkles aria-hidden />}</span>;
}

function NameBox({ name, onDone }: { name: string; onDone: (name: string, byKey: boolean) => void }) {
  const [draft, setDraft] = useState(name);
  const typed = draft.trim() || name;
  return (
    <input
      className="input"
      aria-label={`New name for ${name}`}
      data-own-escape
      autoFocus
      spellCheck={false}
      value={draft}
      onChange={({ target }) => setDraft(target.value)}
      onFocus={({ target }) => target.select()}
      onBlur={() => onDone(typed, false)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== 'Escape') return;
        event.preventDefault();
        onDone(event.key === 'Enter' ? typed : name, true);
      }}
    />
  );
}

function Kept(entry: Entry) {
  const { id, changedAt, work } = entry;
  const name = stemOf(work.name);
  const isOpen = id === openId();
  const [task, setTask] = useState<'rename' | 'delete'>();
  const opener = useRef<HTMLButtonElement>(null);
  const endTask = (refocus = true) => {
    flushSync(() => setTask(undefined));
    if (refocus) opener.current?.focus();
  };
  const open = async () => {
    if (!(await openKept(id))) throw new Error('it has been deleted');
    closeDialog();
  };
  const onNamed = (next: string, byKey: boolean) => {
    if (next !== name) attempt(`${name} was not renamed`, () => renameEffect(id, stemOf(next) + suffix));
    endTask(byKey);
  };

  return (
    <li className="kept">
      <Thumbnail {...entry} />
      <div>
        {task === 'rename' ? (
          <NameBox name={name} onDone={onNamed} />
        ) : (
          <button
            ref={opener}
            type="button"
            className="open"
            title={name}
            aria-label={`Open ${name}`}
            aria-current={isOpen}
            onClick={() => attempt(`${name} was not opened`, open)}
          >
            {name}
          </button>
        )}
        <small>{task === 'delete' ? 'This cannot be undone.' : dates.format(changedAt)}</small>
        {task === 'delete' ? (
          <div key="question" className="actions">
            <button
              type="button"
              className="button small error"
              onClick={() => attempt(`${name} was not deleted`, () => deleteEffect(id))}
            >
              Delete it
            </button>
            {/* This lies where the bin did, so that a double click deletes nothing. */}
            <button type="button" className="button small" autoFocus onClick={() => endTask()}>
              Keep it
            </button>
          </div>
        ) : (
          <div className="actions">
            <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => setTask('rename')} />
            <IconButton
              icon={Copy}
              label={`Copy ${name}`}
              onClick={() => attempt(`${name} was not copied`, () => copyEffect(id))}
            />
            <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => setTask('delete')} />
          </div>
        )}
      </div>
    </li>
  );
}

export function Library() {
  const [entries, setEntries] = useState<Entry[]>();
  useEffect(() => {
    const refresh = latestOnly('Your effects could not be listed', async () => setEntries(await listEffects()));
    refresh();
    return onChange(refresh);
  }, []);
  return (
    <section className="library">
      <h3>Your effects</h3>
      {entries?.length === 0 && (
        <p className="empty">Every effect that you open or change is kept here, in this browser.</p>
      )}
      <ul>
        {entries?.map((entry) => (
          <Kept key={entry.id} {...entry} />
        ))}
      </ul>
    </section>
  );
}
