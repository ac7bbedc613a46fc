import { closeDialog } from '../state/layout';
import { Modal } from '../widgets/Modal';
import { shortcuts } from './shortcuts';

const groups: Record<string, { keys: string[]; does: string }[]> = {
  Anywhere: shortcuts,
  'On an emitter or module': [
    { keys: ['↑', '↓'], does: 'Go to the next' },
    { keys: ['Alt ↑', 'Alt ↓'], does: 'Move it' },
    { keys: ['H', 'S'], does: 'Hide, solo' },
    { keys: ['Del'], does: 'Remove it' },
  ],
  'On a key of a curve': [
    { keys: ['Arrows'], does: 'Move it, further with Shift' },
    { keys: ['Enter'], does: 'Add a key beside it' },
    { keys: ['Del'], does: 'Remove it' },
  ],
  Elsewhere: [
    { keys: ['↑', '↓'], does: 'Nudge a number, less with Shift' },
    { keys: ['Esc'], does: 'Cancel the typing in a box' },
    { keys: ['Arrows', '+', '−'], does: 'Orbit and zoom the view' },
    { keys: ['Shift Arrows'], does: 'Pan the view' },
    { keys: ['F8'], does: 'The next problem in the text' },
  ],
};

export function KeysDialog() {
  return (
    <Modal
      title="Keys"
      description="Tab reaches everything. On a Mac, Ctrl is ⌘."
      className="keys"
      onClose={closeDialog}
    >
      <div className="columns">
        {Object.entries(groups).map(([name, rows]) => (
          <section key={name}>
            <h3>{name}</h3>
            {rows.map(({ keys, does }) => (
              <p key={does}>
                <span>{does}</span>
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </p>
            ))}
          </section>
        ))}
      </div>
    </Modal>
  );
}
