/** A box that keeps what is typed as it is, and takes either the whole of it or none. */
import { Popover } from 'radix-ui';
import { type ComponentProps, type KeyboardEvent, useEffect, useId, useState } from 'react';

/** The change that a text asks for, or else the reason why it is refused. */
export type Reading = (() => void) | string;

/** Makes a change while its text is still being typed, and gives the way to take it back. */
export type Trial = (change: () => void, text: string) => (() => void) | undefined;

interface Props extends Omit<ComponentProps<'input'>, 'value' | 'onChange' | 'onBlur'> {
  value: string;
  read: (text: string) => Reading;
  /** Without it, nothing changes until Enter is pressed or the box is left. */
  trial?: Trial;
}

interface Draft {
  text: string;
  /** `value` and `read` as they were before the typing, since each key starts again from there. */
  start: Pick<Props, 'value' | 'read'>;
  takeBack?: () => void;
  refusal?: string;
}

function readingOf({ text, start }: Draft): Reading | undefined {
  return text === start.value ? undefined : start.read(text);
}

export function TypedInput({ value, read, trial, onKeyDown, ...rest }: Props) {
  const [kept, setDraft] = useState<Draft>();
  // A refused text outlasts the focus, but not a change of the value by other means.
  const draft = kept?.refusal !== undefined && kept.start.value !== value ? undefined : kept;
  const refusalId = useId();

  useEffect(() => {
    if (!draft) return;
    const cancel = (event: globalThis.KeyboardEvent) => {
      const isUndo = (event.ctrlKey || event.metaKey) && event.key === 'z' && draft.refusal === undefined;
      if (event.isComposing || (event.key !== 'Escape' && !isUndo)) return;
      event.preventDefault();
      event.stopPropagation();
      draft.takeBack?.();
      setDraft(undefined);
    };
    // A dialog hears Escape on the document, and would close before the box heard it.
    addEventListener('keydown', cancel, true);
    return () => removeEventListener('keydown', cancel, true);
  }, [draft]);

  const type = (text: string) => {
    draft?.takeBack?.();
    const next = { text, start: draft?.takeBack ? draft.start : { value, read } };
    const change = readingOf(next);
    setDraft({ ...next, takeBack: typeof change === 'function' ? trial?.(change, text) : undefined });
  };
  const finish = () => {
    const change = draft && !draft.takeBack ? readingOf(draft) : undefined;
    if (typeof change === 'function') change();
    setDraft(draft && typeof change === 'string' ? { ...draft, refusal: change } : undefined);
  };
  const onKey = (event: KeyboardEvent<HTMLInputElement>) => {
    if (event.key === 'Enter') finish();
    onKeyDown?.(event);
    if (event.defaultPrevented) setDraft(undefined);
  };

  const isRefused = draft?.refusal !== undefined;
  const keepFocus = (event: Event) => event.preventDefault();
  return (
    <Popover.Root open={isRefused}>
      <Popover.Anchor asChild>
        <input
          {...rest}
          autoComplete="off"
          spellCheck={false}
          aria-invalid={isRefused}
          aria-describedby={isRefused ? refusalId : undefined}
          value={draft?.text ?? value}
          onChange={({ target }) => type(target.value)}
          onBlur={finish}
          onKeyDown={onKey}
        />
      </Popover.Anchor>
      <Popover.Content
        id={refusalId}
        role="alert"
        className="refusal"
        align="start"
        sideOffset={4}
        collisionPadding={8}
        hideWhenDetached
        onOpenAutoFocus={keepFocus}
        onCloseAutoFocus={keepFocus}
      >
        {draft?.refusal}
      </Popover.Content>
    </Popover.Root>
  );
}
