import { useState } from 'react';
import { linkTo } from '../files/link';
import { useEditor } from '../state/editor';
import { closeDialog } from '../state/layout';
import { attempt, notify } from '../state/notices';
import { Modal } from '../widgets/Modal';

/** The longest address that Chromium opens. */
const longestLink = 2 * 1024 * 1024;

export function LinkDialog() {
  const [link] = useState(() => linkTo(useEditor.getState().project));
  const copy = async () => {
    await navigator.clipboard.writeText(link);
    closeDialog();
    notify('The link is on the clipboard.');
  };
  return (
    <Modal
      title="Share a link"
      description="The whole effect is in the link itself. Nothing is uploaded."
      onClose={closeDialog}
    >
      {link.length > longestLink ? (
        <p className="problem error">
          This effect is too large for a link. Use smaller textures, or share the saved file.
        </p>
      ) : (
        <>
          <input className="input" aria-label="Link" readOnly value={link} onFocus={({ target }) => target.select()} />
          <button type="button" className="button primary" onClick={() => attempt('Copy the link from its box', copy)}>
            Copy the link
          </button>
        </>
      )}
    </Modal>
  );
}
